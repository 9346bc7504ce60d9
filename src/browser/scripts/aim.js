/* exported aim */
/* global boxOf, clippersOf, contentOf, coverAt, findAll, foreignFrame, overlap, portOf, reveal */

/**
 * Scrolls as many targets into view as fit, and says for each where to click it or why it cannot be.
 * @param {{selector: string[], index: number, spot: number[] | null}[]} targets A spot is in the element's picture.
 * @param {number} together So many of the first must be in view at once, as the ends of a drag.
 */
function aim(targets, together) {
  const MARGIN = 8;
  /** @type {Map<string, Element[]>} */
  const found = new Map();
  const elements = targets.map(({ selector, index }) => {
    if (!found.has(`${selector}`)) found.set(`${selector}`, findAll(selector));
    return found.get(`${selector}`)[index];
  });
  const foreign = !elements[0] && foreignFrame(targets[0].selector);
  if (foreign) return [{ framed: { ...foreign, inset: [foreign.frame.clientLeft, foreign.frame.clientTop] } }];

  // A drag that begins on selected text would carry that off, and the page would not see it.
  if (together > 1 && elements[0]) elements[0].ownerDocument.getSelection().removeAllRanges();

  const place = (/** @type {number} */ at) => {
    const [element, { spot }] = [elements[at], targets[at]];
    if (!spot) {
      const box = boxOf(element);
      return { holder: element, box, clippers: clippersOf(element), point: [0, 1].map((axis) => (box[axis] + box[axis + 2]) / 2) };
    }
    const content = contentOf(element);
    return { ...content, point: spot.map((length, axis) => content.box[axis] + length / window.devicePixelRatio) };
  };

  const test = (/** @type {number} */ at) => {
    if (!elements[at]) return "missing";
    const { holder, box, clippers, point } = place(at);
    if (box[0] === box[2] || box[1] === box[3]) return { obstacle: "hidden" };
    const [[x, y], [left, top, right, bottom]] = [point.map(Math.round), clippers.map(portOf).reduce(overlap)];
    if (x < left || x >= right || y < top || y >= bottom) return { obstacle: "out_of_view" };
    const covered = coverAt(holder, x, y);
    if (!covered) return { at: { x, y } };
    if (at === 0) covered.beneath.setAttribute("data-puzzlehand-covered", "");
    const classes = Array.from(covered.cover.classList, (name) => `.${name}`).join("");
    return { obstacle: { covered_by: `${covered.cover.localName}${covered.cover.id ? `#${covered.cover.id}` : classes}` } };
  };
  const testAll = () => {
    document.querySelectorAll("[data-puzzlehand-covered]").forEach((old) => old.removeAttribute("data-puzzlehand-covered"));
    /** @type {ReturnType<typeof test>[]} */
    const tested = [];
    const isRepeat = (/** @type {number} */ at) => at > 0 && elements[at] === elements[at - 1] && `${targets[at].spot}` === `${targets[at - 1].spot}`;
    targets.forEach((_, at) => tested.push(isRepeat(at) ? tested[at - 1] : test(at)));
    return tested;
  };
  const areClear = (/** @type {ReturnType<typeof test>[]} */ aims) => aims.every((own) => typeof own === "object" && "at" in own);

  let aims = testAll();
  // All of them, then those that must be, and then with room around them, away from whatever sticks to an edge.
  for (const [count, margin] of [[targets.length, MARGIN], [together, MARGIN], [together, window.innerHeight / 2 - MARGIN]]) {
    if (!elements[0] || areClear(aims.slice(0, count))) break;
    const bounds = () => {
      const points = elements.slice(0, count).flatMap((element, at) => (element ? [place(at).point] : []));
      const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
      return [Math.min(...xs) - MARGIN, Math.min(...ys) - margin, Math.max(...xs) + MARGIN, Math.max(...ys) + margin];
    };
    const { holder, clippers } = place(0);
    reveal(holder, margin === MARGIN ? clippers : clippers.slice(-1), bounds);
    aims = testAll();
  }
  // For `guardClicks`.
  Reflect.set(window, "puzzlehandAimed", elements[0] && { element: elements[0], box: boxOf(elements[0]) });
  return aims;
}
