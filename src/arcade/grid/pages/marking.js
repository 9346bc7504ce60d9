/* exported Marking */
/* global GridPage, People */

/**
 * Controls for a game in which a click marks a cell. A cell is empty (0), marked (1), or ruled out (2).
 * A drag gives each cell that it passes what the first one got.
 * @param {object} game
 * @param {string} game.sign A marked cell's, in an answer.
 * @param {number[]} game.order The states that clicks lead through.
 * @param {(isMarked: boolean[]) => number[]} game.review Shows how the marks stand, and returns the cells that clash.
 * @returns {GridControls}
 */
const Marking = ({ sign, order, review }) => (cells) => {
  const { clues, has, mark } = GridPage;
  const [fixed, states] = [clues.cells.flat(), cells.map(() => 0)];
  let painted = -1;

  const put = People.kept((/** @type {number} */ index, /** @type {number} */ state) => {
    if (fixed[index] || states[index] === state) return;
    states[index] = state;
    show();
    GridPage.changed();
  });

  function show() {
    const clashes = review(states.map((state) => state === 1));
    cells.forEach((cell, index) => {
      cell.classList.toggle(mark("marked1"), states[index] === 1 && !clashes.includes(index));
      cell.classList.toggle(`${mark("marked1")}_error`, states[index] === 1 && clashes.includes(index));
      cell.classList.toggle(mark("marked2"), states[index] === 2);
    });
  }

  cells.forEach((cell, index) => {
    cell.addEventListener("mousedown", (event) => {
      if (fixed[index] || !GridPage.takes(event)) return;
      const next = order[(order.indexOf(states[index]) + 1) % order.length];
      painted = event.button === 2 ? (states[index] === 2 ? 0 : 2) : next;
      put(index, painted);
    });
    cell.addEventListener("mouseenter", ({ buttons }) => buttons > 0 && painted >= 0 && (states[index] === 0 || painted === 0) && put(index, painted));
  });
  window.addEventListener("mouseup", () => (painted = -1));
  show();
  const signs = [has("marked-empties") ? "?" : ".", sign, "."];
  return () => states.map((state, index) => fixed[index] || signs[state]).join("");
};

/**
 * The marked cells that touch another, even at a corner.
 * @param {boolean[]} isMarked
 */
Marking.touching = (isMarked) => {
  const { width } = GridPage;
  const marked = isMarked.flatMap((own, index) => (own ? [index] : []));
  const gap = (/** @type {number} */ one, /** @type {number} */ other) =>
    Math.max(Math.abs((one % width) - (other % width)), Math.abs(Math.floor(one / width) - Math.floor(other / width)));
  return marked.filter((one) => marked.some((other) => gap(one, other) === 1));
};

/**
 * Shows whether the number in an element is met or overdone.
 * @param {Element} clue
 * @param {number} count
 */
Marking.judge = (clue, count) => {
  clue.classList.toggle("met", count === Number(clue.textContent));
  clue.classList.toggle("over", count > Number(clue.textContent));
};
