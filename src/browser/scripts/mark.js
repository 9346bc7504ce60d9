/* exported mark */
/* global findAll */

/**
 * Draws a numbered ring on each target.
 * @param {(string[] | {x: number, y: number})[]} targets Selectors, or points of the window.
 */
function mark(targets) {
  const marks = Object.assign(document.createElement("div"), { id: "puzzlehand-marks" });
  const middle = (/** @type {Element} */ element) => {
    const box = element.getBoundingClientRect();
    return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
  };
  targets.forEach((target, index) => {
    const [point] = Array.isArray(target) ? findAll(target).map(middle) : [target];
    if (!point) return;
    const ring = marks.appendChild(Object.assign(document.createElement("div"), { textContent: `${index + 1}` }));
    ring.style.cssText = `position: fixed; z-index: 2147483647; box-sizing: border-box; width: 24px; height: 24px;
      left: ${point.x - 12}px; top: ${point.y - 12}px; border: 2px solid #d0021b;
      border-radius: 50%; background: #fffd; color: #d0021b; font: bold 12px/20px sans-serif; text-align: center`;
  });
  document.documentElement.append(marks);
}
