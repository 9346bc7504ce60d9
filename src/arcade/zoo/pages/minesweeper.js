/* exported ZooMinesweeper */
/* global People, Zoo, ZooBoard, ZooDom, ZooIcons, ZooLattice, ZooMinefield, ZooRound, ZooTheme */

/** @returns {ZooGame} */
const ZooMinesweeper = () => {
  const ON_LIGHT = ["#777", "#1338e0", "#11792a", "#d81b1b", "#151a7a", "#7d1414", "#0b7a7a", "#111", "#666"];
  const ON_DARK = ["#999", "#7db4ff", "#72d984", "#ff8a80", "#c4a3ff", "#ffb866", "#5fdede", "#eee", "#bbb"];
  const NOTES = { "right-click": "Right-click to flag.", both: "Right-click or use flag mode to flag.", "shift-click": "Shift-click to flag.", toggle: "Use flag mode to flag." };
  /** @type {{rows: number, columns: number, mines: number}} */
  const { rows, columns, mines: count } = Zoo.puzzle;
  const lattice = ZooLattice(rows, columns);
  const around = lattice.cells.map(lattice.around);
  const flagging = Zoo.choose("flagging", ["both", "right-click", "right-click", "right-click", "shift-click", "toggle"]);
  const skin = Zoo.choose("skin", ["flat", "raised", "grey", "lawn"]);
  const [waitsForFlags, showsZeros, isOneInk] = [Zoo.oneIn("waits_for_flags", 5), Zoo.oneIn("shows_zeros", 7), Zoo.oneIn("one_ink", 5)];
  const chords = Zoo.choose("chords", [true, false]);
  const counting = Zoo.choose("counter", ["words", "words", "digits", "none"]);
  const inks = ZooTheme.isDark && (skin === "flat" || skin === "raised") ? ON_DARK : ON_LIGHT;
  const counter = ZooDom.make("div", "counter", counting === "digits" ? "padding:0 6px;font:700 26px monospace;color:#f33;background:#000" : "font-size:18px;font-weight:700");
  /** @type {Set<number>[]} */
  const [opened, flags] = [new Set(), new Set()];
  /** @type {Set<number>} */
  let mines = null;
  let [blast, isFlagMode] = [-1, false];
  const countAround = (/** @type {number} */ cell, /** @type {Set<number>} */ some) => around[cell].filter((other) => some.has(other)).length;

  /** @param {number} cell @returns {ZooLook} */
  function look(cell) {
    const isOdd = (lattice.place(cell)[0] + lattice.place(cell)[1]) % 2;
    const own = [ZooTheme.tone(55, 81, 68), ZooTheme.cell];
    const [covered, bare] = { flat: own, raised: own, grey: ["#c0c0c0", "#cfcfcf"], lawn: isOdd ? ["#9ccc4a", "#dcc09c"] : ["#a8d654", "#e8cda9"] }[skin];
    if (blast >= 0 && mines.has(cell)) return { icon: "mine", fill: cell === blast ? "#e53935" : bare };
    if (!opened.has(cell)) return { fill: covered, isRaised: skin === "raised" || skin === "grey", icon: flags.has(cell) ? "flag" : "" };
    const number = countAround(cell, mines);
    return { fill: bare, text: number || showsZeros ? String(number) : "", ink: inks[isOneInk ? 7 : number] };
  }

  /** @param {number} cell */
  function open(cell) {
    const waiting = [cell];
    for (const own of waiting) {
      if (opened.has(own)) continue;
      if (mines.has(own)) blast = own;
      else {
        opened.add(own);
        flags.delete(own);
        if (!countAround(own, mines)) waiting.push(...around[own]);
      }
    }
  }

  function recount() {
    const left = count - flags.size;
    counter.textContent = counting === "digits" ? String(Math.max(left, 0)).padStart(3, "0") : `Mines: ${left}`;
  }

  /** @param {number} cell @param {boolean} isFlag */
  function play(cell, isFlag) {
    if (opened.has(cell)) {
      if (chords && countAround(cell, flags) === countAround(cell, mines)) around[cell].filter((other) => !flags.has(other)).forEach(open);
    } else if (isFlag) {
      if (!flags.delete(cell)) flags.add(cell);
    } else if (!flags.has(cell)) {
      mines = mines ?? ZooMinefield(around, count, cell);
      open(cell);
    }
    recount();
    board.moved();
    if (blast >= 0) ZooRound.end(false);
    else if (opened.size === around.length - count && (!waitsForFlags || flags.size === count)) ZooRound.end(true);
  }

  ZooIcons.way();
  const board = ZooBoard.make({ markup: ZooBoard.markup(), rows, columns, size: rows > 10 ? Zoo.between("cell", 24, 32, 30) : Zoo.between("cell", 24, 46, People.isOn ? 36 : 42), gaps: [2, 0, 0, 0, 1, 3], look });
  const move = People.kept(play);
  board.onPress((cell, isRight, event) => {
    if (isRight && flagging !== "right-click" && flagging !== "both") return;
    if (ZooRound.takes()) move(cell, isRight || isFlagMode || (flagging === "shift-click" && event.shiftKey));
  });
  const toggle = ZooDom.button("Flag mode: off", () => {
    isFlagMode = !isFlagMode;
    toggle.textContent = `Flag mode: ${isFlagMode ? "on" : "off"}`;
  });
  recount();

  return {
    titles: ["Minesweeper", "Mines", "Mine Sweeper", "Minefield", "minesweeper.js"],
    rules: "Open every square that has no mine. A number counts the mines around it.",
    note: `${NOTES[flagging]}${waitsForFlags ? " Flag every mine to finish." : ""}`,
    board,
    above: [ZooDom.row([counting !== "none" && counter, (flagging === "both" || flagging === "toggle") && toggle].filter(Boolean), 20)],
  };
};
