/* exported text */
/* global findAll */

/**
 * The lines that a person would see in some elements, and in any frames of the same site inside them.
 * Then come the alerts that hush.js kept from showing.
 * @param {string[]} choices
 */
function text(choices) {
  /** @type {(element: Element | null) => string[]} */
  const lines = (element) => {
    if (!element || element.getClientRects().length === 0) return [];
    const framed = Array.from(element.querySelectorAll("iframe"), (frame) => frame.contentDocument && frame.contentDocument.body);
    return [...(/** @type {HTMLElement} */ (element).innerText || "").split("\n"), ...framed.flatMap(lines)];
  };
  const alerts = Array.from(/** @type {string[]} */ (Reflect.get(window, "puzzlehandAlerts") || []));
  return [...findAll(choices).flatMap(lines), ...alerts].map((line) => line.trim()).filter(Boolean);
}
