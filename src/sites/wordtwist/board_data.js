/* exported boardData */
/* global findAll */

/**
 * The board's id, and the keys of its word list. The address that the page itself used is tried first.
 * @param {string[]} field
 * @param {string[]} addresses
 * @returns {[string, string[] | null]}
 */
function boardData(field, addresses) {
  const [input] = /** @type {HTMLInputElement[]} */ (findAll(field));
  const id = (input && input.value) || new URLSearchParams(window.location.search).get("u") || "";
  const used = performance.getEntriesByType("resource").map((request) => request.name).filter((url) => /boarddata/.test(url));
  const candidates = addresses.map((address) => address.replace("{id}", encodeURIComponent(id)));
  for (const address of addresses.length > 0 ? [...used.slice(0, 1), ...candidates] : []) {
    const request = new XMLHttpRequest();
    try {
      request.open("GET", address, false);
      request.send();
      return [id, Object.keys(JSON.parse(request.responseText).wordList)];
    } catch {
      // A site that turns us away is not asked again.
      if (request.status !== 404 && request.status !== 200) break;
    }
  }
  return [id, null];
}
