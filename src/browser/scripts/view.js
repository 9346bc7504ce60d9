/* exported view */
/* global contentOf, coverAt, findAll, reveal */

/**
 * Scrolls as much of a part of an element's picture into view as fits, and says what can be seen of it.
 * @param {string[]} choices
 * @param {number[]} wanted Left, top, right and bottom, from the picture's corner.
 */
function view(choices, wanted) {
  const [target] = findAll(choices);
  if (!target) return null;
  const { holder, clippers } = contentOf(target);
  const clear = reveal(holder, clippers, () => {
    const { box } = contentOf(target);
    return wanted.map((edge, side) => Math.min(box[side % 2] + edge, box[2 + (side % 2)]));
  });
  const [left, top, right, bottom] = contentOf(target).box;
  const [origin, size] = [[left, top], [right - left, bottom - top]];
  const seen = clear.map((edge, side) => Math.min(Math.max(edge - origin[side % 2], 0), size[side % 2]));

  // A page may have nothing but its background in the middle, and so nothing there to be covered.
  const places = holder === document.documentElement ? [0.5, 0.3, 0.7, 0.15].flatMap((down) => [0.5, 0.3, 0.7].map((across) => [across, down])) : [[0.5, 0.5]];
  const points = places.map((shares) => shares.map((share, axis) => origin[axis] + seen[axis] * (1 - share) + seen[axis + 2] * share));
  const overMiddle = document.elementFromPoint(points[0][0], points[0][1]);
  const covered = points.find(([x, y], index) => {
    const found = seen[0] < seen[2] && seen[1] < seen[3] && coverAt(holder, x, y);
    return found && (index === 0 || found.cover.contains(overMiddle));
  });
  const ratio = window.devicePixelRatio;
  return { origin, size, seen, ratio, covered: covered ? covered.map((at, axis) => (at - origin[axis]) * ratio) : null };
}
