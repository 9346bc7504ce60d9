/* exported findCanvas */
/* global findAll */

/**
 * Looks for the largest canvas or frame in an element, or in the document. Returns a frame, to be looked in next.
 * Otherwise it says whether there is a canvas whose pixels may be read, and keeps that.
 * @param {string[] | null} choices
 */
function findCanvas(choices) {
  const [root] = choices ? findAll(choices) : [document.documentElement];
  if (!root) return false;
  const size = (/** @type {Element} */ element) => element.clientWidth * element.clientHeight;
  const all = [root, ...Array.from(root.querySelectorAll("*"))].filter((element) => element.matches("canvas, iframe"));
  const [largest] = all.sort((one, other) => size(other) - size(one));
  if (!largest || largest.localName === "iframe") return largest || false;
  try {
    const scratch = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
    scratch.drawImage(/** @type {HTMLCanvasElement} */ (largest), 0, 0, 1, 1);
    // This fails if the canvas has shown a picture from another site.
    scratch.getImageData(0, 0, 1, 1);
  } catch (refusal) {
    return false;
  }
  return Reflect.set(window, "puzzlehandCanvas", largest);
}
