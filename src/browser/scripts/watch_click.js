/* exported watchClick */
/* global findAll */

/**
 * Raises a flag that comes down when the element is clicked.
 * @param {string[]} choices
 */
function watchClick(choices) {
  const element = findAll(choices)[0];
  Reflect.set(window, "puzzlehandAwaitsClick", true);
  // On the window and while capturing, so that no handler of the page can hide the click.
  const notice = (/** @type {Event} */ event) => {
    if (event.composedPath().includes(element)) {
      Reflect.set(window, "puzzlehandAwaitsClick", false);
    }
  };
  window.addEventListener("mouseup", notice, { capture: true, once: true });
}
