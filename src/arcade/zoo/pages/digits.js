/* exported ZooDigits */
/* global Zoo, ZooBoard, ZooDom, ZooPad, ZooRound, ZooShell, ZooTheme */

/**
 * The controls of a game in which each cell takes a digit.
 * @param {object} game
 * @param {number[]} game.givens With 0 for an empty cell.
 * @param {number[][]} game.groups Cells in which no digit may repeat.
 * @param {number} game.size Of a cell, in pixels.
 * @param {string[]} game.markups Those that only this game has.
 * @param {ZooPlan["isHeavy"]} game.isHeavy
 * @param {(cell: number) => ZooLook} game.look
 * @param {(digits: number[]) => boolean} [game.obeys] Any other rule.
 */
const ZooDigits = ({ givens, groups, size, markups, isHeavy, look, obeys = () => true }) => {
  const NOTES = {
    fields: "",
    keydown: "Click a square and type a number.",
    keyup: "Click a square and type a number.",
    both: "",
    "pad-after": "Pick a square, then a number.",
    "pad-before": "Pick a number, then the squares that it goes in.",
    "popup-pad": "Click a square to choose its number.",
    "popup-field": "Click a square to fill it in.",
  };
  const side = Math.sqrt(givens.length);
  const digits = [...givens];
  const markup = ZooBoard.markup([...markups, "inputs", "inputs", "inputs", "editable"]);
  const hasFields = markup === "inputs" || markup === "editable";
  const entry = Zoo.choose("entry", hasFields ? ["fields"] : ["both", "keydown", "keyup", "pad-after", "pad-before", "popup-pad", "popup-field"]);
  const pad = entry === "both" || entry.startsWith("pad") ? Zoo.choose("pad", ["below", "above", "aside", ...(markup === "canvas" ? Array(3).fill("drawn") : [])]) : "";
  const hasZeros = !hasFields && Zoo.oneIn("invisible_zeros", 6);
  const deselects = !hasFields && Zoo.oneIn("deselects", 4);
  const [showsClashes, tintsPeers] = [Zoo.choose("shows_clashes", [true, false]), Zoo.oneIn("tints_peers", 3)];
  const ownInk = Zoo.choose("own_ink", ["accent", "accent", "ink"]);
  let lives = Zoo.choose("lives", [0, 0, 0, 0, 0, 3]);
  const livesLeft = ZooDom.make("div", "lives", "", `Lives: ${lives}`);
  const labels = [...Zoo.range(side).map((index) => String(index + 1)), Zoo.choose("erase_label", ["Erase", "⌫", "X", "Clear"])];
  const inThrees = Zoo.range(Math.ceil(labels.length / 3)).map((row) => labels.slice(row * 3, row * 3 + 3));
  const peers = givens.map((_, cell) => groups.filter((group) => group.includes(cell)).flat().filter((other) => other !== cell));
  const clashes = (/** @type {number} */ cell, digit = digits[cell]) => digit > 0 && peers[cell].some((other) => digits[other] === digit);
  let [chosen, held] = [-1, ""];
  /** @type {HTMLElement} */
  let popup = null;

  /** @param {number} cell @returns {ZooLook} */
  function lookOf(cell) {
    const fill = cell === chosen ? ZooTheme.chosen : tintsPeers && peers[cell].includes(chosen) ? ZooTheme.shaded : "";
    const own = { ...look(cell), ...(fill && { fill }), isOpen: !givens[cell] };
    if (!digits[cell]) return hasZeros ? { ...own, text: "0", ink: "transparent" } : own;
    return { ...own, text: String(digits[cell]), ink: givens[cell] ? ZooTheme.ink : showsClashes && clashes(cell) ? ZooTheme.bad : ZooTheme[ownInk] };
  }

  /** @param {number} cell @param {string} label Anything but a digit empties the cell. */
  function write(cell, label) {
    const digit = Number(label) || 0;
    if (cell < 0 || givens[cell] || digit > side || !ZooRound.takes()) return board.draw();
    if (lives && clashes(cell, digit)) {
      livesLeft.textContent = `Lives: ${--lives}`;
      board.draw();
      return lives ? ZooShell.toast("Wrong number!", 800) : ZooRound.end(false);
    }
    digits[cell] = digit;
    board.moved();
    ZooRound.moved();
  }

  /** @param {number} cell */
  function select(cell) {
    popup?.remove();
    chosen = cell;
    board.draw();
  }

  /** @param {string} label */
  function press(label) {
    if (entry === "pad-before") held = deselects && held === label ? "" : label;
    else write(chosen, label);
    if (entry.startsWith("popup")) select(-1);
    keypad?.draw();
  }

  function popUp() {
    const [x, y] = board.surface().cornerOf(chosen);
    const cellSize = board.shape.size;
    if (entry === "popup-pad") popup = ZooDom.make("div", "popup", `width:max-content;padding:6px;border:1px solid ${ZooTheme.heavy};background:${ZooTheme.panel}`, keypad.node);
    else {
      const field = ZooDom.field(`width:${cellSize}px;height:${cellSize}px;padding:0;text-align:center;font-size:${cellSize / 2}px`);
      field.addEventListener("input", () => press(field.value.slice(-1)));
      field.addEventListener("keydown", (event) => event.key === "Backspace" && press(""));
      // The press that opened it would take the focus back.
      setTimeout(() => field.focus());
      popup = field;
    }
    Object.assign(popup.style, { position: "absolute", zIndex: "5", left: `${x}px`, top: `${y + (entry === "popup-pad" ? cellSize : 0)}px` });
    board.node.append(popup);
  }

  function listenToFields() {
    const cellOf = (/** @type {Event} */ event) => board.surface().fields.indexOf(/** @type {HTMLElement} */ (event.target));
    board.node.addEventListener("focusin", (event) => select(cellOf(event)));
    board.node.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
    board.node.addEventListener("input", (/** @type {InputEvent} */ event) => {
      const sign = event.data?.slice(-1) ?? "";
      if (/\D/.test(sign)) board.draw();
      else write(cellOf(event), sign);
    });
  }

  /** @param {KeyboardEvent} event */
  function type(event) {
    const way = board.shape.lattice.SIDES[["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"].indexOf(event.key)];
    if (chosen < 0) return;
    if (/^(\d|Backspace|Delete)$/.test(event.key)) write(chosen, event.key);
    else if (way && board.shape.lattice.step(chosen, way) >= 0) {
      event.preventDefault();
      select(board.shape.lattice.step(chosen, way));
    }
  }

  /** @type {ZooKeys} */
  const keys = { rows: pad === "aside" || entry === "popup-pad" ? inThrees : [labels], press, look: (label) => (label === held ? { fill: ZooTheme.accent, ink: ZooTheme.onAccent } : {}) };
  const keypad = (pad && pad !== "drawn") || entry === "popup-pad" ? ZooPad(keys) : null;
  const board = ZooBoard.make({ markup, rows: side, columns: side, size, gaps: [0, 0, 0, 0, 1, 2], look: lookOf, isHeavy, keys: pad === "drawn" ? keys : undefined });
  const at = (/** @type {string} */ place) => (pad === place ? [keypad.node] : []);

  if (hasFields) listenToFields();
  else {
    board.onPress((cell, isRight) => {
      if (isRight) return;
      if (entry === "pad-before") return held && write(cell, held);
      select(deselects && cell === chosen ? -1 : cell);
      if (entry.startsWith("popup") && chosen >= 0 && !givens[cell]) popUp();
    });
  }
  if (entry === "both" || entry.startsWith("key")) ZooShell.onKey(entry === "keyup" ? entry : "keydown", type);

  return {
    board,
    note: NOTES[entry],
    above: [...(lives ? [livesLeft] : []), ...at("above")],
    aside: at("aside"),
    below: at("below"),
    isSolved: () => digits.every((digit, cell) => digit && !clashes(cell)) && obeys(digits),
  };
};
