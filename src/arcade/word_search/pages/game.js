/* global People, Screens */
// For a bot, only the placement that was planted counts, and only from its first letter to its last.
(() => {
  const CLOCK_MS = 150000;
  const TIME_UP = "Time's up!";
  const DIALOG_DELAY_MS = 350;
  const SLOWEST_DRAG_MS = 900;
  const COLOURS = ["#f03a3a", "#18e03c", "#3c9cf5", "#f5e61b", "#c04cf0", "#f59a3c", "#f55cc0", "#3c4ca8", "#96784a", "#2ec45a"];

  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const screens = new Screens(pen);
  const { quirks = "" } = canvas.dataset;

  let difficulty = "medium";
  /** @type {{clock: boolean, hide: boolean}} */
  const switches = (People.memory.switches = People.memory.switches ?? { clock: false, hide: false });
  /** @type {{id: string, puzzle: Puzzle, end: number, heading: string} | null} */
  let game = People.memory.game ?? null;
  /** @type {Planted & {since: number} | null} */
  let drag = null;

  const isComplete = () => game !== null && game.puzzle.words.every((word) => word.colour);

  /** On an upright phone the bank goes below the grid. */
  const isTall = () => People.isOn && window.innerHeight > window.innerWidth;

  /** How the game lies in the window: its scale, and its left and top. */
  function fit() {
    const [start, width, height] = !isTall() ? [0, 800, 600] : game ? [24, 560, 800] : [120, 560, 600];
    const scale = Math.min(window.innerWidth / width, window.innerHeight / height);
    return [scale, (window.innerWidth - width * scale) / 2 - start * scale, (window.innerHeight - height * scale) / 2];
  }

  function draw() {
    const ratio = window.devicePixelRatio;
    const [width, height] = [window.innerWidth, window.innerHeight].map((side) => Math.round(side * ratio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const [scale, left, top] = fit().map((length) => length * ratio);
    pen.resetTransform();
    Object.assign(pen, { fillStyle: "#f4b848" }).fillRect(0, 0, width, height);
    pen.setTransform(scale, 0, 0, scale, left, top);
    screens.buttons = [];
    if (!game) return screens.menu(difficulty, switches);
    const clock = switches.clock ? new Date(Math.max(0, game.end - Date.now())).toISOString().slice(15, 19) : "";
    screens.puzzle(game.puzzle, { drag, isHidden: switches.hide, clock, isTall: isTall() });
    if (game.heading && !People.isOn) screens.dialog(game.heading);
  }

  /** The words that were not found are shown in grey. */
  function tellEnd() {
    if (!People.isOn || !game?.heading) return;
    game.puzzle.words.forEach((word) => (word.colour = word.colour || "#8888"));
    People.tell(game.heading === TIME_UP ? { isWon: false, text: "Time is up. The other words are in grey." } : { isWon: true });
    draw();
  }

  /** A person may drag over a word anywhere that it is spelled, from either end. */
  function replant(/** @type {Puzzle} */ { rows, words }, /** @type {Planted} */ { from, to }) {
    const offsets = [to[0] - from[0], to[1] - from[1]];
    const steps = Math.max(...offsets.map(Math.abs));
    if (offsets.some((offset) => offset % steps)) return;
    const letters = Array.from({ length: steps + 1 }, (_, step) => rows[from[0] + (step * offsets[0]) / steps]?.[from[1] + (step * offsets[1]) / steps] ?? "?");
    const spellings = [letters.join(""), letters.reverse().join("")];
    Object.assign(words.find(({ word, colour }) => !colour && spellings.includes(word)) ?? {}, { from, to });
  }

  /** @param {string} name */
  async function press(name) {
    const [which, state] = name.split("-");
    if (name === "play") {
      screens.buttons = [];
      const dealt = await (await People.ask(`../deals/${difficulty}`, { method: "POST" })).json();
      game = { ...dealt, end: Date.now() + CLOCK_MS, heading: "" };
    } else if (name === "home") {
      game = null;
    } else if (which === "clock" || which === "hide") {
      switches[which] = state === "on";
    } else {
      difficulty = name;
      if (name === "maniac") Object.assign(switches, { clock: true, hide: true });
    }
    Object.assign(People.memory, { game });
    People.clear();
    draw();
  }

  async function release() {
    if (!game || !drag) return;
    const [own, { from, to, since }] = [game, drag];
    if (People.isOn) replant(own.puzzle, drag);
    const word = own.puzzle.words.find((planted) => `${planted.from} ${planted.to}` === `${from} ${to}` && !planted.colour);
    const isTooQuick = quirks.includes("slow-input") && performance.now() - since < SLOWEST_DRAG_MS;
    if (word && !isTooQuick) word.colour = drag.colour;
    drag = null;
    draw();
    if (!word || !isComplete()) return;
    const body = JSON.stringify(own.puzzle.words.map((planted) => [planted.from, planted.to]));
    if (!People.isOn) await fetch(`../finds/${own.id}`, { method: "POST", headers: { "Content-Type": "application/json" }, body });
    setTimeout(() => {
      own.heading = quirks.includes("unknown-results") ? "Well done!" : "Solved!";
      draw();
      tellEnd();
    }, DIALOG_DELAY_MS);
  }

  /** @param {PointerEvent} event */
  function pointOf({ clientX, clientY }) {
    const [scale, left, top] = fit();
    return [(clientX - left) / scale, (clientY - top) / scale];
  }

  canvas.addEventListener("pointerdown", (event) => {
    const button = screens.buttonAt(pointOf(event));
    if (button) return press(button);
    if (!game || game.heading || isComplete()) return;
    const { puzzle } = game;
    const from = Screens.cellAt(puzzle, pointOf(event));
    const colour = `${COLOURS[puzzle.words.filter((word) => word.colour).length % COLOURS.length]}88`;
    if (from.every((at) => at >= 0 && at < puzzle.rows.length)) drag = { word: "", from, to: from, colour, since: performance.now() };
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!game || !drag) return;
    drag.to = Screens.cellAt(game.puzzle, pointOf(event));
    draw();
  });
  window.addEventListener("pointerup", release);
  window.addEventListener("resize", draw);
  setInterval(() => {
    if (!game || !switches.clock || isComplete() || game.heading) return;
    if (Date.now() >= game.end) game.heading = TIME_UP;
    draw();
    tellEnd();
  }, 1000);
  draw();
  People.begin("Find each word of the list in the grid, and drag from one end of it to the other. Words run in a straight line, in any direction. Maniac hides the list, and has a clock.");
  tellEnd();
})();
