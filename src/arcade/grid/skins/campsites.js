/* global GridPage, GridTable, Marking */

// As on the real page, the counts are at the end of each row and in a last row, which ends in an empty corner.
(() => {
  const { clues, lines, name, neighbours } = GridPage;
  const { table, cells } = GridTable({ id: "campsite", margin: 1 });
  const isTree = clues.cells.flat().map(Boolean);
  cells.filter((_, index) => isTree[index]).forEach((tree) => Object.assign(tree, { textContent: "" }).classList.add(name("marked3"), "tree"));

  const addCount = (/** @type {HTMLTableRowElement} */ row, id = "", textContent = "") =>
    Object.assign(row.insertCell(), { id: id && name(id), className: "tdnumber margin", textContent });
  const counts = clues.rows.map((count, row) => addCount(table.rows[row], `nr${row}`, count));
  const last = table.insertRow();
  counts.push(...clues.columns.map((count, column) => addCount(last, `nb${column}`, count)));
  addCount(last);

  GridPage.run({
    help: "Give each tree a tent of its own, above, below or beside it. Tents may not touch, even at a corner. The numbers count the tents in each row and column. Press a cell for a tent, and again for grass.",
    cells,
    controls: Marking({
      sign: "C",
      order: [0, 1, 2],
      review(isMarked) {
        lines.forEach((line, place) => Marking.judge(counts[place], line.filter((cell) => isMarked[cell]).length));
        const treeless = cells.flatMap((_, cell) => (neighbours(cell).some((other) => isTree[other]) ? [] : [cell]));
        return [...Marking.touching(isMarked), ...treeless];
      },
    }),
  });
})();
