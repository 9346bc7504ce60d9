/* exported verdict */
/* global findAll */

/**
 * What the site has said of the answer so far, or null.
 * @param {string[]} right
 * @param {string[]} wrong
 * @param {string} results
 */
function verdict(right, wrong, results) {
  if (window.location.pathname.includes(results)) return "results";
  if (findAll(right).length > 0) return "right";
  const [complaint] = findAll(wrong);
  return complaint ? { wrong: (complaint.textContent || "").replace(/\s+/g, " ").trim().slice(0, 200) } : null;
}
