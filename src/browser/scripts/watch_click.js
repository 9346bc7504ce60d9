/* exported watchClick */
/* global findAll, lineage */

/**
 * Notes where the next click lands: "unseen" until it does, and then "hit" if any part of it was on the element.
 * @param {string[]} choices
 * @param {number} index
 */
function watchClick(choices, index) {
  const aimedAt = findAll(choices)[index];
  const id = Math.random();
  // In a frame of another site nothing can be seen, and the click must be taken to land.
  Reflect.set(window, "puzzlehandClick", { id, at: Date.now(), landing: aimedAt ? "unseen" : "hit" });
  // The page may have drawn the element anew.
  const notice = (/** @type {Event} */ event) => {
    const [click, path] = [Reflect.get(window, "puzzlehandClick"), event.composedPath()];
    if (click.id !== id || click.landing === "hit") return;
    if (path.includes(aimedAt) || path.includes(findAll(choices)[index])) click.landing = "hit";
    else if (event.type === "pointerdown") click.began = true;
    else if (event.type === "pointerup" && click.began) click.landing = "elsewhere";
  };
  // On each window and while capturing, so that the element's own handlers cannot hide the click.
  for (const view of new Set(lineage(aimedAt).map((outer) => outer.ownerDocument.defaultView))) {
    for (const kind of ["pointerdown", "pointerup", "mouseup"]) view.addEventListener(kind, notice, { capture: true, once: true });
  }
}
