/* exported ZooLattice */
/* global Zoo */

/**
 * How the cells of a board, numbered row by row, lie to one another.
 * @param {number} rows
 * @param {number} columns
 */
const ZooLattice = (rows, columns) => {
  const { range } = Zoo;
  const SIDES = [[-1, 0], [0, 1], [1, 0], [0, -1]];
  const CORNERS = [[-1, -1], [-1, 1], [1, 1], [1, -1]];
  const place = (/** @type {number} */ cell) => [Math.floor(cell / columns), cell % columns];

  /** The cell a step away, or -1 beyond the edge. */
  function step(/** @type {number} */ cell, /** @type {number[]} */ [down, across]) {
    const [row, column] = [place(cell)[0] + down, place(cell)[1] + across];
    return row >= 0 && row < rows && column >= 0 && column < columns ? row * columns + column : -1;
  }

  const reach = (/** @type {number[][]} */ steps) => (/** @type {number} */ cell) => steps.map((way) => step(cell, way)).filter((other) => other >= 0);

  return {
    /** Steps, clockwise from the top. */
    SIDES,
    place,
    step,
    cells: range(rows * columns),
    rows: range(rows).map((row) => range(columns).map((column) => row * columns + column)),
    columns: range(columns).map((column) => range(rows).map((row) => row * columns + column)),
    beside: reach(SIDES),
    around: reach([...SIDES, ...CORNERS]),
  };
};
