/* exported Zoo2048 */
/* global People, Zoo, ZooBoard, ZooDom, ZooLattice, ZooPad, ZooRound, ZooShell, ZooTheme */

/** @returns {ZooGame} */
const Zoo2048 = () => {
  const SLIDE_MS = 100;
  const SWIPE_PX = 24;
  const WARM = ["#eee4da", "#ede0c8", "#e89a55", "#ee8448", "#f07355", "#ee5533", "#dcb742", "#d9ae2e", "#d4a41c", "#cf9a0c", "#c98f00", "#3c3a32"];
  // Each is up, right, down and left.
  const ARROWS = ["arrowup", "arrowright", "arrowdown", "arrowleft"];
  const [WASD, BUTTONS] = [[..."wdsa"], [..."↑→↓←"]];
  const NOTES = { both: "Use the arrow keys, or swipe.", arrows: "Use the arrow keys.", wasd: "Move with W, A, S and D.", buttons: "Move with the arrow buttons." };
  const { cells, rows, columns, place } = ZooLattice(4, 4);
  const reversed = (/** @type {number[][]} */ lines) => lines.map((line) => [...line].reverse());
  const LINES = [columns, reversed(rows), reversed(columns), rows];
  const goal = Zoo.puzzle.goal ?? 2048;
  const random = Zoo.stream("tiles");
  const markup = ZooBoard.markup(Array(4).fill("sliding"), "sliding");
  const moving = Zoo.choose("moving", ["both", "both", "both", "arrows", "arrows", "wasd", "buttons"]);
  const fours = Zoo.choose("fours_percent", [10, 10, 10, 50]);
  const palette = Zoo.choose("palette", ["warm", "warm", "hues", "shades", "one"]);
  const hasZeros = markup !== "sliding" && Zoo.oneIn("invisible_zeros", 6);
  const keepsParents = markup === "sliding" && Zoo.oneIn("keeps_parents", 2);
  const waits = markup === "sliding" && Zoo.oneIn("waits_for_slide", 3);
  const scoreLine = ZooDom.make("div", "score", "font-size:20px;font-weight:700", "Score: 0");
  const [ground, bare] = palette === "warm" ? ["#bbada0", "#cdc1b4"] : [ZooTheme.line, ZooTheme.cell];
  let values = cells.map(() => 0);
  let [score, movedAt] = [0, -Infinity];
  /** @type {HTMLElement[]} The sliding tile on each cell. */
  let tiles = [];
  /** @type {HTMLElement[]} Tiles that have merged, and lie under the one that they made. */
  let parents = [];

  /** @param {number} value @returns {ZooLook} */
  function lookOf(value) {
    if (!value) return { fill: bare, ...(hasZeros && { text: "0", ink: "transparent" }) };
    const rank = Math.log2(value) - 1;
    const [fill, ink] = {
      warm: [WARM[Math.min(rank, WARM.length - 1)], rank < 2 ? "#655c53" : "#fff"],
      hues: [ZooTheme.tone(65, 76, 33, rank * 37), ZooTheme.ink],
      shades: [ZooTheme.tone(60, 86 - rank * 5, 86 - rank * 5), rank < 7 ? "#111" : "#fff"],
      one: [ZooTheme.accent, ZooTheme.onAccent],
    }[palette];
    return { text: String(value), fill, ink, scale: [0.48, 0.48, 0.39, 0.3][String(value).length - 1] ?? 0.24 };
  }

  /**
   * What a move would do, with where each tile would go.
   * @param {number} way
   */
  function slid(way) {
    const [after, targets] = [cells.map(() => 0), cells.map(() => -1)];
    let gain = 0;
    for (const line of LINES[way]) {
      let [end, canMerge] = [-1, false];
      for (const cell of line.filter((own) => values[own])) {
        const merges = Boolean(canMerge && after[line[end]] === values[cell]);
        end += Number(!merges);
        canMerge = !merges;
        targets[cell] = line[end];
        after[line[end]] += values[cell];
        gain += merges ? after[line[end]] : 0;
      }
    }
    return { after, targets, gain, changes: after.some((value, cell) => value !== values[cell]) };
  }

  function spawn() {
    const empty = cells.filter((cell) => !values[cell]);
    values[empty[Math.floor(random() * empty.length)]] = random() * 100 < fours ? 4 : 2;
  }

  /** @param {HTMLElement} tile @param {number} cell */
  function position(tile, cell) {
    const { size, gap } = board.shape;
    const [y, x] = place(cell).map((index) => gap + index * (size + gap));
    tile.style.transform = `translate(${x}px, ${y}px)`;
  }

  /** @param {number} cell */
  function newTile(cell) {
    const { size, rounding } = board.shape;
    const { text, fill, ink, scale } = lookOf(values[cell]);
    const face = ZooDom.make("div", "face", `width:${size}px;height:${size}px;display:grid;place-items:center;border-radius:${rounding}px;
      background:${fill};color:${ink};font-size:${Math.round(size * scale)}px;font-weight:${ZooTheme.weight}`, text);
    const tile = ZooDom.make("div", "tile", `position:absolute;top:0;left:0;transition:transform ${SLIDE_MS}ms`, face);
    position(tile, cell);
    board.node.append(tile);
    face.animate({ transform: ["scale(0)", "scale(1)"] }, { duration: SLIDE_MS, delay: SLIDE_MS / 2, fill: "backwards" });
    return tile;
  }

  /** @param {number[]} targets */
  function slide(targets) {
    const arrivals = cells.map((cell) => tiles.filter((_, from) => targets[from] === cell));
    arrivals.forEach((own, cell) => own.forEach((tile) => position(tile, cell)));
    parents.forEach((tile) => tile.remove());
    parents = arrivals.filter((own) => own.length > 1).flat();
    if (!keepsParents) parents.forEach((tile) => setTimeout(() => tile.remove(), 1.5 * SLIDE_MS));
    tiles = arrivals.map((own, cell) => (own.length === 1 ? own[0] : values[cell] ? newTile(cell) : null));
  }

  const move = People.kept((/** @type {number} */ way) => {
    const { after, targets, gain, changes } = slid(way);
    if (!changes || (waits && performance.now() - movedAt < SLIDE_MS) || !ZooRound.takes()) return;
    [values, score, movedAt] = [after, score + gain, performance.now()];
    spawn();
    scoreLine.textContent = `Score: ${score}`;
    if (markup === "sliding") slide(targets);
    else board.moved();
    if (Math.max(...values) >= goal) ZooRound.end(true);
    else if (!Zoo.range(4).some((own) => slid(own).changes)) ZooRound.end(false);
  });

  function listenToSwipes() {
    /** @type {PointerEvent} */
    let start = null;
    board.node.style.touchAction = "none";
    // A box that scrolls would take the swipe for itself.
    board.node.style.overflow = "visible";
    board.node.addEventListener("pointerdown", (event) => (start = event));
    ZooShell.stage.ownerDocument.addEventListener("pointerup", (event) => {
      const [across, down] = start ? [event.clientX - start.clientX, event.clientY - start.clientY] : [0, 0];
      start = null;
      if (Math.hypot(across, down) >= SWIPE_PX) move(Math.abs(across) > Math.abs(down) ? 2 - Math.sign(across) : 1 + Math.sign(down));
    });
  }

  spawn();
  spawn();
  const board = ZooBoard.make({
    markup,
    rows: 4,
    columns: 4,
    size: Math.min(Zoo.between("cell", 66, 110, 96), People.isOn ? Math.floor((window.innerWidth - 104) / 4) : Infinity),
    gaps: [12, 4, 6, 8, 10, 15],
    lineKinds: ["none", "none", "own"],
    ground,
    look: (cell) => lookOf(markup === "sliding" ? 0 : values[cell]),
  });
  if (markup === "sliding") slide([]);
  if (moving === "both") listenToSwipes();
  /** @type {string[]} */
  const names = { both: [...ARROWS, ...WASD], arrows: ARROWS, wasd: WASD, buttons: [] }[moving];
  const keyEvent = Zoo.choose("key_event", ["keydown", "keydown", "keydown", "keyup"]);
  const wayOf = (/** @type {KeyboardEvent} */ event) => (ZooRound.isOn() ? names.indexOf(event.key.toLowerCase()) % 4 : -1);
  ZooShell.onKey("keydown", (event) => wayOf(event) >= 0 && event.preventDefault());
  ZooShell.onKey(keyEvent, (event) => wayOf(event) >= 0 && move(wayOf(event)));

  return {
    titles: ["2048", "2048 Game", "Play 2048", "Twenty Forty-Eight", "2048 clone"],
    rules: "Slide the tiles to join equal numbers.",
    note: `Reach the ${goal} tile. ${NOTES[moving]}`,
    examples: [lookOf(2), { text: "+" }, lookOf(2), { text: "=" }, lookOf(4)],
    board,
    above: Zoo.oneIn("scoreless", 5) ? [] : [scoreLine],
    below: moving === "buttons" ? [ZooPad({ rows: [["↑"], [..."←↓→"]], look: () => ({}), press: (label) => move(BUTTONS.indexOf(label)) }).node] : [],
  };
};
