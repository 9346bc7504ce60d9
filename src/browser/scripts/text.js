/* exported text */
/* global findAll */

/**
 * The lines that a person would see in some elements, and in any frames of the same site inside them.
 * @param {string[]} choices
 */
function text(choices) {
  /** @type {(element: Element | null) => string[]} */
  const lines = (element) => {
    if (!element || element.getClientRects().length === 0) return [];
    const framed = Array.from(element.querySelectorAll("iframe"), (frame) => frame.contentDocument && frame.contentDocument.body);
    return [...(/** @type {HTMLElement} */ (element).innerText || "").split("\n"), ...framed.flatMap(lines)];
  };
  return findAll(choices).flatMap(lines).map((line) => line.trim()).filter(Boolean);
}
