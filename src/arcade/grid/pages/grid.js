/* exported GridPage */
/* global MD5, People */

/**
 * @typedef {object} GridClues
 * @property {string[][]} cells
 * @property {number[][]} regions
 * @property {string[]} rows
 * @property {string[]} columns
 * @property {string} caption
 */

/**
 * How a game is played. It is given the cells, row by row, and returns what tells the answer as it stands.
 * @typedef {(cells: HTMLElement[]) => () => string} GridControls
 */

// What every grid game's page does: it knows the clues, and sends the answer to the judge.
const GridPage = (() => {
  const SLOW_INPUT_MS = 45;
  const part = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));
  const { deal = "", clues: json = "", hash = "", quirks = "" } = part(".board").dataset;
  /** @type {GridClues} */
  const clues = JSON.parse(json);
  const [height, width] = [clues.cells.length, clues.cells[0].length];
  const has = (/** @type {string} */ quirk) => quirks.split(" ").includes(quirk);
  let [lastInput, isOver, tellAnswer] = [-Infinity, false, () => ""];

  async function askJudge() {
    const ans = tellAnswer();
    const reply = await fetch("check.php", { method: "POST", body: new URLSearchParams({ u: deal, ans }) }).catch(() => null);
    part("#widgetresponse").innerHTML = reply && reply.ok ? await reply.text() : "<p>The judge did not answer.</p>";
    isOver = Boolean(part("#widgetresponse a"));
  }

  /**
   * The cells from one to the edge, without that one. Sides count from 0, clockwise from the top.
   * @param {number} cell
   * @param {number} side
   */
  function ray(cell, side) {
    const [row, column] = [Math.floor(cell / width), cell % width];
    const length = [row, width - 1 - column, height - 1 - row, column][side];
    return Array.from({ length }, (_, step) => cell + (step + 1) * [-width, 1, width, -1][side]);
  }

  return {
    clues,
    width,
    has,
    part,
    ray,
    /** An id or a class, as the quirks would have it. */
    name: (/** @type {string} */ expected) => (has("other-ids") ? `new-${expected}` : expected),
    mark: (/** @type {string} */ expected) => (has("other-marks") ? [...expected].reverse().join("").replace(/^/, "is") : expected),
    neighbours: (/** @type {number} */ cell) => [0, 1, 2, 3].flatMap((side) => ray(cell, side).slice(0, 1)),
    /** The cells of each row, and then of each column. */
    lines: [...clues.cells.map((_, row) => [row * width, ...ray(row * width, 1)]), ...clues.cells[0].map((_, top) => [top, ...ray(top, 2)])],

    /** Whether the page heeds some input. */
    takes(/** @type {Event} */ { timeStamp }) {
      if (isOver || (has("slow-input") && timeStamp - lastInput < SLOW_INPUT_MS)) return false;
      lastInput = timeStamp;
      return true;
    },

    /** Is called after each move. */
    changed() {
      if (!part("#gameform")) return;
      part("#ans").value = tellAnswer();
      isOver = !has("other-finish") && MD5(part("#ans").value) === hash;
      if (isOver) People.submit(part("#ans").form);
    },

    /** @param {{help: string, cells: HTMLElement[], controls: GridControls}} skin */
    run({ help, cells, controls }) {
      tellAnswer = controls(cells);
      part(".help").textContent = help;
      part(".board").addEventListener("contextmenu", (event) => event.preventDefault());
      part(".check")?.addEventListener("click", (event) => {
        event.preventDefault();
        askJudge();
      });
      People.fit(part(".board"));
      People.begin(help);
    },
  };
})();
