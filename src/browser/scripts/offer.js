/* exported offer */

/**
 * The best button with which to dismiss a dialog in this document, and the frames that may hold another.
 * @param {{
 *   buttons: Record<string, {selectors: string[], labels: string[]}>,
 *   challenge_elements: string[],
 *   challenge_phrases: string[],
 * }} rules
 * @param {boolean} documentFloats It is in a frame that floats over the page.
 */
function offer(rules, documentFloats) {
  const MAX_FRAMES = 8;
  const MAX_LABEL_LENGTH = 200;

  /** @type {(root: ParentNode) => Element[]} */
  const descendants = (root) =>
    Array.from(root.querySelectorAll("*")).flatMap((element) =>
      element.shadowRoot ? [element, ...descendants(element.shadowRoot)] : element,
    );
  /** @type {(element: Element | undefined) => Element[]} */
  const lineage = (element) =>
    element ? [element, ...lineage(element.parentElement || /** @type {ShadowRoot} */ (element.getRootNode()).host)] : [];

  const plain = (/** @type {string | null} */ text) => (text || "").toLowerCase().replace(/[\s,.!]+/g, " ").trim();
  const matches = (/** @type {Element} */ element, /** @type {string[]} */ selectors) =>
    selectors.some((selector) => element.matches(selector));
  const shows = (/** @type {Element} */ element) =>
    element.getBoundingClientRect().width > 0 && getComputedStyle(element).visibility === "visible";

  const isOnTop = (/** @type {Element} */ element) => {
    const box = element.getBoundingClientRect();
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    return element.contains(root.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2));
  };

  /** The outermost layer around an element that floats over the page, if any does. */
  const layerOf = (/** @type {Element} */ element) => {
    if (documentFloats) return document.body;
    const floats = (/** @type {Element} */ layer) => {
      const { position, zIndex } = getComputedStyle(layer);
      const isRaised = position === "absolute" && Number(zIndex) > 0;
      return position === "fixed" || position === "sticky" || isRaised || layer.matches("dialog, [role$=dialog]");
    };
    return lineage(element).filter(floats).pop();
  };

  const isInChallenge = (/** @type {Element} */ element) => {
    const layer = /** @type {HTMLElement} */ (layerOf(element) || element);
    const isSign = (/** @type {Element} */ part) => matches(part, rules.challenge_elements);
    const text = plain(layer.innerText);
    return (
      [...lineage(element), ...descendants(layer)].some(isSign) ||
      rules.challenge_phrases.some((phrase) => text.includes(plain(phrase)))
    );
  };

  const hasLabel = (/** @type {Element} */ element, /** @type {Set<string>} */ labels) => {
    const names = [element.textContent, ...["aria-label", "title", "value"].map((name) => element.getAttribute(name))];
    if (!names.some((name) => name && name.length < MAX_LABEL_LENGTH && labels.has(plain(name)))) return false;
    // An advert's "Close" may be a link to its buyer.
    const leadsAway = element.closest("a[href]:not([href^='#'], [href^='javascript:'], [href=''])");
    const isButton = element.matches("button, a, input, [role=button], [onclick]") || getComputedStyle(element).cursor === "pointer";
    return isButton && !leadsAway && layerOf(element) !== undefined;
  };

  // The driver would wait on a frame that is itself waiting for its page.
  const isBlank = (/** @type {Element} */ frame) => {
    const inner = /** @type {HTMLIFrameElement} */ (frame).contentDocument;
    return inner !== null && !inner.querySelector("body *");
  };

  const elements = descendants(document);
  const frames = elements
    .filter((element) => element.localName === "iframe" && shows(element) && !isBlank(element) && !isInChallenge(element))
    .map((frame) => ({ frame, floats: layerOf(frame) !== undefined }))
    .sort((one, other) => Number(other.floats) - Number(one.floats))
    .slice(0, MAX_FRAMES)
    .map(({ frame, floats }) => [frame, floats]);

  let isRefusalInSight = false;
  for (const kind of ["decline", "close", "options", "accept"]) {
    const { selectors, labels } = rules.buttons[kind];
    const known = new Set(labels.map(plain));
    const buttons = elements
      .filter((element) => (matches(element, selectors) || hasLabel(element, known)) && shows(element))
      .filter((element) => !isInChallenge(element) && !Reflect.get(element, "puzzlehandOpened"));
    // A long dialog may have to be scrolled to its buttons.
    const button = buttons.find((element) => {
      if (!isOnTop(element)) element.scrollIntoView({ block: "nearest" });
      return isOnTop(element);
    });
    // While a way to decline is still sliding in, wait for it.
    if (kind === "decline") isRefusalInSight = buttons.length > 0;
    if (button && (kind === "decline" || kind === "close" || !isRefusalInSight)) {
      if (kind === "options") Reflect.set(button, "puzzlehandOpened", true);
      return { button: [button, kind], frames };
    }
  }
  return { button: null, frames };
}
