/* exported ZooCampsites, ZooNumbergrids, ZooLasergrids */
/* global Zoo, ZooLattice, ZooMarks, ZooTheme */

/** @returns {ZooGame} */
const ZooCampsites = () => {
  /** @type {{grid: string[], rows: number[], columns: number[]}} */
  const { grid, rows, columns } = Zoo.puzzle;
  const lattice = ZooLattice(grid.length, grid[0].length);
  const signs = grid.join("");
  const trees = lattice.cells.filter((cell) => signs[cell] === "T");
  const grass = Zoo.choose("grass", ["green", "green", "dot", "cross"]);
  const turf = { fill: ZooTheme.isDark ? "#27502f" : "#bdeab0" };
  const listed = (/** @type {number[]} */ counts) => counts.map((count) => [String(count ?? "")]);

  /**
   * Whether each tree can have a tent of its own.
   * @param {boolean[]} marked
   */
  function pairsUp(marked) {
    /** @type {Map<number, number>} */
    const owners = new Map();
    /** @type {(tree: number, tried: Set<number>) => boolean} */
    const settle = (tree, tried) =>
      lattice.beside(tree).some((tent) => marked[tent] && !tried.has(tent) && tried.add(tent) && (!owners.has(tent) || settle(owners.get(tent), tried)) && owners.set(tent, tree));
    return trees.every((tree) => settle(tree, new Set()));
  }

  /** @param {boolean[]} marked */
  function obeys(marked) {
    const tents = lattice.cells.filter((cell) => marked[cell]);
    const counts = [...rows, ...columns];
    const addsUp = [...lattice.rows, ...lattice.columns].every((line, index) => counts[index] === null || counts[index] === line.filter((cell) => marked[cell]).length);
    return addsUp && tents.length === trees.length && tents.every((tent) => lattice.around(tent).every((other) => !marked[other])) && pairsUp(marked);
  }

  return {
    titles: ["Tents", "Tents and Trees", "Campsites", "Tents & Trees", "Camping Puzzle"],
    rules: "Pitch a tent beside each tree. Tents never touch, even at a corner, and the numbers count the tents in each row and column.",
    ...ZooMarks({
      plan: {
        rows: grid.length,
        columns: grid[0].length,
        size: Zoo.between("cell", 30, 54, 44),
        gaps: [0, 0, 0, 1, 2, 4],
        clues: { rows: listed(rows), columns: listed(columns), isAfter: Zoo.oneIn("clues_after", 3) },
      },
      names: ["tent", "grass"],
      isFixed: (cell) => signs[cell] === "T",
      look(cell, isRuledOut, marked) {
        const icon = signs[cell] === "T" ? "tree" : marked[cell] ? "tent" : "";
        if (grass === "green") return icon || isRuledOut ? { ...turf, icon } : {};
        return { icon: isRuledOut ? grass : icon };
      },
      obeys,
    }),
  };
};

/** @returns {ZooGame} */
const ZooNumbergrids = () => {
  /** @type {{rows: number[][], columns: number[][]}} */
  const { rows, columns } = Zoo.puzzle;
  const lattice = ZooLattice(rows.length, columns.length);
  const listed = (/** @type {number[][]} */ lists) => lists.map((runs) => (runs.length ? runs : [0]).map(String));
  const wanted = listed([...rows, ...columns]).map(String);
  const runsOf = (/** @type {boolean[]} */ line) => String(line.map(Number).join("").match(/1+/g)?.map((run) => run.length) ?? 0);
  const blockOf = (/** @type {number} */ cell) => String(lattice.place(cell).map((index) => Math.floor(index / 5)));
  const [paint, blank] = [Zoo.choose("paint", ["ink", "accent"]), Zoo.choose("blank", ["cross", "cross", "dot"])];
  return {
    titles: ["Nonogram", "Picross", "Griddlers", "Paint by Numbers", "Hanjie", "Numbergrids"],
    rules: "The numbers give the runs of filled squares in each row and column, in order.",
    ...ZooMarks({
      plan: {
        rows: rows.length,
        columns: columns.length,
        size: rows.length > 10 ? Zoo.between("cell", 24, 32, 28) : Zoo.between("cell", 26, 46, 36),
        gaps: [0, 0, 0, 1, 2],
        clues: { rows: listed(rows), columns: listed(columns), isAfter: false },
        isHeavy: Zoo.choose("fives", [true, false]) ? (cell, other) => blockOf(cell) !== blockOf(other) : undefined,
      },
      names: ["fill", blank],
      paints: Zoo.choose("paints", [true, false]),
      isFixed: () => false,
      look: (cell, isRuledOut, marked) => (marked[cell] ? { fill: ZooTheme[paint] } : { icon: isRuledOut ? blank : "" }),
      obeys: (marked) => [...lattice.rows, ...lattice.columns].every((line, index) => runsOf(line.map((cell) => marked[cell])) === wanted[index]),
    }),
  };
};

/** @returns {ZooGame} */
const ZooLasergrids = () => {
  /** @type {string[]} */
  const grid = Zoo.puzzle.grid;
  const { cells, step, beside, SIDES } = ZooLattice(grid.length, grid[0].length);
  const signs = grid.join("");
  const isWall = (/** @type {number} */ cell) => signs[cell] !== ".";
  /** @type {(cell: number, way: number[]) => number[]} */
  const beam = (cell, way) => (cell < 0 || isWall(cell) ? [] : [cell, ...beam(step(cell, way), way)]);
  const sights = cells.map((cell) => SIDES.flatMap((way) => beam(step(cell, way), way)));
  const seesLamp = (/** @type {number} */ cell, /** @type {boolean[]} */ marked) => sights[cell].some((other) => marked[other]);
  const [showsLight, blank] = [!Zoo.oneIn("unlit", 6), Zoo.choose("blank", ["dot", "dot", "cross"])];
  // On a dark page the floor is lighter than usual, so that the walls are still the black squares.
  const [floor, light] = ZooTheme.isDark ? [ZooTheme.tone(12, 0, 33), "#857322"] : [ZooTheme.cell, "#fff3a0"];

  /** @param {number} cell @param {boolean[]} marked */
  function isContent(cell, marked) {
    if (!isWall(cell)) return marked[cell] !== seesLamp(cell, marked);
    return signs[cell] === "#" || Number(signs[cell]) === beside(cell).filter((other) => marked[other]).length;
  }

  return {
    titles: ["Light Up", "Akari", "Lasergrids", "Akari (Light Up)", "Lights"],
    rules: "Place bulbs to light every open square. No bulb may shine on another, and a number counts the bulbs beside its wall.",
    ...ZooMarks({
      plan: { rows: grid.length, columns: grid[0].length, size: Zoo.between("cell", 30, 56, 46), gaps: [0, 0, 0, 1, 2, 3] },
      names: ["bulb", blank],
      isFixed: isWall,
      look(cell, isRuledOut, marked) {
        if (isWall(cell)) return { fill: "#101012", ink: "#fff", text: signs[cell].replace("#", "") };
        return { fill: showsLight && (marked[cell] || seesLamp(cell, marked)) ? light : floor, icon: marked[cell] ? "lamp" : isRuledOut ? blank : "" };
      },
      obeys: (marked) => cells.every((cell) => isContent(cell, marked)),
    }),
  };
};
