/* exported scene */
/* global arrival, contentOf, cornerOf, isRoot, overlap, scrolls, styleOf */

/**
 * All that is laid out, through shadow roots and frames, as the JSON of a `Scene`. Also the frames of other sites.
 * @param {boolean} isQuick Leaves out what lies over what.
 */
function scene(isQuick) {
  const [MOST_PARTS, MOST_WORDS, LONGEST_SPLIT] = [8000, 6000, 1500];
  const PRESSABLE = "button, a[href], summary, [onclick], [role=button], input[type=button], input[type=submit], input[type=image]";
  const FIELD = "textarea, input:not([type=button], [type=submit], [type=image], [type=reset], [type=checkbox], [type=radio], [type=range], [type=hidden])";
  const EVERYWHERE = [0, 0, Infinity, Infinity];
  const { devicePixelRatio: ratio, scrollX, scrollY, innerWidth, innerHeight } = window;
  /** @typedef {{parent: number, opacity: number, clip: number[], placedClip: number[], ground: number[] | null, style: string, corner: number[]}} Around */
  /** @typedef {{rect: number[], top?: number} & Record<string, unknown>} Listed */
  /** @type {Listed[][]} */
  const [parts, words] = [[], []];
  /** @type {Map<Node, number>} */
  const numbers = new Map();
  /** @type {[Element, number][]} */
  const foreign = [];

  const onPage = (/** @type {DOMRect} */ box, /** @type {number[]} */ [x, y]) => [box.left + x, box.top + y, box.right + x, box.bottom + y];
  const hasRoom = (/** @type {number[]} */ box) => box[2] - box[0] > 1 && box[3] - box[1] > 1;
  /** Red, green, blue and how opaque. Only the last is known of a colour in another notation. */
  const channels = (/** @type {string} */ css) => {
    const [, list] = /^rgba?\((.*)\)$/.exec(css) || ["", css === "none" ? "0,0,0,0" : "NaN,NaN,NaN"];
    return [...list.split(",").map(Number), 1].slice(0, 4);
  };

  /** @param {Element} element @param {CSSStyleDeclaration} style @param {Around} around */
  function isLegible(element, style, { ground }) {
    const ink = channels(element instanceof element.ownerDocument.defaultView.SVGElement ? style.fill : style.color);
    if (ink[3] < 0.15) return style.backgroundClip === "text" || style.textShadow !== "none";
    return !ground || !ground.slice(0, 3).every((own, at) => Math.abs(own - ink[at]) < 10);
  }

  /** @param {Text} node @param {CSSStyleDeclaration} style @param {Around} around */
  function addWords(node, style, around) {
    const range = node.ownerDocument.createRange();
    for (const { 0: text, index } of node.data.matchAll(node.length > LONGEST_SPLIT ? /\S[^]*/g : /\S+/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + text.length);
      const rect = onPage(range.getBoundingClientRect(), around.corner);
      if (words.length < MOST_WORDS && hasRoom(overlap(rect, around.clip))) {
        words.push({ text: text.slice(0, LONGEST_SPLIT), part: around.parent, rect, size: parseFloat(style.fontSize) * ratio, style: around.style });
      }
    }
  }

  /** Whether pressing it would leave the site, or send a form that asks for more than a name. */
  const isOffLimits = (/** @type {Element} */ element) => {
    const { form, origin, target, type } = /** @type {HTMLButtonElement & HTMLAnchorElement} */ (element);
    if (element.matches("a[href]:not([href^='javascript:'])")) return origin !== element.ownerDocument.location.origin || target === "_blank" || element.hasAttribute("download");
    if (element.matches(":disabled")) return true;
    const asked = form && /submit|image/.test(type) ? Array.from(form.querySelectorAll(FIELD)) : [];
    return asked.some((field) => field.matches("textarea, [type=password], [type=email]")) || (asked.length > 3 && asked.length < 16);
  };

  /** @param {Element} element @param {Around} outer */
  function visit(element, outer) {
    const style = styleOf(element);
    if (style.display === "none" || parts.length >= MOST_PARTS || /^(defs|mask|clipPath|symbol|option)$/.test(element.localName)) return;
    const own = /** @type {HTMLInputElement & HTMLIFrameElement & HTMLSlotElement} */ (element);
    const [tag, rect, fill] = [element.localName, onPage(element.getBoundingClientRect(), outer.corner), channels(style.backgroundColor)];
    const isCutAway = /^rect\(0px,? 0px,? 0px/.test(style.clip) || /^inset\((50|100)%/.test(style.clipPath);
    const opacity = isCutAway ? 0 : outer.opacity * Number(style.opacity);
    const inView = [scrollX, scrollY, scrollX + innerWidth, scrollY + innerHeight];
    const clip = style.position === "fixed" ? inView : style.position === "absolute" ? outer.placedClip : outer.clip;
    const isVisible = opacity > 0.08 && style.visibility === "visible";
    const hasImage = style.backgroundImage !== "none";
    const isField = element.matches(FIELD) || (own.isContentEditable && element.hasAttribute("contenteditable"));
    const holder = /** @type {ShadowRoot & Document} */ (element.parentNode);
    const source = numbers.get(element.parentElement || holder.host || (holder.defaultView || window).frameElement);
    const mayScroll = /auto|scroll/.test(style.overflow);
    const content = isRoot(element) || tag === "iframe" || (mayScroll && scrolls(element)) ? contentOf(element).box : null;
    let place = 1;
    for (let earlier = element.previousElementSibling; earlier; earlier = earlier.previousElementSibling) place++;
    const number = parts.length;
    numbers.set(element, number);
    parts.push({
      tag,
      rect,
      place,
      source,
      parent: outer.parent,
      content: content ? content.map((edge, side) => (edge + (side % 2 ? scrollY : scrollX)) * ratio) : undefined,
      is_inside: !element.parentElement || undefined,
      is_shown: (isVisible && hasRoom(overlap(rect, clip))) || undefined,
      is_inline: (/^(inline|contents)$/.test(style.display) && tag !== "text") || undefined,
      is_fixed: style.position === "fixed" || undefined,
      is_tinted: fill[3] * opacity > 0.15 || hasImage || undefined,
      is_field: (isField && !own.readOnly && !own.disabled) || undefined,
      is_pressable: element.matches(PRESSABLE) || (style.cursor === "pointer" && (!element.parentElement || styleOf(element.parentElement).cursor !== "pointer")) || undefined,
      is_off_limits: isOffLimits(element) || undefined,
      label: ["aria-label", "title", "alt", "placeholder"].map((name) => element.getAttribute(name)).find(Boolean) || undefined,
      id: element.getAttribute("id") || undefined,
      class: element.getAttribute("class") || undefined,
    });

    const inner = isRoot(element) || tag === "body" || style.overflow === "visible" || /^(inline|contents)$/.test(style.display) ? clip : mayScroll && hasRoom(overlap(rect, clip)) ? [-Infinity, -Infinity, Infinity, Infinity] : overlap(rect, clip);
    const isPlaced = style.position !== "static" || style.transform !== "none";
    // What is placed freely, or is part of a drawing, may lie on any ground.
    const ground = hasImage ? null : fill[3] > 0.9 ? fill : fill[3] > 0 || /absolute|fixed/.test(style.position) || tag === "svg" ? null : outer.ground;
    /** @type {Around} */
    const around = { ...outer, parent: number, opacity, clip: inner, placedClip: isPlaced ? inner : outer.placedClip, ground };
    if (style.textDecorationLine !== "none" || style.opacity !== "1" || (fill[3] > 0 && rect[3] - rect[1] < 200)) {
      around.style += ` ${style.textDecorationLine} ${style.opacity} ${style.backgroundColor}`;
    }
    const lettered = () => ({ ...around, style: `${around.style} ${style.color} ${style.fill} ${style.fontWeight}` });
    const hasPrint = () => isVisible && isLegible(element, style, around);

    if (/^(input|textarea|select)$/.test(tag)) {
      const text = element.matches("[type=password], [type=checkbox], [type=radio], [type=range]") ? "" : own.value.trim();
      if (text && hasPrint() && hasRoom(overlap(rect, clip))) words.push({ text, part: number, rect: [...rect], size: parseFloat(style.fontSize) * ratio, style: lettered().style });
    } else if (tag === "iframe") {
      const root = own.contentDocument && own.contentDocument.documentElement;
      if (root && isVisible && hasRoom(rect)) visit(root, { ...around, corner: cornerOf(root).map((edge, axis) => edge + (axis ? scrollY : scrollX)) });
      else if (own.contentDocument === null && isVisible) foreign.push([element, number]);
    } else if (tag !== "canvas") {
      const children = tag === "slot" && element.getRootNode() !== element.ownerDocument ? own.assignedNodes({ flatten: true }) : Array.from((element.shadowRoot || element).childNodes);
      const isFolded = tag === "details" && !element.hasAttribute("open");
      for (const child of isFolded ? children.filter((part) => part.nodeName === "SUMMARY") : children) {
        if (child.nodeType === Node.ELEMENT_NODE) visit(/** @type {Element} */ (child), around);
        else if (child.nodeType === Node.TEXT_NODE && /\S/.test(child.nodeValue) && hasPrint()) addWords(/** @type {Text} */ (child), style, lettered());
      }
    }
  }

  /** The element that a click in the middle of a box would reach. */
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

  visit(document.documentElement, { parent: undefined, opacity: 1, clip: EVERYWHERE, placedClip: EVERYWHERE, ground: [255, 255, 255], style: "", corner: [scrollX, scrollY] });
  for (const listed of [...parts, ...words]) {
    if (!isQuick && (listed.is_shown || listed.text)) listed.top = topAt(listed.rect);
    listed.rect = listed.rect.map((edge) => Math.round(edge * ratio * 10) / 10);
  }
  /** @type {string[]} */
  let alerts = [];
  try {
    alerts = JSON.parse(window.sessionStorage.getItem("puzzlehandAlerts") || "[]");
  } catch {
    // A page may be barred from its storage.
  }
  const whole = { ...arrival(), title: document.title, window: [innerWidth * ratio, innerHeight * ratio], ratio, parts, words, alerts };
  // Drivers are slow to pass on many small objects. Half of a pair of surrogates would not be valid JSON for us.
  return [JSON.stringify(whole).replace(/\\ud[89a-f][\da-f]{2}/g, "?"), foreign];
}
