/* global GridPage, GridTable, Typing */

// As on the real page, the first cell of a cage has its clue as text.
(() => {
  const { cells } = GridTable({ hasWalls: true });
  const part = (/** @type {string} */ className, textContent = "") => Object.assign(document.createElement("div"), { className, textContent });
  cells.forEach((cell) => cell.replaceChildren(part("target", cell.textContent), part("digit")));

  GridPage.run({
    help: "Fill the grid so that each row and column has each digit once, and the digits of each cage give its target. To subtract or divide, start from the largest. Press a cell, and then its digit.",
    cells,
    controls: Typing("123456789".slice(0, GridPage.width), (cell) => cell.lastElementChild),
  });
})();
