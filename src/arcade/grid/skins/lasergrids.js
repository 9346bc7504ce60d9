/* global GridPage, GridTable, Marking */

(() => {
  const { clues, name, neighbours, ray } = GridPage;
  const { cells } = GridTable({});
  const walls = clues.cells.flat();
  cells.filter((_, index) => walls[index]).forEach((wall) => {
    wall.textContent = wall.textContent.replace("#", "");
    wall.classList.add(name("tdblack"), "wall");
  });
  const beams = cells.map((_, cell) => [0, 1, 2, 3].flatMap((side) => {
    const whole = ray(cell, side);
    return whole.slice(0, [...whole.map((other) => Boolean(walls[other])), true].indexOf(true));
  }));

  GridPage.run({
    help: "Place lasers that light every white cell. A laser lights its row and column as far as a wall, and may not light another. A number counts the lasers that share a side with its wall. Press a cell for a laser, and again to rule the cell out.",
    cells,
    controls: Marking({
      sign: "*",
      order: [0, 1, 2],
      review(isMarked) {
        const isHit = beams.map((beam, cell) => !walls[cell] && beam.some((other) => isMarked[other]));
        cells.forEach((cell, index) => {
          cell.classList.toggle("lit", isHit[index] || isMarked[index]);
          if (cell.textContent) Marking.judge(cell, neighbours(index).filter((other) => isMarked[other]).length);
        });
        return isHit.flatMap((own, cell) => (own ? [cell] : []));
      },
    }),
  });
})();
