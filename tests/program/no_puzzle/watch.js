// Tells the server when anything is typed or submitted, since nothing should be on a page with no puzzle.
for (const kind of ["keydown", "input", "submit"]) {
  window.addEventListener(kind, (event) => {
    if (kind === "keydown" && event.key.length > 1 && event.key !== "Enter") return;
    if (kind === "submit") event.preventDefault();
    navigator.sendBeacon("touched?" + kind);
  }, true);
}
