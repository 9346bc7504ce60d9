/* global GridPage */

// As on the real page, every fourth row of the table and every fourth cell of a row is a border.
GridPage.run({
  help: "Fill the grid so that each row, column and box has each digit once. Click a cell, and type its digit.",
  keys: "123456789",
  draw(holder, /** @type {{grid: string[]}} */ { grid }, name) {
    const table = holder.appendChild(Object.assign(document.createElement("table"), { id: name("sudoku") }));
    const places = Array.from({ length: 13 }, (_, place) => (place % 4 === 0 ? -1 : place - Math.ceil(place / 4)));
    return places.flatMap((row) => {
      const line = table.insertRow();
      return places.flatMap((column) => {
        const slot = Object.assign(line.insertCell(), { className: row < 0 || column < 0 ? "border" : "" });
        if (slot.className) return [];
        const cell = { id: name(`box${row * 9 + column + 1}`), textContent: grid[row][column].replace(".", "") };
        return [slot.appendChild(Object.assign(document.createElement("div"), cell))];
      });
    });
  },
});
