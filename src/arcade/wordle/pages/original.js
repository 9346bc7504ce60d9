/* global Arcade, Wordle */

// The original game's page, in which every part is inside a shadow root.
(async () => {
  /** @param {Element} host */
  function shadow(host) {
    const root = host.attachShadow({ mode: "open" });
    ["../../../arcade.css", "wordle.css"].forEach((href) => Arcade.add(root, "link", { rel: "stylesheet", href }));
    return root;
  }

  /** @param {ParentNode} row */
  function addTile(row) {
    const host = Arcade.add(row, "game-tile");
    return { host, face: Arcade.add(shadow(host), "div", { class: "tile", "data-state": "empty", "data-animation": "idle" }) };
  }

  const deal = await Wordle.deal();
  const app = shadow(/** @type {Element} */ (document.querySelector("game-app")));
  const board = Arcade.add(app, "div", { id: "board", class: "board" });
  const rows = [1, 2, 3, 4, 5, 6].map(() => Arcade.add(shadow(Arcade.add(board, "game-row")), "div", { class: "row" }));
  const [keys, toaster] = [Arcade.add(app, "div"), Arcade.add(app, "div", { class: "toaster" })];

  if (deal.rows.length === 0) {
    const modal = Arcade.add(app, "game-modal", { open: "" });
    const card = Arcade.add(Arcade.add(shadow(modal), "div", { class: "sheet veil" }), "div", { class: "card" });
    Arcade.add(card, "div", { class: "close-icon" }, "×");
    Arcade.add(card, "h1", {}, "Find a word of five letters in six guesses");
    modal.onclick = () => modal.remove();
  }

  Wordle.play(deal, {
    tiles: rows.map((row) => [1, 2, 3, 4, 5].map(() => addTile(row))),
    keys,
    toast(/** @type {string} */ words) {
      const toast = Arcade.add(toaster, "game-toast", { text: words });
      Arcade.add(shadow(toast), "div", { class: "toast" }, words);
      return toast;
    },
    isBlocked: () => Boolean(app.querySelector("game-modal")),
  });
})();
