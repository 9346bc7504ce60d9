/* exported Screens */
/* global letterWord */

/** @typedef {{word: string, from: number[], to: number[], colour?: string}} Planted A word that is found has a colour. */
/** @typedef {{title: string, rows: string[], words: Planted[]}} Puzzle */

/** Draws the game at 800 by 600, in the layout and colours of the real one, and keeps track of its buttons. */
class Screens {
  /** @param {CanvasRenderingContext2D} pen */
  constructor(pen) {
    this.pen = pen;
    /** @type {{box: number[], name: string}[]} */
    this.buttons = [];
  }

  /** @param {string} colour @param {number[]} box Its left, top, width, height and corner radius. */
  panel(colour, [left, top, width, height, radius]) {
    const corner = (/** @type {number} */ across, /** @type {number} */ down) => `a${radius} ${radius} 0 0 1 ${across * radius} ${down * radius}`;
    this.pen.fillStyle = colour;
    this.pen.fill(new Path2D(`M${left + radius} ${top} H${left + width - radius} ${corner(1, 1)} V${top + height - radius} ${corner(-1, 1)}
      H${left + radius} ${corner(-1, -1)} V${top + radius} ${corner(1, -1)}`));
  }

  /** @param {string} text @param {string} colour @param {number[]} place Its middle, and its size. */
  label(text, colour, [x, y, size]) {
    const font = `bold ${size}px "Liberation Sans", Arial, sans-serif`;
    Object.assign(this.pen, { font, fillStyle: colour, textAlign: "center", textBaseline: "middle" }).fillText(text, x, y);
  }

  /** @param {string} name @param {string} text @param {string[]} colours @param {number[]} box @param {number} size */
  button(name, text, [ground, ink], box, size) {
    this.panel(ground, box);
    this.label(text, ink, [box[0] + box[2] / 2, box[1] + box[3] / 2 + 1, size]);
    this.buttons.push({ box, name });
  }

  /** @param {number[]} point */
  buttonAt([x, y]) {
    const hit = this.buttons.find(({ box }) => x >= box[0] && y >= box[1] && x < box[0] + box[2] && y < box[1] + box[3]);
    return hit && hit.name;
  }

  /** @param {string} difficulty @param {{clock: boolean, hide: boolean}} switches */
  menu(difficulty, switches) {
    const option = (/** @type {string} */ name, /** @type {string} */ text, /** @type {boolean} */ isChosen, /** @type {number[]} */ box) =>
      this.button(name, text, isChosen ? ["#ec8342", "#fff"] : ["#00000010", "#9b937c"], [...box, 3], 17);
    this.panel("#fff", [137, 35, 526, 532, 46]);
    this.panel("#bfe3f3", [236, 70, 328, 60, 30]);
    this.label("WORD SEARCH", "#535251", [400, 102, 36]);
    this.panel("#f4ebcc", [228, 165, 344, 318, 0]);
    [["DIFFICULTY", ""], ["LANGUAGE", "English"], ["CATEGORY", "Random"]].forEach(([heading, value], row) => {
      this.panel("#f4b848", [228, 165 + row * 81, 344, 31, 0]);
      this.label(heading, "#fff", [400, 182 + row * 81, 21]);
      this.label(value, "#7b6f52", [400, 222 + row * 81, 20]);
      if (value) this.panel("#ec8342", [534, 208 + row * 81, 26, 26, 13]);
    });
    ["Easy", "Medium", "Hard", "Maniac"].forEach((text, at) =>
      option(text.toLowerCase(), text, text.toLowerCase() === difficulty, [250 + at * 75, 206, 75, 31]));
    /** @type {[keyof typeof switches, string, string][]} */
    const halves = [["clock", "BEAT THE CLOCK", "#7db9d3"], ["hide", "HIDE THE WORDS", "#7cc392"]];
    halves.forEach(([name, heading, colour], at) => {
      this.panel(colour, [228 + at * 172, 408, 172, 31, 0]);
      this.label(heading, "#fff", [314 + at * 172, 425, 17]);
      option(`${name}-off`, "Off", !switches[name], [248 + at * 172, 444, 66, 35]);
      option(`${name}-on`, "On", switches[name], [314 + at * 172, 444, 66, 35]);
    });
    this.button("play", "PLAY", ["#f62626", "#fff"], [298, 501, 204, 55, 27], 40);
  }

  /**
   * From one cell to the next.
   * @param {Puzzle} puzzle
   */
  static pitch(puzzle) {
    return 405 / puzzle.rows.length;
  }

  /** @param {Puzzle} puzzle @param {number[]} cell */
  static middleOf(puzzle, [row, column]) {
    return [103 + (column + 0.5) * Screens.pitch(puzzle), 109 + (row + 0.5) * Screens.pitch(puzzle)];
  }

  /** @param {Puzzle} puzzle @param {number[]} point */
  static cellAt(puzzle, [x, y]) {
    return [y - 109, x - 103].map((offset) => Math.floor(offset / Screens.pitch(puzzle)));
  }

  /** @param {Puzzle} puzzle @param {{drag: Planted | null, isHidden: boolean, clock: string, isTall: boolean}} state */
  puzzle(puzzle, { drag, isHidden, clock, isTall }) {
    const { pen } = this;
    this.panel("#fff", [43, 39, 522, 532, 46]);
    this.label(puzzle.title, "#999486", [304, 80, 34]);
    this.label(clock, "#999486", [304, 543, 26]);
    this.button("home", "<", ["#bfe3f3", "#fff"], [58, 55, 52, 52, 26], 34);
    Object.assign(pen, { lineWidth: Screens.pitch(puzzle) * 0.7, lineCap: "round" });
    for (const { from, to, colour } of [...puzzle.words, ...(drag ? [drag] : [])].filter((word) => word.colour)) {
      pen.strokeStyle = colour || "";
      pen.stroke(new Path2D(`M${Screens.middleOf(puzzle, from)} L${Screens.middleOf(puzzle, to)}`));
    }
    pen.strokeStyle = "#535251";
    puzzle.rows.forEach((letters, row) =>
      Array.from(letters, (letter, column) => letterWord(pen, letter, [...Screens.middleOf(puzzle, [row, column]), Screens.pitch(puzzle) * 0.47], 0.5)));
    puzzle.words.forEach(({ word, colour }, line) => {
      pen.strokeStyle = pen.fillStyle = colour ? "#fff" : "#535251";
      const [left, middle] = isTall ? [70 + 260 * (line % 2), 605 + 32 * (line >> 1)] : [583, 71 + line * 31.8];
      const width = letterWord(pen, isHidden && !colour ? word.replace(/./g, "?") : word, [left, middle, 21], 0);
      if (colour) pen.fillRect(left - 3, middle - 1, width + 6, 4);
    });
  }

  /** @param {string} heading */
  dialog(heading) {
    this.buttons = [];
    this.panel("#f4ebcc", [150, 215, 470, 205, 30]);
    this.label(heading, "#675b46", [385, 280, 50]);
    this.button("home", "MENU", ["#7db9d3", "#fff"], [184, 330, 184, 62, 31], 22);
    this.button("play", "NEW PUZZLE", ["#f62626", "#fff"], [398, 330, 184, 62, 31], 22);
  }
}
