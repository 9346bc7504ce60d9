/* exported findAll, foreignFrame, lineage, styleOf */

/**
 * The elements that match the first of several selectors to match any.
 * `>>>` steps into an element's shadow root, or into a frame of the same site.
 * @param {string[]} choices
 * @returns {Element[]}
 */
function findAll(choices) {
  /** @type {(host: Element, css: string) => Element[]} */
  const inside = (host, css) => {
    const root = host.shadowRoot || /** @type {HTMLIFrameElement} */ (host).contentDocument;
    return root ? Array.from(root.querySelectorAll(css)) : [];
  };
  for (const choice of choices) {
    const [outer, ...inner] = choice.split(">>>");
    const found = inner.reduce((hosts, step) => hosts.flatMap((host) => inside(host, step)), Array.from(document.querySelectorAll(outer)));
    if (found.length > 0) return found;
  }
  return [];
}

/**
 * The frame of another site that a selector steps into, which only the driver can enter.
 * @param {string[]} choices
 * @returns {{frame: Element, outer: string, inner: string} | null}
 */
function foreignFrame(choices) {
  for (const steps of choices.map((choice) => choice.split(">>>"))) {
    for (let count = 1; count < steps.length; count++) {
      const outer = steps.slice(0, count).join(">>>");
      const [frame] = /** @type {HTMLIFrameElement[]} */ (findAll([outer]));
      if (frame && frame.contentDocument === null) return { frame, outer, inner: steps.slice(count).join(">>>") };
    }
  }
  return null;
}

/**
 * An element and all that it lies in, through shadow roots and frames.
 * @param {Element | null | undefined} element
 * @returns {Element[]}
 */
function lineage(element) {
  if (!element) return [];
  const frame = element.ownerDocument === document ? null : element.ownerDocument.defaultView.frameElement;
  const host = /** @type {ShadowRoot} */ (element.getRootNode()).host;
  return [element, ...lineage(element.assignedSlot || element.parentElement || host || frame)];
}

/** @param {Element} element */
function styleOf(element) {
  return element.ownerDocument.defaultView.getComputedStyle(element);
}
