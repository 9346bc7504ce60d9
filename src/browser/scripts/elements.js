/* exported elements */
/* global findAll */

/** @param {string[][]} selectors */
function elements(selectors) {
  const describe = (/** @type {Element} */ element) => ({
    text: (element.textContent || "").trim(),
    attributes: Object.fromEntries(Array.from(element.attributes, ({ name, value }) => [name, value])),
    html: element.outerHTML,
  });
  return selectors.map((choices) => findAll(choices).map(describe));
}
