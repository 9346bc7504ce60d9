/* exported choose */
/* global findAll */

/**
 * Picks an option of a select, or sets a hidden field, and says whether there was one with that value.
 * @param {string[]} choices
 * @param {string} value
 */
function choose(choices, value) {
  const select = /** @type {HTMLSelectElement} */ (findAll(choices)[0]);
  select.value = value;
  select.dispatchEvent(new Event("change", { bubbles: true }));
  return select.value === value;
}
