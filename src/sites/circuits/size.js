/* exported size */
/* global findAll */

/**
 * The value of the option that names a size, or else `value` if there is such an option.
 * @param {string[]} choices
 * @param {string} name
 * @param {string} value
 */
function size(choices, name, value) {
  const sides = (/** @type {string} */ text) => (text.match(/\d+/g) || []).map(Number).slice(0, 2).sort().join();
  const options = findAll(choices).flatMap((select) => Array.from(select.querySelectorAll("option")));
  const option = options.find((own) => sides(own.text) === sides(name)) || options.find((own) => own.value === value);
  return option ? option.value : null;
}
