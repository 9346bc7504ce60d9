/* exported offer */
/* global findAll, lineage */

/**
 * The best button with which to dismiss a dialog in this document, and the frames that may hold another.
 * @param {{
 *   buttons: Record<string, {selectors: string[], labels: string[]}> & {consent_words: string[]},
 *   challenge_elements: string[],
 *   challenge_phrases: string[],
 * }} rules
 * @param {{target: string[], kinds: string[], approach: number}} search
 * @param {{floats: boolean, obstructs: boolean} | null} place Of this document's frame, if it is in one.
 */
function offer(rules, search, place) {
  const MAX_FRAMES = 8;
  const MAX_LABEL_LENGTH = 200;

  /** @type {(root: ParentNode) => Element[]} */
  const descendants = (root) =>
    Array.from(root.querySelectorAll("*")).flatMap((element) =>
      element.shadowRoot ? [element, ...descendants(element.shadowRoot)] : element,
    );

  /** @type {Set<string>} */
  const invalid = new Set();
  const matches = (/** @type {Element} */ element, /** @type {string[]} */ selectors) =>
    selectors.some((selector) => {
      try {
        return !invalid.has(selector) && element.matches(selector);
      } catch {
        invalid.add(selector);
        return false;
      }
    });
  const plain = (/** @type {string | null} */ text) => (text || "").toLowerCase().replace(/[\s,.!]+/g, " ").trim();
  const says = (/** @type {Element} */ layer, /** @type {string[]} */ phrases) =>
    phrases.some((phrase) => plain(/** @type {HTMLElement} */ (layer).innerText).includes(plain(phrase)));
  const shows = (/** @type {Element} */ element) =>
    element.getBoundingClientRect().width > 0 && getComputedStyle(element).visibility === "visible";

  /** What would take a click on an element's middle, and all that lies beneath. */
  const stackAt = (/** @type {Element} */ element, /** @type {DocumentOrShadowRoot} */ root = document) => {
    const box = element.getBoundingClientRect();
    return root.elementsFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  };
  const isOnTop = (/** @type {Element} */ element) =>
    element.contains(stackAt(element, /** @type {Document | ShadowRoot} */ (element.getRootNode()))[0] || null);

  /** The outermost layer around an element that floats over the page, if any does. */
  const layerOf = (/** @type {Element} */ element) => {
    if (place && place.floats) return document.body;
    const floats = (/** @type {Element} */ layer) => {
      const { position, zIndex } = getComputedStyle(layer);
      const isRaised = position === "absolute" && Number(zIndex) > 0;
      return position === "fixed" || position === "sticky" || isRaised || layer.matches("dialog, [role$=dialog]");
    };
    return lineage(element).filter(floats).pop();
  };

  const [target] = place ? [] : findAll(search.target);
  const cover = target && shows(target) && !isOnTop(target) ? stackAt(target)[0] : undefined;
  /** It is part of what covers the target, or lies on that as a dialog does on its backdrop. */
  const obstructs = (/** @type {Element} */ element) => {
    if (place || !cover) return Boolean(place && place.obstructs);
    return lineage(element).includes(layerOf(cover) || cover) || stackAt(element).includes(cover);
  };

  const isInChallenge = (/** @type {Element} */ element) => {
    const layer = layerOf(element) || element;
    const isSign = (/** @type {Element} */ part) => matches(part, rules.challenge_elements);
    return [...lineage(element), ...descendants(layer)].some(isSign) || says(layer, rules.challenge_phrases);
  };

  /** An advert's "Close" may be a link to its buyer, or just a word on something that is. */
  const isButton = (/** @type {Element} */ element) => {
    const isPointed = (/** @type {Element | null} */ part) => part !== null && getComputedStyle(part).cursor === "pointer";
    if (element.closest("a[href]:not([href^='#'], [href^='javascript:'], [href=''])")) return false;
    return element.matches("button, a, input, [role=button], [onclick]") || (isPointed(element) && !isPointed(element.parentElement));
  };

  const hasLabel = (/** @type {Element} */ element, /** @type {Set<string>} */ labels, /** @type {string} */ kind) => {
    const names = [element.textContent, ...["aria-label", "title", "value"].map((name) => element.getAttribute(name))];
    if (!names.some((name) => name && name.length < MAX_LABEL_LENGTH && labels.has(plain(name)))) return false;
    const layer = layerOf(element);
    if (!layer || !isButton(element)) return false;
    if (kind === "close") return obstructs(element);
    return says(layer, rules.buttons.consent_words) || (kind === "decline" && obstructs(element));
  };

  // The driver would wait on a frame that is itself waiting for its page.
  const isBlank = (/** @type {Element} */ frame) => {
    const inner = /** @type {HTMLIFrameElement} */ (frame).contentDocument;
    return inner !== null && !inner.querySelector("body *");
  };

  const elements = descendants(document);
  const frames = elements
    .filter((element) => element.localName === "iframe" && shows(element) && !isBlank(element) && !isInChallenge(element))
    .map((frame) => ({ frame, place: { floats: layerOf(frame) !== undefined, obstructs: obstructs(frame) } }))
    .sort((one, other) => Number(other.place.obstructs) - Number(one.place.obstructs))
    .slice(0, MAX_FRAMES);

  const best = () => {
    let isRefusalInSight = false;
    for (const kind of search.kinds) {
      const { selectors, labels } = rules.buttons[kind];
      const known = new Set(labels.map(plain));
      const buttons = elements
        .filter((element) => (matches(element, selectors) || hasLabel(element, known, kind)) && shows(element))
        .filter((element) => !isInChallenge(element));
      // While a way to decline is still sliding in, wait for it.
      if (kind === "decline") isRefusalInSight = buttons.length > 0;
      if (isRefusalInSight && kind !== "decline" && kind !== "close") break;
      const button = buttons.find((element) => {
        if (Reflect.get(element, "puzzlehandPressedIn") === search.approach) return false;
        // A long dialog may have to be scrolled to its buttons.
        if (!isOnTop(element)) element.scrollIntoView({ block: "nearest" });
        return isOnTop(element);
      });
      if (button) return [button, kind];
    }
    return null;
  };
  return { button: best(), frames, invalid: Array.from(invalid) };
}
