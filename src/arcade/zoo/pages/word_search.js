/* exported ZooWordSearch */
/* global Zoo, ZooBoard, ZooDom, ZooLattice, ZooRound, ZooShell, ZooTheme */

/** @returns {ZooGame} */
const ZooWordSearch = () => {
  const NOTES = {
    drag: "Drag from a word's first letter to its last.",
    through: "Drag over each letter of a word, from first to last.",
    ends: "Click a word's first letter, and then its last.",
  };
  /** @type {{grid: string[], words: string[]}} */
  const { grid, words } = Zoo.puzzle;
  const letters = grid.join("");
  const { place, step } = ZooLattice(grid.length, grid[0].length);
  const selecting = Zoo.choose("selecting", ["drag", "drag", "through", "ends"]);
  const takesBackwards = Zoo.choose("takes_backwards", [true, false]);
  const [gridCase, listCase] = [Zoo.choose("grid_case", ["upper", "upper", "upper", "lower", "css"]), Zoo.choose("list_case", ["upper", "lower", "title"])];
  const listPlace = Zoo.choose("list", ["aside", "aside", "above", "below"]);
  const striking = Zoo.choose("found", ["struck", "faded", "green", "gone"]);
  const isRainbow = Zoo.choose("rainbow", [true, false]);
  const left = new Set(words);
  /** @type {Map<number, string>} */
  const fills = new Map();
  /** @type {number[]} The cells that the pointer has met since it was pressed. */
  let trail = [];

  const items = words.map((word) => {
    const text = { upper: word, lower: word.toLowerCase(), title: word[0] + word.slice(1).toLowerCase() }[listCase];
    return ZooDom.make(listPlace === "aside" ? "li" : "span", "word", "font-size:17px", text);
  });
  const list = listPlace === "aside"
    ? ZooDom.make("ul", "words", `list-style:none;margin:0;padding:0;line-height:1.7;columns:${Math.ceil(words.length / 14)}`, ...items)
    : ZooDom.make("div", "words", "display:flex;flex-wrap:wrap;justify-content:center;gap:4px 20px;max-width:560px", ...items);

  /** The straight line between the trail's ends, or its start if there is none. */
  function selection() {
    if (!trail.length) return [];
    const [first, last] = [trail[0], trail[trail.length - 1]];
    const [down, across] = place(last).map((index, axis) => index - place(first)[axis]);
    if (down && across && Math.abs(down) !== Math.abs(across)) return [first];
    return Zoo.range(Math.max(Math.abs(down), Math.abs(across)) + 1).map((far) => step(first, [Math.sign(down) * far, Math.sign(across) * far]));
  }

  function finish() {
    const cells = selection();
    const spelt = cells.map((cell) => letters[cell]);
    const word = [spelt.join(""), takesBackwards ? spelt.reverse().join("") : ""].find((reading) => left.has(reading));
    const isWhole = selecting !== "through" || cells.every((cell) => trail.includes(cell));
    trail = [];
    if (!word || !isWhole || !ZooRound.takes()) return board.draw();
    left.delete(word);
    for (const cell of cells) fills.set(cell, ZooTheme.tone(60, 72, 30, 100 + (isRainbow ? left.size * 47 : 0)));
    const style = { struck: { textDecoration: "line-through" }, faded: { opacity: "0.3" }, green: { color: ZooTheme.good, textDecoration: "line-through" }, gone: { visibility: "hidden" } }[striking];
    items.forEach((item, index) => words[index] === word && Object.assign(item.style, style));
    board.moved();
    if (!left.size) ZooRound.end(true);
  }

  /** @param {number} cell */
  function extend(cell) {
    trail.push(cell);
    board.draw();
  }

  const board = ZooBoard.make({
    markup: ZooBoard.markup(),
    rows: grid.length,
    columns: grid[0].length,
    size: grid.length > 12 ? Zoo.between("cell", 26, 36, 32) : Zoo.between("cell", 30, 48, 40),
    gaps: [0, 0, 0, 2, 4],
    lineKinds: ["own", "none"],
    ground: "transparent",
    isCasedByCss: gridCase === "css",
    look: (cell) => ({
      text: gridCase === "lower" ? letters[cell].toLowerCase() : letters[cell],
      fill: selection().includes(cell) ? ZooTheme.chosen : fills.get(cell) ?? ZooTheme.cell,
    }),
  });

  if (selecting === "ends") {
    board.on("click", (cell) => {
      extend(cell);
      if (trail.length > 1) finish();
    });
  } else {
    const device = Zoo.choose("device", ["mouse", "pointer"]);
    board.on(`${device}down`, (cell) => {
      trail = [];
      extend(cell);
    });
    board.on(`${device}move`, (cell) => trail.length && cell !== trail[trail.length - 1] && extend(cell));
    ZooShell.stage.ownerDocument.addEventListener(`${device}up`, () => trail.length && finish());
  }

  return {
    titles: ["Word Search", "Word Find", "Wordsearch", "Find the Words", "Word Hunt"],
    rules: "Find every word in the list. Words run in straight lines, in any direction.",
    note: NOTES[selecting],
    examples: [..."XCATO"].map((text) => ({ text, fill: "CAT".includes(text) ? ZooTheme.chosen : ZooTheme.cell })),
    board,
    [listPlace]: Zoo.choose("list_heading", [true, false]) ? [ZooDom.make("h3", "heading", "margin:0", "Words to find"), list] : [list],
  };
};
