/* exported uncovered */
/* global boxOf, coverAt, findAll, isShown */

/**
 * The first element that shows and that nothing covers, of all that any of the selectors match:
 * its selector, and its place among that one's matches.
 * @param {string[]} choices
 */
function uncovered(choices) {
  const isClear = (/** @type {Element} */ element) => {
    if (!isShown(element)) return false;
    element.scrollIntoView({ block: "nearest", behavior: /** @type {ScrollBehavior} */ ("instant") });
    const [left, top, right, bottom] = boxOf(element);
    return !coverAt(element, (left + right) / 2, (top + bottom) / 2);
  };
  for (const choice of choices) {
    const index = findAll([choice]).findIndex(isClear);
    if (index >= 0) return [choice, index];
  }
  return null;
}
