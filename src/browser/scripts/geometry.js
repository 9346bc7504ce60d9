/* exported boxOf, clippersOf, contentOf, cornerOf, coverAt, isRoot, overlap, portOf, reveal, scrolls */
/* global lineage, styleOf */

// A box is its left, top, right and bottom, in CSS pixels from the window's corner.

/** @param {Element} element */
const isRoot = (element) => element === element.ownerDocument.documentElement;

/** @param {Element} element */
const scrollerOf = (element) => (isRoot(element) && element.ownerDocument.scrollingElement) || element;

/** @param {number[]} box @param {number[]} other */
function overlap(box, other) {
  return box.map((edge, side) => (side < 2 ? Math.max : Math.min)(edge, other[side]));
}

/**
 * Where the window of an element's own document begins.
 * @param {Element} element
 * @returns {number[]}
 */
function cornerOf(element) {
  if (element.ownerDocument === document) return [0, 0];
  const frame = element.ownerDocument.defaultView.frameElement;
  const [[left, top], style] = [portOf(frame), styleOf(frame)];
  return [left + parseFloat(style.paddingLeft), top + parseFloat(style.paddingTop)];
}

/** @param {Element} element @param {Element | Range} part */
function boxOf(element, part = element) {
  const [{ left, top, right, bottom }, corner] = [part.getBoundingClientRect(), cornerOf(element)];
  return [left, top, right, bottom].map((edge, side) => edge + corner[side % 2]);
}

/**
 * The box through which an element's content is seen.
 * @param {Element} element
 */
function portOf(element) {
  const [left, top] = isRoot(element) ? cornerOf(element) : boxOf(element);
  const [x, y] = isRoot(element) ? [left, top] : [left + element.clientLeft, top + element.clientTop];
  return [x, y, x + scrollerOf(element).clientWidth, y + scrollerOf(element).clientHeight];
}

/**
 * Whether it has more than it shows, and lets a person scroll to that.
 * @param {Element} element
 */
function scrolls(element) {
  const { scrollWidth, scrollHeight, clientWidth, clientHeight } = scrollerOf(element);
  if (scrollWidth <= clientWidth + 1 && scrollHeight <= clientHeight + 1) return false;
  if (!isRoot(element)) return clips(element) && /auto|scroll/.test(styleOf(element).overflow);
  return [element, element.ownerDocument.body].every((part) => !part || !/^(hidden|clip)$/.test(styleOf(part).overflow));
}

/** @param {Element} element */
function clips(element) {
  const { documentElement, body } = element.ownerDocument;
  // The body's overflow is the window's, unless the root has its own.
  if (element === body && styleOf(documentElement).overflow === "visible") return false;
  const { overflow, display } = styleOf(element);
  return isRoot(element) || (overflow !== "visible" && !/^(inline|contents)$/.test(display) && element.localName !== "iframe");
}

/**
 * The elements around one that cut it off at their edges, from the inside out.
 * @param {Element} element
 */
function clippersOf(element) {
  let { position } = styleOf(element);
  return lineage(element).slice(1).filter((outer) => {
    const style = styleOf(outer);
    const escapes = position === "fixed" || (position === "absolute" && style.position === "static");
    if (escapes && style.transform === "none" && !isRoot(outer)) return false;
    position = style.position;
    return clips(outer);
  });
}

/**
 * What is pictured of an element: its box, or all that it can be scrolled to. `holder` is the element that has that.
 * @param {Element} element
 */
function contentOf(element) {
  const framed = /** @type {HTMLIFrameElement} */ (element).contentDocument;
  const holder = framed && framed.documentElement && scrolls(framed.documentElement) ? framed.documentElement : element;
  if (!isRoot(holder) && !scrolls(holder)) return { holder, box: boxOf(holder), clippers: clippersOf(holder) };
  const [[x, y], { scrollLeft, scrollTop, scrollWidth, scrollHeight }] = [portOf(holder), scrollerOf(holder)];
  const [left, top] = [x - scrollLeft, y - scrollTop];
  return { holder, box: [left, top, left + scrollWidth, top + scrollHeight], clippers: [holder, ...clippersOf(holder)] };
}

/**
 * The layer that an element floats in, unless `target` is in it too.
 * @param {Element | null} element
 * @param {Element} target
 */
function floatingLayer(element, target) {
  const floats = (/** @type {Element} */ layer) => /fixed|sticky/.test(styleOf(layer).position);
  return lineage(element).filter((layer) => floats(layer) && !lineage(target).includes(layer)).pop();
}

/**
 * Scrolls some boxes, from the inside out, until as much as fits of `wanted` shows. Returns the box that they leave clear.
 * @param {Element} target
 * @param {Element[]} clippers
 * @param {() => number[]} wanted
 */
function reveal(target, clippers, wanted) {
  /** The window's is less any bar that stays at its top or bottom. */
  const clearing = (/** @type {Element} */ clipper) => {
    const port = portOf(clipper);
    if (clipper !== document.documentElement) return port;
    const [, , width, height] = port;
    const bars = (/** @type {number} */ y) =>
      [0.15, 0.5, 0.85]
        .map((share) => floatingLayer(document.elementFromPoint(width * share, y), target))
        .flatMap((bar) => (bar ? [bar.getBoundingClientRect()] : []))
        .filter((bar) => bar.height < height / 3);
    return [0, Math.max(0, ...bars(1).map((bar) => bar.bottom)), width, Math.min(height, ...bars(height - 2).map((bar) => bar.top))];
  };
  // Twice, since scrolling can bring a bar out.
  for (let time = 0; time < 2; time++) {
    clippers.forEach((clipper, index) => {
      const [box, clear] = [clippers.slice(0, index).map(portOf).reduce(overlap, wanted()), clearing(clipper)];
      const [left, top] = [0, 1].map((axis) => {
        const [start, end] = [box[axis], box[axis + 2]];
        if (start >= clear[axis] && end <= clear[axis + 2]) return 0;
        return Math.floor(Math.min(start - clear[axis], (start + end - clear[axis] - clear[axis + 2]) / 2));
      });
      const behavior = /** @type {ScrollBehavior} */ ("instant");
      if (isRoot(clipper) || scrolls(clipper)) scrollerOf(clipper).scrollBy({ left, top, behavior });
    });
  }
  return clippers.map(clearing).reduce(overlap);
}

/**
 * What would take a click that is meant for an element, if anything else would. `beneath` is what that hides.
 * A whole page is covered only by what floats over some part of it.
 * @param {Element} element
 * @param {number} x
 * @param {number} y
 * @returns {{cover: Element, beneath: Element} | null}
 */
function coverAt(element, x, y) {
  if (element === document.documentElement) {
    const stack = document.elementsFromPoint(x, y);
    const beneath = stack.find((part) => !floatingLayer(part, element) && !part.contains(document.body));
    return beneath && floatingLayer(stack[0], element) ? { cover: stack[0], beneath } : null;
  }
  // It must be on top in its own document, and each frame around it in the next.
  const around = lineage(element).filter((outer, index, all) => index === 0 || outer.ownerDocument !== all[index - 1].ownerDocument);
  for (const beneath of around.reverse()) {
    const [left, top] = cornerOf(beneath);
    const cover = /** @type {Document | ShadowRoot} */ (beneath.getRootNode()).elementFromPoint(x - left, y - top);
    if (!lineage(cover).includes(beneath)) return { cover: cover || beneath, beneath };
  }
  return null;
}
