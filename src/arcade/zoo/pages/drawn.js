/* exported ZooDrawn */
/* global Zoo, ZooPens, ZooTheme */

// A board that is one picture: a canvas or an SVG.
const ZooDrawn = (() => {
  const KEY_HEIGHT = 46;
  const { ink, heavy, line, panel, shaded, accent, onAccent } = ZooTheme;
  const holds = (/** @type {number[]} */ [x, y, width, height], /** @type {number[]} */ [pointX, pointY]) => pointX >= x && pointX < x + width && pointY >= y && pointY < y + height;

  /**
   * What a cell holds.
   * @param {ZooPen} pen
   * @param {ZooLook} look
   * @param {number[]} square
   */
  function face(pen, look, [x, y, size]) {
    if (look.isRaised) {
      const [left, top, right, bottom] = [x + 2, y + 2, x + size - 2, y + size - 2];
      for (const ends of [[left, bottom, right, bottom], [right, top, right, bottom]]) pen.line(ends, "rgba(0,0,0,.4)", 2);
      for (const ends of [[left, top, right, top], [left, top, left, bottom]]) pen.line(ends, "rgba(255,255,255,.75)", 2);
    }
    if (look.icon) pen.icon(look.icon, [x + size * 0.08, y + size * 0.08, size * 0.84]);
    if (look.corner) pen.text(look.corner, [x + 5, y + size * 0.18], Math.round(size * 0.23), ink, 400, true);
    if (look.text) pen.text(look.text, [x + size / 2, y + size * (look.corner === undefined ? 0.5 : 0.58)], Math.round(size * look.scale), look.ink, look.weight);
  }

  /** @param {ZooShape} shape @returns {ZooSurface} */
  function surface(shape) {
    const { lattice, size, gap, rounding, clues, clueSize, slot, keys } = shape;
    const margin = Zoo.between("margin", 4, 28) + gap;
    const pitch = size + gap;
    const [across, down] = [shape.columns * pitch - gap, shape.rows * pitch - gap];
    const depth = (/** @type {string[][]} */ lists = []) => Math.max(0, ...lists.map((list) => list.length * slot + gap + 6));
    const [clueWidth, clueHeight] = [depth(clues?.rows), depth(clues?.columns)];
    const weigh = (/** @type {string} */ label) => (label.length > 1 ? 1.7 : 1);
    const spans = (keys?.rows ?? []).map((labels) => labels.reduce((sum, label) => sum + weigh(label), 0));
    const inner = Math.max(across + clueWidth, ...spans.map((span) => span * 42), shape.markup === "canvas" ? 200 : 0);
    const [width, height] = [inner + 2 * margin, down + clueHeight + 2 * margin + (keys ? keys.rows.length * KEY_HEIGHT + 16 : 0)];
    const left = margin + Math.round((inner - across - clueWidth) / 2) + (clues?.isAfter ? 0 : clueWidth) + 0.5;
    const top = margin + (clues?.isAfter ? 0 : clueHeight) + 0.5;
    const squares = lattice.cells.map(lattice.place).map(([row, column]) => [left + column * pitch, top + row * pitch, size, size]);
    const keyAreas = (keys?.rows ?? []).flatMap((labels, row) => {
      let x = (width - spans[row] * 42) / 2;
      return labels.map((label) => {
        const area = [x + 2, margin + clueHeight + down + 18 + row * KEY_HEIGHT, weigh(label) * 42 - 4, KEY_HEIGHT - 5];
        x += weigh(label) * 42;
        return { label, area };
      });
    });
    const pen = ZooPens[shape.markup === "svg" ? "svg" : "canvas"](width, height);
    /** @type {{text: string, options: {label: string, area: number[]}[], pick: () => void}} */
    let cover = null;

    /** @param {{label: string, area: number[]}} key @param {ZooLook} look */
    function drawKey({ label, area }, look) {
      pen.box(area, look.fill ?? shaded, line, 5);
      pen.text(label, [area[0] + area[2] / 2, area[1] + area[3] / 2], label.length > 1 ? 16 : 20, look.ink ?? ink, 700);
    }

    function drawClues() {
      /**
       * How far from the board's start a number lies.
       * @param {string[]} list
       * @param {number} index
       * @param {number} length
       */
      const offset = (list, index, length) => (clues.isAfter ? length + gap + 4 + (index + 0.5) * slot : -gap - 4 - (list.length - index - 0.5) * slot);
      clues.rows.forEach((list, row) => list.forEach((text, index) => pen.text(text, [left + offset(list, index, across), top + row * pitch + size / 2], clueSize, ink, ZooTheme.weight)));
      clues.columns.forEach((list, column) => list.forEach((text, index) => pen.text(text, [left + column * pitch + size / 2, top + offset(list, index, down)], clueSize, ink, ZooTheme.weight)));
    }

    function drawBoard() {
      pen.box([left - gap, top - gap, across + 2 * gap, down + 2 * gap], shape.ground, undefined, rounding);
      shape.looks().forEach((look, cell) => {
        if (look.isHidden) return;
        pen.box(squares[cell], look.fill, shape.lines === "none" ? undefined : line, rounding);
        face(pen, look, squares[cell]);
      });
      squares.forEach(([x, y], cell) => {
        const [west, north, east, south] = [x - gap / 2, y - gap / 2, x + size + gap / 2, y + size + gap / 2];
        const sides = [[west, north, east, north], [east, north, east, south], [west, south, east, south], [west, north, west, south]];
        sides.forEach((ends, side) => shape.isHeavySide(cell, side) && pen.line(ends, heavy, 3));
      });
      if (clues) drawClues();
      keyAreas.forEach((key) => drawKey(key, keys.look(key.label)));
    }

    function drawCover() {
      const isMenu = cover.options.length > 0;
      pen.box(isMenu ? [0, 0, width, height] : [0, height / 2 - 36, width, 72], panel, line);
      pen.text(cover.text, [width / 2, isMenu ? cover.options[0].area[1] - 30 : height / 2], 24, ink, 700);
      cover.options.forEach((option) => drawKey(option, { fill: accent, ink: onAccent }));
    }

    function draw() {
      pen.repaint(() => {
        drawBoard();
        if (cover) drawCover();
      });
    }

    /** @param {MouseEvent} event */
    function pointOf({ clientX, clientY }) {
      const { x, y } = pen.node.getBoundingClientRect();
      return [clientX - x, clientY - y];
    }

    pen.node.addEventListener("click", (/** @type {MouseEvent} */ event) => {
      const hit = (cover?.options ?? keyAreas).find(({ area }) => holds(area, pointOf(event)));
      if (!hit) return;
      // The click that closes a menu is not a move.
      event.stopPropagation();
      const act = cover?.pick ?? keys.press;
      cover = null;
      act(hit.label);
      draw();
    });

    /** @type {ZooSurface["cover"]} */
    function setCover(text, labels, pick) {
      const rise = Math.min(50, (height - 50) / labels.length);
      const options = labels.map((label, index) => ({ label, area: [width / 2 - 85, (height + 50 - labels.length * rise) / 2 + index * rise, 170, rise - 8] }));
      cover = { text, options, pick };
      draw();
    }

    return {
      node: pen.node,
      draw,
      cellAt: (event) => squares.findIndex((square) => holds(square, pointOf(event))),
      cornerOf: (cell) => squares[cell],
      cover: shape.markup === "canvas" ? setCover : undefined,
    };
  }

  return { face, surface };
})();
