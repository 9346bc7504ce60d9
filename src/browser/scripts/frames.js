/* exported frameSources */

/**
 * For each frame its HTML, or the frame itself if another origin hides that. Read from here, a frame
 * that is still waiting for its page cannot hold up the driver.
 */
function frameSources() {
  /** @type {(parent: Document) => (string | Element)[]} */
  const within = (parent) =>
    Array.from(/** @type {NodeListOf<HTMLIFrameElement>} */ (parent.querySelectorAll("iframe, frame"))).flatMap((frame) => {
      const inner = frame.contentDocument;
      if (!inner) return parent === document ? [frame] : [];
      return inner.documentElement ? [inner.documentElement.outerHTML, ...within(inner)] : [];
    });
  return within(document);
}
