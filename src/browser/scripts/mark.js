/* exported mark */

/**
 * Draws a numbered ring on each point.
 * @param {({x: number, y: number} | null)[]} points Of the window.
 */
function mark(points) {
  const marks = document.createElement("puzzlehand-marks");
  points.forEach((point, index) => {
    if (!point) return;
    const ring = marks.appendChild(Object.assign(document.createElement("div"), { textContent: `${index + 1}` }));
    ring.style.cssText = `position: fixed; z-index: 2147483647; box-sizing: border-box; width: 24px; height: 24px;
      left: ${point.x - 12}px; top: ${point.y - 12}px; border: 2px solid #d0021b;
      border-radius: 50%; background: #fffd; color: #d0021b; font: bold 12px/20px sans-serif; text-align: center`;
  });
  document.documentElement.append(marks);
}
