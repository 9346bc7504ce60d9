/* exported Levels */
/* global Arcade, Easel, People */

/**
 * @typedef {{level: number, random: (below: number) => number, score: (more?: number) => number, end: (isWon: boolean) => void}} LevelDeal
 * @typedef {{tick: (ms: number) => boolean, draw: () => void, click?: (x: number, y: number) => void, key?: (key: string) => void}} LevelPlay
 *   `tick` is told the level's own time, and says whether there is anything new to draw.
 */

// What every screen game does between its levels: the title, the deal, the clock and the banner.
const Levels = (() => {
  const [SLOW_INPUT_MS, BAR_HEIGHT] = [45, 100];
  // A click that was meant for the board must not dismiss a lost game's banner, or any of a person's.
  const BANNER_SHIELD_MS = 1000;
  const query = new URLSearchParams(location.search);

  // A seed must repeat a deal, which Math.random cannot.
  const generator = (/** @type {number} */ state) => (/** @type {number} */ below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };

  return {
    query,

    /** @param {{levels: number, banner?: number[], heading?: number, colour?: string, keys?: Record<string, string>, begin: (deal: LevelDeal) => LevelPlay}} game */
    run({ levels, banner = [300, 380, 600, 200], heading = 70, colour = "#fff8e6", keys = {}, begin }) {
      const tempo = Number(document.body.dataset.tempo);
      let level = Math.min(Math.max(Math.floor(Number(query.get("level"))) || 1, 1), levels);
      let [score, began, shieldedUntil, lastInput, verdict, isStale, isDealing] = [0, 0, 0, -Infinity, "", true, false];
      let now = 0;
      /** @type {LevelPlay | null} */
      let play = null;

      /** @param {{id: string, seed: number}} deal @param {number[]} standing The level and the score. */
      function open({ id, seed }, standing) {
        const end = (/** @type {boolean} */ isWon) => {
          if (verdict) return;
          verdict = !isWon ? "Game Over" : Arcade.has("unknown-results") ? "Top Marks" : "Great Job!";
          [level, isStale] = [isWon ? (level % levels) + 1 : level, true];
          if (isWon) Arcade.post(`wins/${id}`, { score }).then(() => People.tell({ isWon, text: `Your score is ${score}.` }));
          else People.tell({ isWon, text: `Your score was ${score}.` });
          if (!isWon || People.isOn) shieldedUntil = performance.now() + BANNER_SHIELD_MS;
        };
        [[level, score], verdict, now, began, isStale, isDealing] = [standing, "", 0, performance.now(), true, false];
        play = begin({ level, random: generator(seed), score: (more = 0) => (score += more), end });
      }

      // A level is its deal, its ticks and its input, so a reload can go through them again.
      const moves = {
        open: People.kept(open),
        tick: People.kept((/** @type {number} */ ms) => play.tick((now = ms))),
        click: People.kept((/** @type {number} */ x, /** @type {number} */ y) => play.click?.(x, y)),
        key: People.kept((/** @type {string} */ key) => play.key?.(key)),
      };

      /** @param {{id: string, seed: number}} deal */
      function start(deal) {
        People.clear();
        People.memory.moves.length = 0;
        moves.open(deal, [level, verdict === "Game Over" ? 0 : score]);
      }

      /** @param {number} time @param {() => void} handle */
      function input(time, handle) {
        if (!play || verdict || isPaused || (Arcade.has("slow-input") && time - lastInput < SLOW_INPUT_MS)) return;
        handle();
        lastInput = time;
      }

      Easel.canvas.onmousedown = (event) => {
        const unit = 1200 / Easel.canvas.clientWidth;
        if (isPaused) {
          [isPaused, began, isStale] = [false, performance.now() - now / tempo, true];
        } else if (play && !verdict) {
          input(event.timeStamp, () => moves.click(event.offsetX * unit, event.offsetY * unit));
        } else if (!isDealing && event.timeStamp > shieldedUntil && event.offsetY * unit > BAR_HEIGHT) {
          isDealing = true;
          Arcade.post("deals", {}).then(start);
        }
      };
      window.onkeydown = (event) => {
        if (/^(Arrow|Backspace)/.test(event.key)) event.preventDefault();
        input(event.timeStamp, () => moves.key(event.key));
      };
      People.begin(window.frameElement?.nextElementSibling?.textContent);
      People.addKeys(keys, (key) => input(0, () => moves.key(key)));
      let isPaused = Boolean(play && !verdict);

      function draw() {
        const [left, top, width] = banner;
        if (!play) {
          Easel.box([0, 0, 1200, 900], "#22303c");
          Easel.text(document.title, [600, 400, 84], "#7fd6d1");
          Easel.text("Click to begin", [600, 510, 40], "#ffffff");
          return;
        }
        play.draw();
        if (!verdict && !isPaused) return;
        Easel.box([...banner, 14], colour, "#b3372f");
        Easel.text(verdict || "Paused", [left + width / 2, top + heading, 50]);
        Easel.text("Click to go on", [left + width / 2, top + 150, 28]);
      }

      requestAnimationFrame(function frame(time) {
        requestAnimationFrame(frame);
        const hasMoved = play && !verdict && !isPaused && moves.tick(Math.max(time - began, 0) * tempo);
        if (hasMoved || isStale) draw();
        isStale = false;
      });
    },
  };
})();
