/* exported challengeSigns */
/* global lineage, styleOf, shownText */

/**
 * What a person sees of the page, and of any layer that is fixed over its middle: the text, and which selectors match.
 * @param {string[]} selectors
 */
function challengeSigns(selectors) {
  const fixedLayer = (/** @type {Element} */ element) => lineage(element).find((outer) => styleOf(outer).position === "fixed");
  // A widget that is still to load has no size. One that works unseen has none, or waits beyond the window's edge.
  const shows = (/** @type {Element} */ element) => {
    const { left, right, top, width, height } = element.getBoundingClientRect();
    const isHidden = (/** @type {Element} */ outer) => styleOf(outer).display === "none" || styleOf(outer).opacity === "0";
    const isUnseen = /size=invisible/.test(element.getAttribute("src") || "") || element.getAttribute("data-size") === "invisible";
    const hasRoom = element.localName !== "iframe" || Math.min(width, height) > 30;
    const isInside = left >= 0 && right <= window.innerWidth && top + window.scrollY >= 0;
    return hasRoom && isInside && !isUnseen && styleOf(element).visibility === "visible" && !lineage(element).some(isHidden);
  };
  const matching = (/** @type {(element: Element) => unknown} */ test) =>
    selectors.filter((css) => {
      try {
        return Array.from(document.querySelectorAll(css)).some((element) => shows(element) && test(element));
      } catch {
        return false;
      }
    });
  const middle = document.elementFromPoint(window.innerWidth / 2, window.innerHeight / 2);
  const cover = middle && fixedLayer(middle);
  const page = { title: document.title, text: document.body ? document.body.innerText : "", elements: matching(() => true) };
  return cover ? [page, { title: "", text: shownText(cover), elements: matching(fixedLayer) }] : [page];
}
