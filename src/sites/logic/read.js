/* exported read */

/** The page's HTML and its label arrays, or null for those if it has none. */
function read() {
  // Through `window`, because Firefox runs this apart from the page's own globals.
  const arrays = Array.from("bcdefgh", (letter) => Reflect.get(window, `label${letter}_ary`)).filter(Boolean);
  const labels = arrays.map((array) => Array.from(array, (label) => (label === undefined ? "" : String(label))));
  return [document.documentElement.outerHTML, labels.length > 0 ? labels : null];
}
