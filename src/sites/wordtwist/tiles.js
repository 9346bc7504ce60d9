/* exported tiles */
/* global findAll */

/**
 * The letters of the board, row by row. None if no square of letters shows.
 * @param {string[]} choices
 */
function tiles(choices) {
  const letter = (/** @type {Element} */ tile) => (/** @type {HTMLElement} */ (tile).innerText || "").trim();
  const isTile = (/** @type {Element} */ tile) => /^(qu|[a-z])$/i.test(letter(tile)) && tile.getBoundingClientRect().width > 0;
  const isBoard = (/** @type {Element[]} */ group) => [16, 25, 36].includes(group.length) && group.every(isTile);

  const named = findAll(choices);
  if (isBoard(named)) return named.map(letter);

  /** @type {Map<string, Element[]>} */
  const kinds = new Map();
  for (const leaf of Array.from(document.querySelectorAll("body *")).filter((own) => own.childElementCount === 0 && isTile(own))) {
    const kind = `${leaf.localName} ${leaf.parentElement && leaf.parentElement.localName}`;
    kinds.set(kind, [...(kinds.get(kind) || []), leaf]);
  }
  const inReadingOrder = (/** @type {Element} */ one, /** @type {Element} */ other) => {
    const [first, second] = [one, other].map((tile) => tile.getBoundingClientRect());
    return Math.abs(first.top - second.top) > first.height / 2 ? first.top - second.top : first.left - second.left;
  };
  return (Array.from(kinds.values()).find(isBoard) || []).sort(inReadingOrder).map(letter);
}
