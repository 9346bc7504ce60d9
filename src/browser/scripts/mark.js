/* exported mark */
/* global findAll */

/**
 * Draws a numbered ring on each target.
 * @param {string[][]} targets
 */
function mark(targets) {
  const marks = Object.assign(document.createElement("div"), { id: "puzzlehand-marks" });
  targets.forEach((choices, index) => {
    const [element] = findAll(choices);
    if (!element) return;
    const box = element.getBoundingClientRect();
    const ring = marks.appendChild(Object.assign(document.createElement("div"), { textContent: `${index + 1}` }));
    ring.style.cssText = `position: fixed; z-index: 2147483647; box-sizing: border-box; width: 24px; height: 24px;
      left: ${box.left + box.width / 2 - 12}px; top: ${box.top + box.height / 2 - 12}px; border: 2px solid #d0021b;
      border-radius: 50%; background: #fffd; color: #d0021b; font: bold 12px/20px sans-serif; text-align: center`;
  });
  document.documentElement.append(marks);
}
