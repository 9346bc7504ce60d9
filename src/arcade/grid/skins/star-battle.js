/* global GridPage, GridTable, Marking */

// As on the real page, the second heading has a star for each that a row needs, and a star takes two clicks.
(() => {
  const { clues, lines, part } = GridPage;
  part(".board").append(Object.assign(document.createElement("div"), { className: "header_font caption", textContent: clues.caption }));
  const { cells } = GridTable({ id: "playing_board", boxClass: "box", hasWalls: true });
  const [stars, regions] = [clues.caption.split("★").length - 1, clues.regions.flat()];
  const units = [...lines, ...clues.regions.map((_, region) => regions.flatMap((own, cell) => (own === region ? [cell] : [])))];
  cells.forEach((cell, index) => cell.style.setProperty("--hue", `${regions[index] * 137.5}`));

  GridPage.run({
    help: "Give each row, column and walled region its stars. Stars may not touch, even at a corner. Press a cell to rule it out, and again for a star.",
    cells,
    controls: Marking({
      sign: "*",
      order: [0, 2, 1],
      review: (isMarked) => [...Marking.touching(isMarked), ...units.filter((unit) => unit.filter((cell) => isMarked[cell]).length > stars).flat()],
    }),
  });
})();
