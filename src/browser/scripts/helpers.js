/* exported findAll */

/**
 * The elements that match the first of several selectors to match any. `>>>` steps into an element's shadow root.
 * @param {string[]} choices
 * @returns {Element[]}
 */
function findAll(choices) {
  for (const choice of choices) {
    const [outer, ...inner] = choice.split(">>>");
    const found = inner.reduce(
      (hosts, step) => hosts.flatMap(({ shadowRoot }) => (shadowRoot ? Array.from(shadowRoot.querySelectorAll(step)) : [])),
      Array.from(document.querySelectorAll(outer)),
    );
    if (found.length > 0) return found;
  }
  return [];
}
