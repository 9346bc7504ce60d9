/* exported survey */
/* global arrival, boxOf, findAll, foreignFrame, isShown, portOf, shownText, styleOf */

/**
 * What each selector matches at this moment, or else the frame of another site in which to look for it.
 * @param {[string[], "presence" | "attributes" | "markup" | "look" | "traits" | "whole"][]} wanted
 * @returns {[unknown, unknown[], {here?: object[], framed?: object}[]]}
 */
function survey(wanted) {
  const attributes = (/** @type {Element} */ element) => ({
    attributes: Object.fromEntries(Array.from(element.attributes, ({ name, value }) => [name, value])),
  });
  const markup = (/** @type {Element} */ element) => ({
    ...attributes(element),
    text: (element.textContent || "").trim(),
    html: element.outerHTML,
  });
  const presence = (/** @type {Element} */ element) => ({ is_shown: isShown(element) });
  const look = (/** @type {Element} */ element) => {
    const style = styleOf(element);
    const [red, green, blue, alpha = 1] = (/^rgba?\((.*)\)$/.exec(style.backgroundColor) || ["", "0,0,0,0"])[1].split(",").map(Number);
    return {
      ...presence(element),
      kind: `${element.parentElement ? element.parentElement.localName : ""} ${element.localName}`,
      rect: boxOf(element),
      shown_text: shownText(element),
      has_text: Boolean((element.textContent || "").trim()),
      background: alpha > 0.5 ? [red, green, blue].map(Math.round) : null,
      borders: [style.borderLeftWidth, style.borderTopWidth, style.borderRightWidth, style.borderBottomWidth].map((width) => parseFloat(width) || 0),
    };
  };
  const traits = (/** @type {Element} */ element) => {
    const outer = element.parentElement && element.parentElement.childElementCount === 1 ? [element.parentElement] : [];
    const parts = [...outer, element, ...element.querySelectorAll("*")];
    const words = (/** @type {Attr} */ { name, value }) => (value.match(/[a-z\d]+/gi) || [""]).map((word) => `${name}=${word}`);
    const own = parts.flatMap((part) => [part.localName, ...Array.from(part.attributes).flatMap(words)]);
    return { ...attributes(element), ...look(element), traits: [...own, `"${(element.textContent || "").trim()}"`] };
  };
  const whole = (/** @type {Element} */ element) => ({ ...markup(element), ...look(element) });

  const matches = wanted.map(([choices, detail]) => {
    const found = findAll(choices);
    const foreign = found.length === 0 && foreignFrame(choices);
    if (foreign) return { framed: { ...foreign, port: portOf(foreign.frame), is_shown: isShown(foreign.frame) } };
    return { here: found.map((element) => ({ presence, attributes, markup, look, traits, whole })[detail](element)) };
  });
  // Those that hush.js kept from showing.
  return [arrival(), Array.from(Reflect.get(window, "puzzlehandAlerts") || []), matches];
}
