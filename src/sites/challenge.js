/* exported challenge */

/**
 * The first sign that this page is a challenge or a ban, or null.
 * @param {string[]} elements
 * @param {string[]} phrases
 */
function challenge(elements, phrases) {
  // Such pages say little, so a phrase deep in a long page is some other text.
  const opening = `${document.title} ${document.body ? document.body.innerText.slice(0, 600) : ""}`.toLowerCase();
  const isShown = (/** @type {string} */ selector) => document.querySelector(selector) !== null;
  return elements.find(isShown) || phrases.find((phrase) => opening.includes(phrase.toLowerCase())) || null;
}
