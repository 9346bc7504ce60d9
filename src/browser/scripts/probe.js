/* exported probe */

/**
 * The colours of some points of the kept canvas, in Base64, from the first frame in which they have changed.
 * @param {{place: number[], columns: number, rows: number, points: number, kept: number}} grid
 * @param {number} patience In milliseconds.
 * @returns {Promise<string | null>}
 */
function probe({ place: [left, top, right, bottom], columns, rows, points, kept }, patience) {
  const [width, height, skipped] = [columns * points, rows * points, (points - kept) / 2];
  /** @type {HTMLCanvasElement} */
  const scratch = Reflect.get(window, "puzzlehandScratch") || document.createElement("canvas");
  Reflect.set(window, "puzzlehandScratch", Object.assign(scratch, { width, height }));
  const pen = /** @type {CanvasRenderingContext2D} */ (scratch.getContext("2d", { willReadFrequently: true }));
  pen.imageSmoothingEnabled = false;

  function colours() {
    pen.drawImage(Reflect.get(window, "puzzlehandCanvas"), left, top, right - left, bottom - top, 0, 0, width, height);
    const { data } = pen.getImageData(0, 0, width, height);
    let bytes = "";
    for (let point = 0; point < columns * rows * kept * kept; point++) {
      const cell = Math.floor(point / (kept * kept));
      const x = (cell % columns) * points + skipped + (point % kept);
      const y = Math.floor(cell / columns) * points + skipped + (Math.floor(point / kept) % kept);
      const at = 4 * (y * width + x);
      bytes += String.fromCharCode(data[at], data[at + 1], data[at + 2]);
    }
    return window.btoa(bytes);
  }

  return new Promise((resolve) => {
    // A timer of its own, since a window that is hidden gets no frames.
    const timer = window.setTimeout(() => {
      window.cancelAnimationFrame(request);
      resolve(null);
    }, patience);
    let request = window.requestAnimationFrame(function look() {
      const now = colours();
      if (now === scratch.dataset.last) {
        request = window.requestAnimationFrame(look);
      } else {
        window.clearTimeout(timer);
        resolve((scratch.dataset.last = now));
      }
    });
  });
}
