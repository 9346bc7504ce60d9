/* exported ZooElements */
/* global Zoo, ZooCell, ZooDom, ZooTheme */

/**
 * A board with an element for each cell.
 * @param {ZooShape} shape
 * @returns {ZooSurface}
 */
const ZooElements = (shape) => {
  const { make } = ZooDom;
  const { markup, lattice, size, gap, clues, slot, rounding } = shape;
  const pitch = size + gap;
  const layout = ["inputs", "editable", "canvases"].includes(markup) ? Zoo.choose("holder", ["table", "grid"]) : markup;
  const tag = layout === "table" ? "td" : layout === "buttons" ? "button" : layout === "floats" ? "li" : "div";
  const cells = lattice.cells.map((cell) => ZooCell(shape, cell, tag, layout === "floats" ? "float:left" : ""));
  const nodes = cells.map((cell) => cell.node);
  const ground = `background:${shape.ground};border-radius:${rounding}px`;
  const grid = (/** @type {number} */ across, /** @type {Node[]} */ children, css = "") =>
    make("div", "grid", `display:grid;grid-template-columns:repeat(${across},max-content);gap:${gap}px;${css}`, ...children);

  /** @param {string[]} list @param {boolean} isColumn */
  function clue(list, isColumn) {
    const css = `display:flex;font:${ZooTheme.weight} ${shape.clueSize}px/${slot}px ${ZooTheme.font};align-items:center;text-align:center;justify-content:flex-${clues.isAfter ? "start" : "end"};
      ${isColumn ? `flex-direction:column;width:${size}px` : `height:${size}px;padding:0 6px`}`;
    if (Zoo.oneIn("clues_as_text", 2)) return make("div", "clue", `${css};white-space:pre;word-spacing:3px`, list.join(isColumn ? "\n" : " "));
    return make("div", "clue", css, ...list.map((text) => make("span", "number", `width:${slot}px`, text)));
  }

  /**
   * Puts clues on their side of what they are for.
   * @param {Node[]} own
   * @param {Node[]} others
   */
  const flank = (own, others) => (clues?.isAfter ? [...others, ...own] : [...own, ...others]);

  function table() {
    const head = (/** @type {Node | string} */ child) => make("th", "head", `padding:0;background:${ZooTheme.page};vertical-align:${clues.isAfter ? "top" : "bottom"}`, child);
    const line = (/** @type {Node[]} */ children) => make("tr", "row", "", ...children);
    const rows = lattice.rows.map((own, row) => line(flank(clues ? [head(clue(clues.rows[row], false))] : [], own.map((cell) => nodes[cell]))));
    const heads = clues ? [line(flank([head("")], clues.columns.map((list) => head(clue(list, true)))))] : [];
    return make("table", "board", `color:inherit;${ground};${gap ? `border-spacing:${gap}px` : "border-collapse:collapse"}`, make("tbody", "body", "", ...flank(heads, rows)));
  }

  /** A Sudoku, box by box, so that the order of its elements is not that of its rows. */
  function boxes() {
    const box = (/** @type {number} */ index) => Zoo.range(9).map((own) => nodes[(Math.floor(index / 3) * 3 + Math.floor(own / 3)) * 9 + (index % 3) * 3 + (own % 3)]);
    return grid(3, Zoo.range(9).map((index) => grid(3, box(index))), `gap:${gap + Zoo.choose("box_gap", [0, 3, 8])}px;padding:${gap}px;${ground}`);
  }

  function absolute() {
    const spots = lattice.cells.map(lattice.place).map(([row, column], cell) => {
      const spot = make("div", "spot", "position:absolute", nodes[cell]);
      Object.assign(spot.style, { left: `${gap + column * pitch}px`, top: `${gap + row * pitch}px` });
      return spot;
    });
    return make("div", "board", `position:relative;width:${shape.columns * pitch + gap}px;height:${shape.rows * pitch + gap}px;${ground}`, ...spots);
  }

  /** @type {Record<string, () => HTMLElement>} */
  const layouts = {
    table,
    boxes,
    absolute,
    floats: () => make("ul", "board", `display:flow-root;list-style:none;margin:0;padding:${gap}px 0 0 ${gap}px;width:${shape.columns * pitch + gap}px;${ground}`, ...nodes),
    rows: () => grid(1, lattice.rows.map((own) => make("div", "row", `display:flex;gap:${gap}px`, ...own.map((cell) => nodes[cell]))), `padding:${gap}px;${ground}`),
  };
  let node = layouts[layout]?.() ?? grid(shape.columns, nodes, `padding:${gap}px;${ground}`);
  if (clues && layout !== "table") {
    const columns = grid(shape.columns, clues.columns.map((list) => clue(list, true)), `padding:0 ${gap}px`);
    const rows = grid(1, clues.rows.map((list) => clue(list, false)), `padding:${gap}px 0`);
    node = grid(2, flank(flank([make("div", "corner", "")], [columns]), flank([rows], [node])), "gap:0");
  }

  return {
    node,
    fields: cells.map((cell) => cell.field),
    draw: () => shape.looks().forEach((look, cell) => cells[cell].show(look)),
    cellAt: (event) => nodes.findIndex((own) => event.composedPath().includes(own)),
    cornerOf(cell) {
      const [inner, outer] = [nodes[cell].getBoundingClientRect(), node.getBoundingClientRect()];
      return [inner.x - outer.x, inner.y - outer.y];
    },
  };
};
