/* exported offerQuickCalls */

/** Runs before the page's own scripts, with the helpers in scope. They are then compiled once for each document, and not for each call. */
function offerQuickCalls() {
  const [compiled, { stringify }] = [new Map(), JSON];
  /** @this {Record<string, any>} @param {string} key @param {unknown} value */
  function plain(key, value) {
    if (this[key]?.nodeType) throw new Error("only the driver can hand an element over");
    // Old libraries give lists a `toJSON` that makes them text.
    return Array.isArray(this[key]) ? this[key] : value;
  }
  const reply = (/** @type {unknown} */ value) => stringify([value], plain);
  Object.defineProperty(window, "puzzlehandCall", {
    value(/** @type {string} */ source, /** @type {unknown[]} */ values) {
      if (!compiled.has(source)) compiled.set(source, eval(`(${source}\n)`));
      const value = compiled.get(source)(...values);
      return value instanceof Promise ? value.then(reply) : reply(value);
    },
  });
}
