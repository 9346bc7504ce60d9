/* global People */
// Draws the board as images, as rotated elements or on a canvas. Each answers another mouse event.
(() => {
  const TURN_MS = 120;
  const SLOW_INPUT_MS = 90;
  const SUBMIT_DELAY_MS = 300;
  /** Across and down, for the bits of a tile from the lowest. */
  const STEPS = [[1, 0], [0, -1], [-1, 0], [0, 1]];
  /** @type {Record<number, string>} */
  const SHAPES = { 2: "bulb", 3: "corner", 10: "straight", 11: "tee", 15: "cross" };

  const holder = /** @type {HTMLElement} */ (document.querySelector(".circuit"));
  const form = /** @type {HTMLFormElement} */ (document.querySelector(".answer"));
  const { board = "", drawing = "", tile: pixels, cell: cellClass = "", quirks = "" } = holder.dataset;
  const [size, digits] = board.split(":");
  const [width, height] = size.split("x").map(Number);
  const side = Number(pixels);
  const tiles = Array.from(digits, (digit) => parseInt(digit, 16));
  const battery = Math.floor(height / 2) * width + Math.floor(width / 2);
  const turned = (/** @type {number} */ wires, /** @type {number} */ turns) => ((wires | (wires << 4)) >> (turns & 3)) & 15;

  function powered() {
    const reached = new Set([battery]);
    for (const at of reached) {
      STEPS.forEach(([across, down], bit) => {
        const [x, y] = [(at % width) + across, Math.floor(at / width) + down];
        const meets = x >= 0 && x < width && tiles[y * width + x] & (1 << ((bit + 2) % 4));
        if (tiles[at] & (1 << bit) && meets) reached.add(y * width + x);
      });
    }
    return reached;
  }

  /** @param {string} event @param {(at: number) => void} click */
  function cells(event, click) {
    holder.style.grid = `repeat(${height}, ${side}px) / repeat(${width}, ${side}px)`;
    return tiles.map((_, at) => {
      const id = `X${(at % width) + 1}Y${Math.floor(at / width) + 1}`;
      const cell = Object.assign(document.createElement("div"), { className: cellClass, id });
      cell.addEventListener(event, () => click(at));
      return holder.appendChild(cell);
    });
  }

  /**
   * Each sets its board up, and returns how to show a tile.
   * @type {Record<string, () => (at: number, state: string) => void>}
   */
  const drawings = {
    images() {
      const images = cells("mouseup", turn).map((cell) => cell.appendChild(Object.assign(new Image(), { alt: "" })));
      return (at, state) => images[at].setAttribute("src", `tiles/${tiles[at].toString(16)}-${state}.svg`);
    },
    // A tile ignores clicks while it turns.
    rotated() {
      const busyUntil = tiles.map(() => 0);
      const click = (/** @type {number} */ at) => {
        if (performance.now() < busyUntil[at]) return;
        busyUntil[at] = performance.now() + TURN_MS;
        turn(at);
      };
      const pieces = cells("click", click).map((cell, at) => {
        const turns = [0, 1, 2, 3].find((own) => SHAPES[turned(tiles[at], -own)]) || 0;
        const upright = turned(tiles[at], -turns);
        const element = Object.assign(document.createElement("span"), { className: `piece ${SHAPES[upright]}` });
        return { upright, turns, element: cell.appendChild(element) };
      });
      return (at, state) => {
        const piece = pieces[at];
        while (turned(piece.upright, piece.turns) !== tiles[at]) piece.turns += direction;
        piece.element.style.cssText = `transform: rotate(${piece.turns * 90}deg); background: url(tiles/${piece.upright.toString(16)}-${state}.svg)`;
      };
    },
    canvas() {
      const ratio = window.devicePixelRatio;
      const canvas = Object.assign(document.createElement("canvas"), { width: width * side * ratio, height: height * side * ratio });
      canvas.style.width = `${width * side}px`;
      const pen = /** @type {CanvasRenderingContext2D} */ (holder.appendChild(canvas).getContext("2d"));
      const tileAt = (/** @type {MouseEvent} */ event) => Math.floor(event.offsetY / side) * width + Math.floor(event.offsetX / side);
      let hovered = -1;
      canvas.addEventListener("mousedown", (event) => turn(tileAt(event)));
      canvas.addEventListener("mousemove", (event) => {
        [shown[hovered], hovered] = ["", tileAt(event)];
        shown[hovered] = "";
        refresh();
      });
      /** @param {string} fill @param {number} radius */
      const disc = (fill, radius) => {
        pen.fillStyle = fill;
        pen.fill(new Path2D(`M${radius} 0 A${radius} ${radius} 0 1 1 ${radius} -0.1`));
      };
      return (at, state) => {
        const scale = (side * ratio) / 100;
        pen.setTransform(scale, 0, 0, scale, ((at % width) + 0.5) * side * ratio, (Math.floor(at / width) + 0.5) * side * ratio);
        pen.fillStyle = "#555";
        pen.fillRect(-50, -50, 100, 100);
        pen.fillStyle = at === hovered ? "#ffa500" : "#fff";
        pen.fillRect(-49, -49, 98, 98);
        const arms = STEPS.filter((_, bit) => tiles[at] & (1 << bit));
        const wires = new Path2D(arms.map(([across, down]) => `M${-across * 4} ${-down * 4} L${across * 50} ${down * 50}`).join(" "));
        Object.assign(pen, { strokeStyle: "#000", lineWidth: 12 }).stroke(wires);
        if (state !== "off") Object.assign(pen, { strokeStyle: "#f08a24", lineWidth: 7 }).stroke(wires);
        if (state !== "battery" && arms.length > 1) return;
        disc(state === "battery" ? "#10c818" : "#8a8770", 32);
        disc(state === "off" ? "#ecead0" : "#ffd12e", state === "battery" ? 20 : 30);
      };
    },
  };

  const turn = People.kept(turnTile);
  const direction = quirks.includes("anticlockwise") ? -1 : 1;
  const shown = tiles.map(() => "");
  const show = drawings[drawing]();
  let lastTurn = -Infinity;
  let isOver = false;

  function refresh() {
    const live = powered();
    tiles.forEach((wires, at) => {
      const state = at === battery ? "battery" : live.has(at) ? "on" : "off";
      if (shown[at] !== `${wires}${state}`) show(at, state);
      shown[at] = `${wires}${state}`;
    });
    /** @type {HTMLInputElement} */ (form.elements.namedItem("ans")).value = `${size}:${tiles.map((wires) => wires.toString(16)).join("")}`;
    if (live.size === tiles.length && !form.querySelector("button") && !isOver) {
      isOver = true;
      setTimeout(() => People.submit(form), SUBMIT_DELAY_MS);
    }
  }

  /** @param {number} at */
  function turnTile(at) {
    if (isOver || (quirks.includes("slow-input") && performance.now() - lastTurn < SLOW_INPUT_MS)) return;
    lastTurn = performance.now();
    tiles[at] = turned(tiles[at], direction);
    refresh();
  }

  refresh();
  People.fit(holder);
  People.begin("Press a tile to turn it. Join every bulb to the battery in the middle, with no loop and no loose end.");
})();
