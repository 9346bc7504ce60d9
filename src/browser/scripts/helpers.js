/* exported findAll, foreignFrame, lineage, styleOf */

/**
 * The elements that match the first of several selectors to match any.
 * `>>>` steps into an element's shadow root, or into a frame of the same site.
 * `:has-text(…)` at the end keeps those whose caption has these words, in any letter case.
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
    const [, css, words] = /^(.*):has-text\(['"]?(.*?)['"]?\)$/.exec(choice) || ["", choice, ""];
    const [outer, ...inner] = css.split(">>>");
    const all = inner.reduce((hosts, step) => hosts.flatMap((host) => inside(host, step)), Array.from(document.querySelectorAll(outer)));
    const caption = (/** @type {Element} */ own) => `${own.textContent} ${own.getAttribute("value") || ""} ${own.getAttribute("alt") || ""}`;
    const found = words ? all.filter((own) => caption(own).toLowerCase().includes(words.toLowerCase())) : all;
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
