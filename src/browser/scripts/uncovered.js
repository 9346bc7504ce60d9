/* exported uncovered */
/* global findAll */

/**
 * The middle of the first element that shows and that nothing covers, of all that any of the selectors match.
 * @param {string[]} choices
 */
function uncovered(choices) {
  for (const element of choices.flatMap((choice) => findAll([choice]))) {
    if (element.getBoundingClientRect().width === 0) continue;
    element.scrollIntoView({ block: "nearest", behavior: /** @type {ScrollBehavior} */ ("instant") });
    const box = element.getBoundingClientRect();
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2].map(Math.round);
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    if (element.contains(root.elementFromPoint(x, y))) return { x, y };
  }
  return null;
}
