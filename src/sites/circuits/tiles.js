/* exported tiles */
/* global findAll */

/**
 * Each tile's HTML, and its middle in the picture of the board's element.
 * @param {string[]} choices
 * @param {string[]} board
 */
function tiles(choices, board) {
  const [surface] = findAll(board);
  const corner = (surface || document.documentElement).getBoundingClientRect();
  return findAll(choices).map((tile) => {
    const box = tile.getBoundingClientRect();
    const middle = [box.left + box.width / 2 - corner.left, box.top + box.height / 2 - corner.top];
    return [tile.outerHTML, middle.map((at) => at * window.devicePixelRatio)];
  });
}
