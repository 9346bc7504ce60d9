/* global GridPage, GridTable, Marking */

(() => {
  const { clues, lines, name } = GridPage;
  const { cells } = GridTable({});
  const walls = clues.cells.flat();
  for (const wall of cells.filter((_, index) => walls[index])) {
    wall.textContent = "";
    wall.classList.add(name("tdblack"), "wall");
  }

  GridPage.run({
    help: "Put one rook in each row and each column. Press a cell for a rook, and again to rule the cell out.",
    cells,
    // Or `Typing` for digits, or `Dragging` for lines.
    controls: Marking({
      sign: "*",
      order: [0, 1, 2],
      review: (isMarked) => lines.filter((line) => line.filter((cell) => isMarked[cell]).length > 1).flat(),
    }),
  });
})();
