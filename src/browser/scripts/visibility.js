/* exported isShown, shownText */
/* global boxOf, clippersOf, lineage, overlap, portOf, styleOf */

/**
 * Whether a person could see a box of an element, after scrolling if need be. It may still be covered.
 * @param {Element} element
 * @param {number[]} box
 * @param {Element[]} clippers
 */
function showsBox(element, box, clippers) {
  const isSpeck = (/** @type {number[]} */ [left, top, right, bottom]) => right - left <= 1 || bottom - top <= 1;
  const opacityOf = (/** @type {Element} */ layer) => {
    const { opacity, filter, clip, clipPath } = styleOf(layer);
    const isCutAway = /^rect\(0px,? 0px,? 0px/.test(clip) || /^(inset\((50|100)%\)|circle\(0(px|%)?[ )])/.test(clipPath);
    return isCutAway ? 0 : Number(opacity) * Number((/opacity\(([\d.]+)\)/.exec(filter) || ["", "1"])[1]);
  };
  const isRendered = Reflect.get(element, "checkVisibility") || (() => true);
  const layers = lineage(element);
  const isHidden = (/** @type {Element} */ layer) => styleOf(layer).visibility !== "visible";
  if (isSpeck(box) || isHidden(element) || !isRendered.call(element)) return false;
  if (layers.some((layer) => layer.localName === "iframe" && isHidden(layer))) return false;
  if (layers.map(opacityOf).reduce((product, own) => product * own) < 0.5) return false;

  const isFixed = layers.some((layer) => styleOf(layer).position === "fixed");
  for (const clipper of clippers) {
    const [port, isWindow] = [portOf(clipper), clipper === clipper.ownerDocument.documentElement];
    const scroller = (isWindow && clipper.ownerDocument.scrollingElement) || clipper;
    const [left, top] = [port[0] - scroller.scrollLeft, port[1] - scroller.scrollTop];
    const mayScroll = isWindow ? !isFixed : /auto|scroll/.test(styleOf(clipper).overflow);
    const reach = mayScroll ? [left, top, left + scroller.scrollWidth, top + scroller.scrollHeight] : port;
    if (isSpeck(port) || isSpeck(overlap(box, reach))) return false;
    box = mayScroll ? port : overlap(box, port);
  }
  return true;
}

/**
 * Laid out, opaque and not hidden. An element of no size shows if something in it does.
 * @param {Element} element
 * @returns {boolean}
 */
function isShown(element) {
  if (styleOf(element).display === "none") return false;
  const box = boxOf(element);
  const hasNoSize = box[0] === box[2] || box[1] === box[3];
  return hasNoSize ? Array.from(element.children).some(isShown) : showsBox(element, box, clippersOf(element));
}

/**
 * The text that a person could read in an element, with its shadow roots and frames of the same site, line by line.
 * @param {Element} element
 */
function shownText(element) {
  /** @type {(node: Node, parent: Element) => string} */
  const textOf = (node, parent) => {
    if (node.nodeType === Node.TEXT_NODE) {
      const words = (node.textContent || "").replace(/\s+/g, " ");
      if (words === " " || words === "") return words;
      const range = node.ownerDocument.createRange();
      range.selectNode(node);
      const holder = lineage(parent).find((outer) => styleOf(outer).display !== "contents") || parent;
      const { color, backgroundClip, overflow } = styleOf(holder);
      const isClear = /^rgba\(.*, 0\)$/.test(color) && backgroundClip !== "text";
      const clippers = [...(overflow === "visible" || holder.clientWidth === 0 ? [] : [holder]), ...clippersOf(holder)];
      return !isClear && showsBox(holder, boxOf(holder, range), clippers) ? words : "";
    }
    const own = /** @type {HTMLIFrameElement & HTMLInputElement & HTMLSlotElement} */ (node);
    if (node.nodeType !== Node.ELEMENT_NODE || styleOf(own).display === "none") return "";
    if (own.localName === "input") return isShown(own) ? own.value : "";
    const framed = own.contentDocument ? [own.contentDocument.body].filter(Boolean) : null;
    const slotted = own.localName === "slot" ? own.assignedNodes({ flatten: true }) : null;
    const children = framed || slotted || Array.from((own.shadowRoot || own).childNodes);
    const text = children.map((child) => textOf(child, own)).join("");
    return /^(inline|contents)/.test(styleOf(own).display) && own.localName !== "br" ? text : `\n${text}\n`;
  };
  return textOf(element, element).split("\n").map((line) => line.trim()).filter(Boolean).join("\n");
}
