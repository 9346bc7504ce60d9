/* exported letterWord */

/**
 * Our own capitals, so that the reader meets a font that it was not trained on, on any machine.
 * Each is its width and the path of a pen, 100 high.
 * @type {Record<string, [number, string]>}
 */
const ALPHABET = {
  A: [84, "M0 100 L42 0 L84 100 M15 68 H69"],
  B: [56, "M0 48 H24 A24 24 0 0 0 24 0 H0 V100 H30 A26 26 0 0 0 30 48 H24"],
  C: [86, "M86 16 A50 50 0 1 0 86 84"],
  D: [74, "M0 0 H24 A50 50 0 0 1 24 100 H0 Z"],
  E: [50, "M50 0 H0 V100 H50 M0 48 H46"],
  F: [46, "M46 0 H0 V100 M0 48 H42"],
  G: [98, "M86 16 A50 50 0 1 0 98 56 H58"],
  H: [62, "M0 0 V100 M62 0 V100 M0 48 H62"],
  I: [0, "M0 0 V100"],
  J: [40, "M40 0 V76 A23 23 0 0 1 2 94"],
  K: [62, "M0 0 V100 M56 2 L8 48 L60 98"],
  L: [44, "M0 0 V100 H44"],
  M: [102, "M0 100 L15 0 L51 100 L87 0 L102 100"],
  N: [70, "M0 100 V0 L70 100 V0"],
  O: [100, "M50 0 A50 50 0 0 0 50 100 A50 50 0 0 0 50 0"],
  P: [54, "M0 100 V0 H27 A27 27 0 0 1 27 54 H0"],
  Q: [102, "M50 0 A50 50 0 0 0 50 100 A50 50 0 0 0 50 0 M64 66 L102 104"],
  R: [58, "M0 100 V0 H26 A26 26 0 0 1 26 52 H0 M22 54 L56 99"],
  S: [56, "M52 12 C40 -6 4 -4 4 24 C4 48 56 48 56 75 C56 106 12 106 2 84"],
  T: [58, "M0 0 H58 M29 0 V100"],
  U: [62, "M0 0 V69 A31 31 0 0 0 62 69 V0"],
  V: [78, "M0 0 L39 100 L78 0"],
  W: [116, "M0 0 L26 100 L58 2 L90 100 L116 0"],
  X: [68, "M2 2 L66 98 M66 2 L2 98"],
  Y: [68, "M2 2 L34 54 L66 2 M34 54 V100"],
  Z: [58, "M2 0 H58 L0 100 H56"],
  "?": [44, "M0 20 C0 -8 44 -6 44 22 C44 42 22 42 22 64 M22 99 V100"],
};

/**
 * Draws a word whose letters nearly touch, and returns its width.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} word
 * @param {number[]} place Where its left edge and its middle line meet, and its height.
 * @param {number} anchor The share of its width that is to the left of that place.
 */
function letterWord(pen, word, [x, y, height], anchor) {
  const [STROKE, GAP] = [19, 31];
  const scale = height / (100 + STROKE);
  const width = Array.from(word).reduce((sum, letter) => sum + ALPHABET[letter][0] + GAP, STROKE - GAP);
  pen.save();
  pen.transform(scale, 0, 0, scale, x + (STROKE / 2 - width * anchor) * scale, y - 50 * scale);
  Object.assign(pen, { lineWidth: STROKE, lineCap: "square", lineJoin: "round" });
  for (const letter of word) {
    pen.stroke(new Path2D(ALPHABET[letter][1]));
    pen.translate(ALPHABET[letter][0] + GAP, 0);
  }
  pen.restore();
  return width * scale;
}
