/* exported Dragging */
/* global GridPage, People */

/**
 * Controls for a game in which lines are dragged through cells.
 * @param {object} game
 * @param {(cell: number) => boolean} game.begin Says whether a drag can begin here.
 * @param {(cell: number) => void} game.enter Is told each cell that the drag comes to.
 * @param {() => string} game.answer
 * @returns {GridControls}
 */
const Dragging = (game) => (cells) => {
  const [begin, enter, finish] = [People.kept(game.begin), People.kept(game.enter), People.kept(GridPage.changed)];
  let current = -1;
  const at = (/** @type {PointerEvent} */ { clientX, clientY }) =>
    cells.findIndex((cell) => cell === document.elementFromPoint(clientX, clientY)?.closest(".square"));

  GridPage.part(".board").classList.add("dragged");
  window.addEventListener("pointerdown", (event) => {
    const cell = at(event);
    current = cell >= 0 && GridPage.takes(event) && begin(cell) ? cell : -1;
  });
  window.addEventListener("pointermove", (event) => {
    const cell = current < 0 ? -1 : at(event);
    if (cell >= 0 && cell !== current) enter((current = cell));
  });
  window.addEventListener("pointerup", () => {
    if (current >= 0) finish();
    current = -1;
  });
  return game.answer;
};

/**
 * Draws a cell's part of a line, from its middle to some sides.
 * @param {HTMLElement} cell
 * @param {number[]} sides
 * @param {number} owner Gives the colour.
 */
Dragging.paint = (cell, sides, owner) => {
  const parts = sides.map((side) => Object.assign(document.createElement("i"), { className: `to${side} ${GridPage.mark("line")}` }));
  parts.forEach((part) => part.style.setProperty("--hue", `${owner * 137.5}`));
  cell.querySelectorAll("i").forEach((old) => old.remove());
  cell.prepend(...parts);
};

/**
 * Puts a cell's number on a disc.
 * @param {HTMLElement} cell
 * @param {number} owner Gives the colour.
 */
Dragging.disc = (cell, owner) => {
  const disc = Object.assign(document.createElement("b"), { textContent: cell.textContent });
  disc.style.setProperty("--hue", `${owner * 137.5}`);
  cell.replaceChildren(disc);
};
