/* exported markup */

/** The document's HTML, with what each shadow root holds as its host's first children, and whether it has frames. */
function markup() {
  // Copies in a document without a window load nothing and run nothing.
  const inert = document.implementation.createHTMLDocument("");
  /** @type {(node: Node) => Node} */
  const flattened = (node) => {
    const { shadowRoot, childNodes } = /** @type {Element} */ (node);
    const copy = inert.importNode(node, false);
    const children = [...Array.from(shadowRoot ? shadowRoot.childNodes : []), ...Array.from(childNodes)];
    children.forEach((child) => copy.appendChild(flattened(child)));
    return copy;
  };
  const hasShadows = Array.from(document.querySelectorAll("*")).some((element) => element.shadowRoot);
  const root = hasShadows ? flattened(document.documentElement) : document.documentElement;
  return [/** @type {Element} */ (root).outerHTML, window.length > 0];
}
