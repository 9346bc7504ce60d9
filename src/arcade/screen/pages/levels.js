/* exported Levels */
/* global Arcade, Easel */

/**
 * @typedef {{level: number, random: (below: number) => number, score: (more?: number) => number, end: (isWon: boolean) => void}} LevelDeal
 * @typedef {{tick: (ms: number) => boolean, draw: () => void, click?: (x: number, y: number) => void, key?: (key: string) => void}} LevelPlay
 *   `tick` is told the level's own time, and says whether there is anything new to draw.
 */

// What every screen game does between its levels: the title, the deal, the clock and the banner.
const Levels = (() => {
  const [SLOW_INPUT_MS, BAR_HEIGHT] = [45, 100];
  // A click that was meant for the board must not dismiss a lost game's banner.
  const BANNER_SHIELD_MS = 1000;
  const query = new URLSearchParams(location.search);

  // A seed must repeat a deal, which Math.random cannot.
  const generator = (/** @type {number} */ state) => (/** @type {number} */ below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };

  return {
    query,

    /** @param {{levels: number, banner?: number[], heading?: number, colour?: string, begin: (deal: LevelDeal) => LevelPlay}} game */
    run({ levels, banner = [300, 380, 600, 200], heading = 70, colour = "#fff8e6", begin }) {
      const tempo = Number(document.body.dataset.tempo);
      let level = Math.min(Math.max(Math.floor(Number(query.get("level"))) || 1, 1), levels);
      let [score, began, shieldedUntil, lastInput, verdict, isStale, isDealing] = [0, 0, 0, -Infinity, "", true, false];
      /** @type {LevelPlay | null} */
      let play = null;

      /** @param {{id: string, seed: number}} deal */
      function start({ id, seed }) {
        const end = (/** @type {boolean} */ isWon) => {
          if (verdict) return;
          verdict = !isWon ? "Game Over" : Arcade.has("unknown-results") ? "Top Marks" : "Great Job!";
          [level, isStale] = [isWon ? (level % levels) + 1 : level, true];
          if (isWon) Arcade.post(`wins/${id}`, { score });
          else shieldedUntil = performance.now() + BANNER_SHIELD_MS;
        };
        [verdict, began, isStale, isDealing] = ["", performance.now(), true, false];
        play = begin({ level, random: generator(seed), score: (more = 0) => (score += more), end });
      }

      /** @param {Event} event @param {(play: LevelPlay) => void} handle */
      function input(event, handle) {
        if (!play || verdict || (Arcade.has("slow-input") && event.timeStamp - lastInput < SLOW_INPUT_MS)) return;
        handle(play);
        lastInput = event.timeStamp;
      }

      Easel.canvas.onmousedown = (event) => {
        const unit = 1200 / Easel.canvas.clientWidth;
        if (play && !verdict) {
          input(event, ({ click }) => click && click(event.offsetX * unit, event.offsetY * unit));
        } else if (!isDealing && event.timeStamp > shieldedUntil && event.offsetY * unit > BAR_HEIGHT) {
          isDealing = true;
          Arcade.post("deals", {}).then(start);
        }
      };
      window.onkeydown = (event) => {
        if (/^(Arrow|Backspace)/.test(event.key)) event.preventDefault();
        input(event, ({ key }) => key && key(event.key));
      };

      function draw() {
        const [left, top, width] = banner;
        if (!play) {
          Easel.box([0, 0, 1200, 900], "#22303c");
          Easel.text(document.title, [600, 400, 84], "#7fd6d1");
          Easel.text("Click to begin", [600, 510, 40], "#ffffff");
          return;
        }
        play.draw();
        if (!verdict) return;
        Easel.box([...banner, 14], colour, "#b3372f");
        Easel.text(verdict, [left + width / 2, top + heading, 50]);
        Easel.text("Click to go on", [left + width / 2, top + 150, 28]);
      }

      requestAnimationFrame(function frame(now) {
        requestAnimationFrame(frame);
        const hasMoved = play && !verdict && play.tick(Math.max(now - began, 0) * tempo);
        if (hasMoved || isStale) draw();
        isStale = false;
      });
    },
  };
})();
