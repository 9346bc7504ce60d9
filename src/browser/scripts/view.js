/* exported view */
/* global findAll */

/**
 * Scrolls as much of a part of an element into view as fits, and says what can be seen of it.
 * @param {string[]} choices
 * @param {number[]} wanted Left, top, right and bottom, from the element's corner.
 */
function view(choices, wanted) {
  const [target] = findAll(choices);
  if (!target) return null;
  const root = document.documentElement;
  const isPage = target === root;
  const scroller = document.scrollingElement || root;

  /** @type {(element: Element | null) => Element | null} */
  const floatingLayer = (element) => {
    if (!element || (!isPage && element.contains(target))) return null;
    return floatingLayer(element.parentElement) || (/fixed|sticky/.test(getComputedStyle(element).position) ? element : null);
  };

  /** The window, less any bar that stays at its top or bottom. */
  const clearing = () => {
    const [width, height] = [scroller.clientWidth, scroller.clientHeight];
    const bars = (/** @type {number} */ y) =>
      [0.15, 0.5, 0.85]
        .map((share) => floatingLayer(document.elementFromPoint(width * share, y)))
        .flatMap((bar) => (bar ? [bar.getBoundingClientRect()] : []))
        .filter((bar) => bar.height < height / 3);
    const top = Math.max(0, ...bars(1).map((bar) => bar.bottom));
    return [0, top, width, Math.min(height, ...bars(height - 2).map((bar) => bar.top))];
  };
  const place = () => {
    const box = target.getBoundingClientRect();
    const origin = isPage ? [-window.scrollX, -window.scrollY] : [box.left, box.top];
    const size = isPage ? [scroller.scrollWidth, scroller.scrollHeight] : [box.width, box.height];
    const seen = clearing().map((edge, side) => Math.min(Math.max(edge - origin[side % 2], 0), size[side % 2]));
    return { origin, size, seen };
  };

  // Twice, since scrolling can bring a bar out.
  for (let time = 0; time < 2; time++) {
    const [{ origin, size }, clear] = [place(), clearing()];
    const [left, top] = [0, 1].map((axis) => {
      const [start, end] = [wanted[axis], Math.min(wanted[axis + 2], size[axis])].map((edge) => edge + origin[axis]);
      if (start >= clear[axis] && end <= clear[axis + 2]) return 0;
      return Math.floor(Math.min(start - clear[axis], (start + end - clear[axis] - clear[axis + 2]) / 2));
    });
    window.scrollBy({ left, top, behavior: /** @type {ScrollBehavior} */ ("instant") });
  }

  const { origin, size, seen } = place();
  const stackAt = (/** @type {number[]} */ shares) => {
    const [x, y] = shares.map((share, axis) => origin[axis] + seen[axis] * (1 - share) + seen[axis + 2] * share);
    return document.elementsFromPoint(x, y);
  };
  const [top] = stackAt([0.5, 0.5]);
  const isCovered = isPage ? Boolean(floatingLayer(top)) : Boolean(top) && !target.contains(top);
  // What covers it is dismissed by way of an element beneath, and a whole page is none.
  const beneath = [0.5, 0.3, 0.7, 0.15]
    .flatMap((down) => [0.5, 0.3, 0.7].flatMap((across) => (isCovered && isPage ? stackAt([across, down]) : [])))
    .find((element) => !floatingLayer(element) && !element.contains(document.body));
  document.querySelectorAll("[data-puzzlehand-covered]").forEach((old) => old.removeAttribute("data-puzzlehand-covered"));
  const covered = isCovered && (isPage ? beneath : target);
  if (covered) covered.setAttribute("data-puzzlehand-covered", "");
  return { origin, size, seen, ratio: window.devicePixelRatio, is_covered: Boolean(covered) };
}
