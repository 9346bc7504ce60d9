/* exported ZooSudoku, ZooCalcudoku */
/* global Zoo, ZooDigits, ZooLattice, ZooTheme */

/** @returns {ZooGame} */
const ZooSudoku = () => {
  const { cells, rows, columns } = ZooLattice(9, 9);
  const givens = [...Zoo.puzzle.grid.join("")].map((sign) => Number(sign) || 0);
  const boxOf = (/** @type {number} */ cell) => Math.floor(cell / 27) * 3 + Math.floor((cell % 9) / 3);
  const shading = Zoo.choose("shading", ["none", "givens", "boxes"]);
  return {
    titles: ["Sudoku", "Daily Sudoku", "Number Place", "sudoku.js", "My Sudoku Game"],
    rules: "Fill the grid so that every row, column and box has the digits 1 to 9.",
    ...ZooDigits({
      givens,
      groups: [...rows, ...columns, ...Zoo.range(9).map((box) => cells.filter((cell) => boxOf(cell) === box))],
      size: Zoo.between("cell", 32, 60, 48),
      markups: ["boxes", "boxes"],
      isHeavy: (cell, other) => boxOf(cell) !== boxOf(other),
      look: (cell) => ({ none: false, givens: givens[cell], boxes: boxOf(cell) % 2 }[shading] ? { fill: ZooTheme.shaded } : {}),
    }),
  };
};

/** @returns {ZooGame} */
const ZooCalcudoku = () => {
  /** @type {{size: number, cages: {target: number, op: string, cells: number[][]}[]}} */
  const { size, cages: dealt } = Zoo.puzzle;
  const { cells, rows, columns } = ZooLattice(size, size);
  const cages = dealt.map((cage) => ({ ...cage, cells: cage.cells.map(([row, column]) => row * size + column) }));
  const cageOf = cells.map((cell) => cages.find((cage) => cage.cells.includes(cell)));
  const signs = Zoo.choose("signs", ["+−×÷", "+-×÷", "+-x/", "+-*/"]);
  const space = Zoo.oneIn("spaced_signs", 4) ? " " : "";

  /** @param {number} cell */
  function corner(cell) {
    const { target, op, cells: own } = cageOf[cell];
    return cell === Math.min(...own) ? `${target}${space}${signs["+-*/".indexOf(op)] ?? ""}`.trim() : "";
  }

  /** @param {number[]} digits @param {string} op @param {number} target */
  function makes(digits, op, target) {
    const [sum, product, most] = [digits.reduce((a, b) => a + b), digits.reduce((a, b) => a * b), Math.max(...digits)];
    return target === ({ "*": product, "-": 2 * most - sum, "/": (most * most) / product }[op] ?? sum);
  }

  return {
    titles: ["Calcudoku", "KenKen", "Mathdoku", "Keen", "KenDoku"],
    rules: `Put 1 to ${size} once in each row and column. The numbers in each cage must make its target with its operation.`,
    ...ZooDigits({
      givens: cells.map(() => 0),
      groups: [...rows, ...columns],
      size: Zoo.between("cell", 56, 88, 72),
      markups: [],
      isHeavy: (cell, other) => cageOf[cell] !== cageOf[other],
      look: (cell) => ({ corner: corner(cell), scale: 0.46 }),
      obeys: (digits) => cages.every((cage) => makes(cage.cells.map((cell) => digits[cell]), cage.op, cage.target)),
    }),
  };
};
