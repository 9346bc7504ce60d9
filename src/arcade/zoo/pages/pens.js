/* exported ZooPens */
/* global ZooIcons, ZooTheme */

/**
 * @typedef {object} ZooPen
 * @property {Element} node
 * @property {(draw: () => void) => void} repaint
 * @property {(area: number[], fill: string, edge?: string, radius?: number) => void} box An area is x, y, width and height.
 * @property {(ends: number[], colour: string, width: number) => void} line
 * @property {(text: string, at: number[], size: number, colour: string, weight?: number, isLeft?: boolean) => void} text
 * @property {(name: string, square: number[]) => void} icon
 */

// The same drawing on a canvas or in an SVG.
const ZooPens = {
  /** @param {number} width @param {number} height @returns {ZooPen} */
  canvas(width, height) {
    const node = Object.assign(document.createElement("canvas"), { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) });
    node.style.cssText = `display:block;width:${width}px;height:${height}px`;
    const pen = node.getContext("2d");
    pen.scale(node.width / width, node.height / height);
    return {
      node,
      repaint(draw) {
        pen.clearRect(0, 0, width, height);
        draw();
      },
      box([x, y, across, down], fill, edge = "transparent", radius = 0) {
        const corners = [[x + across, y], [x + across, y + down], [x, y + down], [x, y]];
        Object.assign(pen, { fillStyle: fill, strokeStyle: edge, lineWidth: 1 }).beginPath();
        pen.moveTo(x + radius, y);
        corners.forEach(([cornerX, cornerY], index) => pen.arcTo(cornerX, cornerY, corners[(index + 1) % 4][0], corners[(index + 1) % 4][1], radius));
        pen.closePath();
        pen.fill();
        pen.stroke();
      },
      line([x1, y1, x2, y2], colour, lineWidth) {
        Object.assign(pen, { strokeStyle: colour, lineWidth, lineCap: "square" }).stroke(new Path2D(`M${x1} ${y1}L${x2} ${y2}`));
      },
      text(text, [x, y], size, colour, weight = 400, isLeft = false) {
        Object.assign(pen, { font: `${weight} ${size}px ${ZooTheme.font}`, fillStyle: colour, textAlign: isLeft ? "left" : "center" });
        pen.fillText(text, x, y + size * 0.35, width - 8);
      },
      icon(name, [x, y, side]) {
        pen.save();
        pen.transform(side / 100, 0, 0, side / 100, x, y);
        for (const [path, fillStyle] of ZooIcons.paths(name)) Object.assign(pen, { fillStyle }).fill(new Path2D(path));
        pen.restore();
      },
    };
  },

  /** @param {number} width @param {number} height @returns {ZooPen} */
  svg(width, height) {
    const create = (/** @type {string} */ tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
    const node = create("svg");
    node.setAttribute("viewBox", `0 0 ${width} ${height}`);
    node.style.cssText = `display:block;width:${width}px;height:${height}px`;
    const layers = new Map(["rect", "line", "path", "text"].map((tag) => [tag, { group: node.appendChild(create("g")), used: 0 }]));

    /**
     * Reuses elements, so that a square outlives a move.
     * @param {string} tag
     * @param {Record<string, string | number>} attributes
     */
    function put(tag, attributes) {
      const layer = layers.get(tag);
      const shape = layer.group.children[layer.used++] ?? layer.group.appendChild(create(tag));
      for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
      return shape;
    }

    return {
      node,
      repaint(draw) {
        layers.forEach((layer) => (layer.used = 0));
        draw();
        layers.forEach(({ group, used }) => [...group.children].slice(used).forEach((shape) => shape.remove()));
      },
      box: ([x, y, across, down], fill, stroke = "none", rx = 0) => put("rect", { x, y, width: across, height: down, fill, stroke, rx }),
      line: ([x1, y1, x2, y2], stroke, thickness) => put("line", { x1, y1, x2, y2, stroke, "stroke-width": thickness, "stroke-linecap": "square" }),
      text(text, [x, y], size, fill, weight = 400, isLeft = false) {
        put("text", { x, y: y + size * 0.35, fill, "font-size": size, "font-weight": weight, "text-anchor": isLeft ? "start" : "middle" }).textContent = text;
      },
      icon: (name, [x, y, side]) => ZooIcons.paths(name).forEach(([d, fill]) => put("path", { d, fill, transform: `translate(${x} ${y}) scale(${side / 100})` })),
    };
  },
};
