/* global Live */

// The Solve page: pictures by drop and paste, and an answer that leaves the form as it is.
(() => {
  const form = /** @type {HTMLFormElement} */ (document.getElementById("question"));
  if (!form) return;
  const [result, notation] = ["result", "notation"].map((id) => document.getElementById(id));
  const [file, game, text] = ["file", "game", "puzzle"].map((name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name)));
  let solving = new AbortController();

  async function solve() {
    // The server stops a solver whose request is closed.
    solving.abort();
    const { signal } = (solving = new AbortController());
    Live.say("Solving…");
    try {
      const { page } = await Live.load("/solve", { method: "POST", body: new FormData(form), signal });
      result.innerHTML = "";
      result.append(...Array.from((page.getElementById("result") || page.querySelector("main")).childNodes));
      Live.say("");
      window.scrollTo(0, 0);
      result.focus({ preventScroll: true });
    } catch {
      if (!signal.aborted) Live.say("puzzlehand does not answer, or the file is too large.");
    }
  }

  /** @param {Event} event @param {DataTransfer} given */
  function take(event, given) {
    if (given.files.length === 0) return;
    event.preventDefault();
    file.files = given.files;
    solve();
  }

  form.addEventListener("submit", (event) => (event.preventDefault(), solve()));
  document.addEventListener("paste", (event) => take(event, event.clipboardData));
  document.addEventListener("drop", (event) => take(event, event.dataTransfer));
  document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  // A file would win over what is typed.
  text.addEventListener("input", () => (file.value = ""));
  game.addEventListener("change", () => {
    const how = document.getElementById(`how-${game.value}`);
    notation.innerHTML = "";
    if (how) notation.append(...Array.from(how.cloneNode(true).childNodes));
  });
})();
