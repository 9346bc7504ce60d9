/* exported scene */
/* global arrival, channelsOf, cornerOf, describe, isLegible, isRoot, overlap, styleOf */

/**
 * @typedef {object} Around What an element hands down to those in it.
 * @property {number} [parent] Its place among the parts.
 * @property {number} opacity
 * @property {number[]} clip The box outside which nothing shows.
 * @property {number[]} placedClip The same for what is placed absolutely.
 * @property {number[] | null} ground The colour behind text, if that is sure.
 * @property {string} style
 * @property {number[]} corner Of its document's window, on the page.
 */

/**
 * All that is laid out, through shadow roots and frames, as the JSON of a `Scene`. Also the frames of other sites.
 * @param {boolean} isQuick Leaves out what lies over what.
 */
function scene(isQuick) {
  const [MOST_PARTS, MOST_WORDS, LONGEST_TEXT, TALLEST_LABEL] = [8000, 6000, 1500, 200];
  const [PAGE, ANYWHERE] = [[0, 0, Infinity, Infinity], [-Infinity, -Infinity, Infinity, Infinity]];
  const { devicePixelRatio: ratio, scrollX, scrollY, innerWidth, innerHeight } = window;
  const inView = [scrollX, scrollY, scrollX + innerWidth, scrollY + innerHeight];
  /** @type {({rect: number[], top?: number} & Record<string, unknown>)[][]} */
  const [parts, words] = [[], []];
  /** @type {Map<Node, number>} */
  const numbers = new Map();
  /** @type {[Element, number][]} */
  const foreign = [];

  /** @param {DOMRect} box @param {number[]} corner */
  const onPage = ({ left, top, right, bottom }, [x, y]) => [left + x, top + y, right + x, bottom + y];
  const hasRoom = (/** @type {number[]} */ box) => box[2] - box[0] > 1 && box[3] - box[1] > 1;

  /** @param {string} text @param {number[]} rect @param {CSSStyleDeclaration} style @param {Around} around */
  function addWord(text, rect, style, around) {
    if (words.length >= MOST_WORDS || !hasRoom(overlap(rect, around.clip))) return;
    const look = `${around.style} ${style.color} ${style.fill} ${style.fontWeight}`;
    words.push({ text: text.slice(0, LONGEST_TEXT), part: around.parent, rect, size: parseFloat(style.fontSize) * ratio, style: look });
  }

  /** @param {Text} node @param {CSSStyleDeclaration} style @param {Around} around */
  function addWords(node, style, around) {
    const range = node.ownerDocument.createRange();
    for (const { 0: text, index } of node.data.matchAll(node.length > LONGEST_TEXT ? /\S[^]*/g : /\S+/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + text.length);
      addWord(text, onPage(range.getBoundingClientRect(), around.corner), style, around);
    }
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style @param {number[]} rect @param {Around} own */
  function handDown(element, style, rect, own) {
    const fill = channelsOf(style.backgroundColor);
    const cuts = !isRoot(element) && element.localName !== "body" && style.overflow !== "visible" && !/^(inline|contents)$/.test(style.display);
    const scrolls = (/auto|scroll/.test(style.overflow) || element.localName === "iframe") && hasRoom(overlap(rect, own.clip));
    const clip = cuts ? (scrolls ? ANYWHERE : overlap(rect, own.clip)) : own.clip;
    // What is placed freely, or is part of a drawing, may lie on any ground.
    const isAdrift = fill[3] > 0 || /absolute|fixed/.test(style.position) || element.localName === "svg";
    const ground = style.backgroundImage !== "none" ? null : fill[3] > 0.9 ? fill : isAdrift ? null : own.ground;
    const isStyled = style.textDecorationLine !== "none" || style.opacity !== "1" || (fill[3] > 0 && rect[3] - rect[1] < TALLEST_LABEL);
    return {
      ...own,
      clip,
      ground,
      placedClip: style.position !== "static" || style.transform !== "none" ? clip : own.placedClip,
      style: isStyled ? `${own.style} ${style.textDecorationLine} ${style.opacity} ${style.backgroundColor}` : own.style,
    };
  }

  /** @param {Element} element */
  function childrenOf(element) {
    const isSlot = element.localName === "slot" && element.getRootNode() !== element.ownerDocument;
    if (isSlot) return /** @type {HTMLSlotElement} */ (element).assignedNodes({ flatten: true });
    const children = element.localName === "canvas" ? [] : Array.from((element.shadowRoot || element).childNodes);
    return element.matches("details:not([open])") ? children.filter((child) => child.nodeName === "SUMMARY") : children;
  }

  /** @param {Element} element @param {Around} outer */
  function visit(element, outer) {
    const style = styleOf(element);
    if (style.display === "none" || parts.length >= MOST_PARTS || /^(defs|mask|clipPath|symbol|option)$/.test(element.localName)) return;
    const rect = onPage(element.getBoundingClientRect(), outer.corner);
    const isCutAway = /^rect\(0px,? 0px,? 0px/.test(style.clip) || /^inset\((50|100)%/.test(style.clipPath);
    const opacity = isCutAway ? 0 : outer.opacity * Number(style.opacity);
    const clip = { fixed: inView, absolute: outer.placedClip }[style.position] || outer.clip;
    const isVisible = opacity > 0.08 && style.visibility === "visible";
    const root = /** @type {ShadowRoot & Document} */ (element.parentNode);
    const source = numbers.get(element.parentElement || root.host || (root.defaultView || window).frameElement);
    const isShown = isVisible && hasRoom(overlap(rect, clip));
    numbers.set(element, parts.length);
    parts.push({ ...describe(element, style, opacity), rect, source, parent: outer.parent, is_shown: isShown });

    const around = handDown(element, style, rect, { ...outer, parent: parts.length - 1, opacity, clip });
    const hasPrint = () => isVisible && isLegible(element, style, around.ground);
    const { value, contentDocument: framed } = /** @type {HTMLInputElement & HTMLIFrameElement} */ (element);
    if (/^(input|textarea|select)$/.test(element.localName)) {
      const hasText = value.trim() && !element.matches("[type=password], [type=checkbox], [type=radio], [type=range]");
      if (hasText && isShown && hasPrint()) addWord(value.trim(), rect, style, around);
    } else if (element.localName !== "iframe") {
      for (const child of childrenOf(element)) {
        if (child.nodeType === Node.ELEMENT_NODE) visit(/** @type {Element} */ (child), around);
        else if (child.nodeType === Node.TEXT_NODE && /\S/.test(child.nodeValue) && hasPrint()) addWords(/** @type {Text} */ (child), style, around);
      }
    } else if (isShown && framed && framed.documentElement) {
      visit(framed.documentElement, { ...around, corner: cornerOf(framed.documentElement).map((edge, axis) => edge + inView[axis]) });
    } else if (isShown && framed === null) foreign.push([element, around.parent]);
  }

  /** The part that a click in the middle of a box would reach. */
  function topAt(/** @type {number[]} */ rect) {
    const [x, y] = [(rect[0] + rect[2]) / 2 - scrollX, (rect[1] + rect[3]) / 2 - scrollY];
    let top = document.elementFromPoint(x, y);
    while (top) {
      const framed = /** @type {HTMLIFrameElement} */ (top).contentDocument;
      const root = top.shadowRoot || (framed && framed.documentElement ? framed : null);
      const [left, up] = root ? cornerOf(framed ? framed.documentElement : top) : [];
      const inner = root && root.elementFromPoint(x - left, y - up);
      if (!inner || inner === top) break;
      top = inner;
    }
    return numbers.get(top);
  }

  visit(document.documentElement, { opacity: 1, clip: PAGE, placedClip: PAGE, ground: [255, 255, 255], style: "", corner: [scrollX, scrollY] });
  for (const listed of [...parts, ...words]) {
    if (!isQuick && (listed.is_shown || listed.text)) listed.top = topAt(listed.rect);
    listed.rect = listed.rect.map((edge) => Math.round(edge * ratio * 10) / 10);
  }
  const alerts = Reflect.get(window, "puzzlehandHeard")();
  const whole = { ...arrival(), title: document.title, window: [innerWidth * ratio, innerHeight * ratio], ratio, parts, words, alerts };
  // As one text, since drivers are slow to pass on many small objects. Half of a pair of surrogates is not valid there.
  const json = JSON.stringify(whole, (_, own) => (own === false || own === null ? undefined : own));
  return [json.replace(/\\ud[89a-f][\da-f]{2}/g, "?"), foreign];
}
