/* exported scrollingBoxes */
/* global findAll, isShown, scrolls */

/**
 * A selector for each of the largest boxes and frames inside an element that show only a part of what they hold.
 * @param {string[]} choices
 */
function scrollingBoxes(choices) {
  const MOST = 3;
  const size = (/** @type {Element} */ box) => box.clientWidth * box.clientHeight;
  const holdsMore = (/** @type {Element} */ box) => {
    const framed = /** @type {HTMLIFrameElement} */ (box).contentDocument;
    return scrolls((framed && framed.documentElement) || box) && isShown(box);
  };
  const boxes = findAll(choices).slice(0, 1).flatMap((outer) => Array.from(outer.querySelectorAll("*")).filter(holdsMore));
  document.querySelectorAll("[data-puzzlehand-box]").forEach((old) => old.removeAttribute("data-puzzlehand-box"));
  return boxes.sort((one, other) => size(other) - size(one)).slice(0, MOST).map((box, index) => {
    box.setAttribute("data-puzzlehand-box", `${index}`);
    return `[data-puzzlehand-box='${index}']`;
  });
}
