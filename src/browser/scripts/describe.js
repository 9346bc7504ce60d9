/* exported channelsOf, describe, isLegible */
/* global contentOf, isRoot, scrolls, styleOf */

/**
 * Red, green, blue and how opaque. Only the last is known of a colour in another notation.
 * @param {string} css
 */
function channelsOf(css) {
  const [, list] = /^rgba?\((.*)\)$/.exec(css) || ["", css === "none" ? "0,0,0,0" : "NaN,NaN,NaN"];
  return [...list.split(",").map(Number), 1].slice(0, 4);
}

/**
 * Whether an element's own text stands out from its ground, where that is known.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {number[] | null} ground
 */
function isLegible(element, style, ground) {
  const ink = channelsOf(element.namespaceURI.endsWith("svg") ? style.fill : style.color);
  if (ink[3] < 0.15) return style.backgroundClip === "text" || style.textShadow !== "none";
  return !ground || !ground.slice(0, 3).every((own, at) => Math.abs(own - ink[at]) < 10);
}

/**
 * The fields of a scene's `Part` that an element can tell by itself.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {number} opacity With that of all around it.
 */
function describe(element, style, opacity) {
  const PRESSABLE = "button, a[href], summary, [onclick], [role=button], input:is([type=button], [type=submit], [type=image])";
  const FIELD = "textarea, input:not([type=button], [type=submit], [type=image], [type=reset], [type=checkbox], [type=radio], [type=range], [type=hidden])";
  // A form with fewer asks for a name, and one with more is a board.
  const FIELDS_OF_A_FORM = [4, 15];
  const own = /** @type {HTMLInputElement & HTMLAnchorElement} */ (element);

  function isOffLimits() {
    if (element.matches("a[href]:not([href^='javascript:'])")) {
      return own.origin !== window.origin || own.target === "_blank" || element.hasAttribute("download");
    }
    const asked = own.form && /submit|image/.test(own.type) ? Array.from(own.form.querySelectorAll(FIELD)) : [];
    const isPersonal = asked.some((field) => field.matches("textarea, [type=password], [type=email]"));
    return element.matches(":disabled") || isPersonal || (asked.length >= FIELDS_OF_A_FORM[0] && asked.length <= FIELDS_OF_A_FORM[1]);
  }

  let place = 1;
  for (let earlier = element.previousElementSibling; earlier; earlier = earlier.previousElementSibling) place++;
  const hasContent = isRoot(element) || element.localName === "iframe" || (/auto|scroll/.test(style.overflow) && scrolls(element));
  const onPage = (/** @type {number} */ edge, /** @type {number} */ side) => (edge + (side % 2 ? window.scrollY : window.scrollX)) * window.devicePixelRatio;
  const isField = element.matches(FIELD) || (own.isContentEditable && element.hasAttribute("contenteditable"));
  const beginsPointer = style.cursor === "pointer" && (!element.parentElement || styleOf(element.parentElement).cursor !== "pointer");
  return {
    place,
    tag: element.localName,
    class: element.getAttribute("class"),
    label: ["aria-label", "title", "alt", "placeholder"].map((name) => element.getAttribute(name)).find(Boolean),
    content: hasContent ? contentOf(element).box.map(onPage) : null,
    is_inside: !element.parentElement,
    is_inline: /^(inline|contents)$/.test(style.display) && element.localName !== "text",
    is_fixed: style.position === "fixed",
    is_tinted: channelsOf(style.backgroundColor)[3] * opacity > 0.15 || style.backgroundImage !== "none",
    is_field: isField && !own.readOnly && !own.disabled,
    is_pressable: element.matches(PRESSABLE) || beginsPointer,
    is_off_limits: isOffLimits(),
  };
}
