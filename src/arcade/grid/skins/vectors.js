/* global Dragging, GridPage, GridTable */

(() => {
  const { clues, ray } = GridPage;
  const { cells } = GridTable({ className: "numberlink" });
  const numbers = clues.cells.flat();
  numbers.forEach((number, cell) => number && Dragging.disc(cells[cell], cell));
  /** For each cell, the side that its arrow points to. */
  const sides = cells.map(() => -1);
  let source = -1;

  const until = (/** @type {number[]} */ line, /** @type {(cell: number) => boolean} */ stops) => line.slice(0, [...line.map(stops), true].indexOf(true));
  const arrow = (/** @type {number} */ from, /** @type {number} */ side) => until(ray(from, side), (cell) => sides[cell] !== side);
  /** Takes an arrow back, from this cell to its tip. */
  const cut = (/** @type {number} */ cell) => sides[cell] >= 0 && [cell, ...arrow(cell, sides[cell])].forEach((own) => (sides[own] = -1));

  function show() {
    cells.forEach((cell) => Dragging.paint(cell, [], 0));
    numbers.forEach((number, from) => {
      if (!number) return;
      const arrows = [0, 1, 2, 3].map((side) => arrow(from, side));
      Dragging.paint(cells[from], [0, 1, 2, 3].filter((side) => arrows[side].length > 0), from);
      arrows.forEach((own, side) => own.forEach((cell, step) => Dragging.paint(cells[cell], step + 1 < own.length ? [side ^ 2, side] : [side ^ 2], from)));
      cells[from].classList.toggle("met", arrows.flat().length === Number(number));
      cells[from].classList.toggle("over", arrows.flat().length > Number(number));
    });
  }

  show();
  GridPage.run({
    help: "From each number, drag arrows up, down, left and right that together cover that many cells. Every empty cell is covered by just one arrow. Press an arrow to cut it short.",
    cells,
    controls: Dragging({
      begin(cell) {
        source = numbers[cell] ? cell : -1;
        cut(cell);
        show();
        return true;
      },
      enter(cell) {
        for (const side of source < 0 ? [] : [0, 1, 2, 3]) {
          const free = until(ray(source, side), (own) => Boolean(numbers[own]));
          const covered = free.slice(0, free.indexOf(cell) + 1);
          covered.forEach(cut);
          covered.forEach((own) => (sides[own] = side));
        }
        show();
      },
      answer: () => sides.map((side, cell) => (numbers[cell] ? "o" : ".^>v<"[side + 1])).join(""),
    }),
  });
})();
