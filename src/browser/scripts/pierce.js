/* exported pierce */
/* global findAll */

/**
 * Lets clicks through an empty layer over the target, and says whether there was one.
 * A layer with anything in it or on it asks something of the visitor, and stays.
 * @param {string[]} choices
 */
function pierce(choices) {
  const STEPS = 24;
  const [target] = findAll(choices);
  if (!target) return false;
  const at = (/** @type {DOMRect} */ box, /** @type {number} */ across, /** @type {number} */ down) =>
    /** @type {HTMLElement | null} */ (document.elementFromPoint(box.left + box.width * across, box.top + box.height * down));

  const layer = at(target.getBoundingClientRect(), 0.5, 0.5);
  if (!layer || layer.contains(target) || target.contains(layer) || !layer.matches("div, span, a, ins")) return false;
  if (layer.childElementCount > 0 || layer.shadowRoot || (layer.textContent || "").trim()) return false;

  const box = layer.getBoundingClientRect();
  const shares = Array.from({ length: STEPS }, (_, step) => (step + 0.5) / STEPS);
  const hits = shares.flatMap((across) => shares.map((down) => at(box, across, down)));
  if (hits.some((hit) => hit && hit !== layer)) return false;
  layer.style.setProperty("pointer-events", "none", "important");
  return true;
}
