/* global GridPage, Typing */

// As on the real page, every fourth row of the table and every fourth cell of a row is a border.
(() => {
  const { clues, name, part } = GridPage;
  const table = part(".board").appendChild(Object.assign(document.createElement("table"), { id: name("sudoku") }));
  const places = Array.from({ length: 13 }, (_, place) => (place % 4 === 0 ? -1 : place - Math.ceil(place / 4)));
  const cells = places.flatMap((row) => {
    const line = table.insertRow();
    return places.flatMap((column) => {
      const slot = Object.assign(line.insertCell(), { className: row < 0 || column < 0 ? "border" : "" });
      if (slot.className) return [];
      const cell = { id: name(`box${row * 9 + column + 1}`), textContent: clues.cells[row][column] };
      return [slot.appendChild(Object.assign(document.createElement("div"), cell))];
    });
  });
  GridPage.run({
    help: "Fill the grid so that each row, column and box has each digit once. Press a cell, and then its digit.",
    cells,
    controls: Typing("123456789"),
  });
})();
