/* exported aim */
/* global findAll */

/**
 * Scrolls the targets into view, and says for each where to click it or why it cannot be.
 * @param {string[][]} targets
 */
function aim(targets) {
  const elements = targets.map((choices) => findAll(choices)[0]);

  const test = (/** @type {Element | undefined} */ element) => {
    if (!element) return "missing";
    const box = element.getBoundingClientRect();
    if (box.width === 0 || box.height === 0) return { obstacle: "hidden" };
    const x = Math.round(box.left + box.width / 2);
    const y = Math.round(box.top + box.height / 2);
    const top = /** @type {Document | ShadowRoot} */ (element.getRootNode()).elementFromPoint(x, y);
    if (!top) return { obstacle: "outside the window" };
    if (element.contains(top)) return { at: { x, y } };
    const classes = Array.from(top.classList, (name) => `.${name}`).join("");
    return { obstacle: `covered by ${top.localName}${top.id ? `#${top.id}` : classes}` };
  };
  const isClear = (/** @type {ReturnType<typeof test>} */ result) => typeof result === "object" && "at" in result;

  const [first] = elements;
  if (first && !elements.map(test).every(isClear)) {
    const behavior = /** @type {ScrollBehavior} */ ("instant");
    const centreFirst = () => first.scrollIntoView({ block: "center", inline: "center", behavior });
    // The middle of the window is furthest from sticky headers and footers.
    centreFirst();
    const boxes = elements.filter(Boolean).map((element) => element.getBoundingClientRect());
    const middle = (/** @type {number[]} */ edges) => (Math.min(...edges) + Math.max(...edges)) / 2;
    window.scrollBy({
      left: middle(boxes.flatMap((box) => [box.left, box.right])) - window.innerWidth / 2,
      top: middle(boxes.flatMap((box) => [box.top, box.bottom])) - window.innerHeight / 2,
      behavior,
    });
    if (!isClear(test(first))) centreFirst();
  }
  return elements.map(test);
}
