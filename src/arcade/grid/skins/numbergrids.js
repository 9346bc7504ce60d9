/* global GridPage, GridTable, Marking */

// As on the real page, a row's clue has commas, and a column's has a line for each number.
(() => {
  const { clues, lines, name } = GridPage;
  const { table, cells } = GridTable({ id: "numbergrid", margin: Math.ceil(GridPage.width / 3) });
  const addClue = (/** @type {HTMLTableRowElement} */ row, /** @type {number} */ place, id = "", innerText = "") =>
    Object.assign(row.insertCell(place), { id: name(id), className: "margin", innerText });
  const holders = clues.rows.map((clue, row) => addClue(table.rows[row], 0, `X0Y${row + 1}`, clue.split(" ").join(", ")));
  const first = table.insertRow(0);
  addClue(first, 0, "X0Y0");
  holders.push(...clues.columns.map((clue, column) => addClue(first, -1, `X${column + 1}Y0`, clue.split(" ").join("\n"))));

  GridPage.run({
    help: "Fill cells so that each row and column has runs of the given lengths, in that order and with gaps between them. Press a cell to fill it, and again to rule it out. A mouse can drag.",
    cells,
    controls: Marking({
      sign: "#",
      order: [0, 1, 2],
      review(isMarked) {
        [...clues.rows, ...clues.columns].forEach((clue, place) => {
          const runs = lines[place].map((cell) => Number(isMarked[cell])).join("").match(/1+/g) || [""];
          holders[place].classList.toggle("met", runs.map((run) => run.length).join(" ") === clue);
        });
        return [];
      },
    }),
  });
})();
