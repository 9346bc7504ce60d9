/* exported findAll */

/**
 * The elements that match the first of several selectors to match any.
 * @param {string[]} choices
 * @returns {Element[]}
 */
function findAll(choices) {
  for (const choice of choices) {
    const found = document.querySelectorAll(choice);
    if (found.length > 0) return Array.from(found);
  }
  return [];
}
