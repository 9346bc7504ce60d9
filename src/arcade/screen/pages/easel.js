/* exported Easel */

// Drawing on a stage of 1200 by 900, whatever the canvas's size.
const Easel = (() => {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const scale = (Math.max(canvas.clientWidth, 400) * window.devicePixelRatio) / 1200;

  /** @param {HTMLCanvasElement} sheet @param {number} width @param {number} height */
  function prepare(sheet, width, height) {
    Object.assign(sheet, { width: Math.round(width * scale), height: Math.round(height * scale) });
    const pen = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d"));
    pen.scale(sheet.width / width, sheet.height / height);
    return Object.assign(pen, { lineCap: "round", lineJoin: "round", textBaseline: "middle" });
  }

  let pen = prepare(canvas, 1200, 900);

  /** @param {string} fill @param {string} [edge] */
  function paint(fill, edge, width = 4) {
    Object.assign(pen, { fillStyle: fill, strokeStyle: edge, lineWidth: width }).fill();
    if (edge) pen.stroke();
  }

  /** @param {number[]} place Left, top, width, height and the corners' radius. @param {string} fill @param {string} [edge] @param {number} [line] */
  function box([left, top, width, height, radius = 0], fill, edge, line) {
    const corners = [[left + width, top], [left + width, top + height], [left, top + height], [left, top]];
    pen.beginPath();
    pen.moveTo(left + width / 2, top);
    corners.forEach(([x, y], index) => pen.arcTo(x, y, corners[(index + 1) % 4][0], corners[(index + 1) % 4][1], radius));
    pen.closePath();
    paint(fill, edge, line);
  }

  /** @param {string | number} words @param {number[]} place Across, down and size. @param {CanvasTextAlign} align */
  function text(words, [x, y, size], colour = "#10183c", align = "center", widest = 1200) {
    Object.assign(pen, { font: `bold ${size}px "Liberation Sans", Arial, sans-serif`, fillStyle: colour, textAlign: align });
    pen.fillText(`${words}`, x, y + size * 0.06, widest);
  }

  return {
    canvas,
    box,
    text,

    /** @param {number[]} place The middle, and the radius across and down. @param {string} fill @param {string} [edge] @param {number} [line] */
    oval([x, y, across, down = across], fill, edge, line) {
      pen.beginPath();
      pen.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
      paint(fill, edge, line);
    },

    /** @param {number[][]} points @param {string} colour */
    line(points, colour, width = 4, fill = "transparent") {
      pen.beginPath();
      points.forEach(([x, y]) => pen.lineTo(x, y));
      paint(fill, colour, width);
    },

    /**
     * A picture that is drawn once, around (0, 0), and stamped often.
     * @param {number} width
     * @param {number} height
     * @param {() => void} draw
     */
    sprite(width, height, draw, angle = 0) {
      const [sheet, usual] = [document.createElement("canvas"), pen];
      pen = prepare(sheet, width, height);
      pen.translate(width / 2, height / 2);
      pen.rotate(angle);
      draw();
      pen = usual;
      return (/** @type {number} */ x, /** @type {number} */ y, across = 1, down = 1) =>
        pen.drawImage(sheet, x - (width * across) / 2, y - (height * down) / 2, width * across, height * down);
    },

    /**
     * The whole stage as a sprite, drawn from its corner.
     * @param {() => void} draw
     */
    backdrop(draw) {
      const stamp = this.sprite(1200, 900, () => (pen.translate(-600, -450), draw()));
      return () => stamp(600, 450);
    },

    /**
     * The bar of figures: each a name, its figure, and the left and right of its plate.
     * @param {[string, string | number, number, number][]} plates
     */
    bar(plates, height = 90) {
      box([0, 0, 1200, height], "#ffc83c");
      for (const [name, figure, left, right] of plates) {
        box([left, 12, right - left, height - 24, 12], "#ffee70");
        text(name, [left + 12, height / 2, height / 3], "#1c2c80", "left");
        text(figure, [right - 18, height / 2, height * 0.44], "#101010", "right", 118);
      }
    },
  };
})();
