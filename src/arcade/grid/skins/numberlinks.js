/* global Dragging, GridPage, GridTable */

(() => {
  // By the sides that have a line, with a bit for each.
  const JOINTS = ".╵╶└╷│┌├╴┘─┴┐┤┬┼";
  const { clues, neighbours, ray } = GridPage;
  const { cells } = GridTable({ className: "numberlink" });
  const ends = clues.cells.flat().map(Number);
  ends.forEach((number, cell) => number && Dragging.disc(cells[cell], number));
  /** @type {number[][]} For each number, its cells from the end at which it was begun. */
  const paths = [];
  let current = 0;

  const ownerOf = (/** @type {number} */ cell) => paths.findIndex((path) => path?.includes(cell));
  const sidesOf = (/** @type {number} */ cell) => {
    const path = paths[ownerOf(cell)] || [];
    const joined = [path[path.indexOf(cell) - 1], path[path.indexOf(cell) + 1]];
    return [0, 1, 2, 3].filter((side) => joined.includes(ray(cell, side)[0] ?? -1));
  };
  const show = () => cells.forEach((cell, index) => Dragging.paint(cell, sidesOf(index), ownerOf(index)));

  /** A path goes on to a cell beside its end, and cuts any other that it meets. It may also go back. */
  function enter(/** @type {number} */ cell) {
    const [path, owner] = [paths[current], ownerOf(cell)];
    const last = path[path.length - 1];
    const isOpen = path.length === 1 || !ends[last];
    if (owner === current) path.splice(path.indexOf(cell) + 1);
    else if (isOpen && neighbours(last).includes(cell) && [0, current].includes(ends[cell])) {
      paths[owner]?.splice(paths[owner].indexOf(cell));
      path.push(cell);
    }
    show();
  }

  GridPage.run({
    help: "Join each pair of equal numbers by dragging from one to the other. Paths may not cross, and together they fill the board. Press a number to take its path back.",
    cells,
    controls: Dragging({
      begin(cell) {
        current = ends[cell] || ownerOf(cell);
        if (ends[cell]) paths[current] = [cell];
        if (current > 0) enter(cell);
        return current > 0;
      },
      enter,
      answer: () => cells.map((_, cell) => JOINTS[sidesOf(cell).reduce((bits, side) => bits + 2 ** side, 0)]).join(""),
    }),
  });
})();
