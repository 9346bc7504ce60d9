/* exported guardClicks */
/* global boxOf, findAll, lineage */

/**
 * Keeps clicks from the page whenever the element that was last aimed at is not where it was then.
 * @param {string[] | null} choices Its selector, or `null` to end the guard.
 * @param {number} index
 */
function guardClicks(choices, index) {
  // Less than half of the smallest cell.
  const SLACK = 6;
  const aimed = Reflect.get(window, "puzzlehandAimed");
  if (!aimed) return;
  aimed.guard = aimed.guard || new AbortController();
  if (!choices) return aimed.guard.abort();

  const stopIfMoved = (/** @type {Event} */ event) => {
    // The page may have drawn the element anew.
    const element = aimed.element.isConnected ? aimed.element : findAll(choices)[index];
    if (element && [0, 1].every((axis) => Math.abs(boxOf(element)[axis] - aimed.box[axis]) <= SLACK)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const view of new Set(lineage(aimed.element).map((outer) => outer.ownerDocument.defaultView))) {
    for (const kind of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
      view.addEventListener(kind, stopIfMoved, { capture: true, signal: aimed.guard.signal });
    }
  }
}
