/* global Arcade, People, Wordle */

// The New York Times's page: its gates in turn, and then a board of ordinary elements.
(async () => {
  const [ADVERT_MS, HELP_MS] = [1000, 100];
  const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

  /**
   * Shows a layer until one of its buttons is pressed. A person is spared it.
   * @param {string} selector
   */
  async function gate(selector) {
    const layer = find(selector);
    layer.classList.remove("hidden");
    if (!People.isOn) await new Promise((resolve) => layer.querySelectorAll("button").forEach((button) => (button.onclick = resolve)));
    layer.remove();
  }

  function buildBoard() {
    const [board, tile] = Arcade.has("other-ids") ? ["board", "square"] : ["board Board-module_board__k3Wd9", "tile"];
    const rows = Arcade.add(find("#wordle-app-game"), "div", { class: board });
    return [1, 2, 3, 4, 5, 6].map((number) => {
      const row = Arcade.add(rows, "div", { class: "row Row-module_row__v8Rn2", role: "group", "aria-label": `Row ${number}` });
      const attributes = { class: "tile", role: "img", "data-testid": tile, "data-state": "empty", "data-animation": "idle" };
      return [1, 2, 3, 4, 5].map(() => ({ face: Arcade.add(Arcade.add(row, "div"), "div", attributes) }));
    });
  }

  const deal = await Wordle.deal();
  const isNew = deal.rows.length === 0;
  const action = deal.secret ? "Admire Puzzle" : isNew ? "Play" : "Continue";
  Arcade.add(find("#welcome .card"), "button", { class: "button", "data-testid": action }, action);
  if (isNew) gate("#fides-banner-container");
  if (isNew) await gate("#terms");
  await gate("#welcome");
  Arcade.pause(ADVERT_MS).then(() => find("#advert button")?.classList.remove("hidden"));
  await gate("#advert");

  Wordle.play(deal, {
    tiles: buildBoard(),
    keys: Arcade.add(find("#wordle-app-game"), "div"),
    toast: (/** @type {string} */ words) => Arcade.add(find(".toaster"), "div", { class: "toast" }, words),
    isBlocked: () => Boolean(find("#help:not(.hidden)")),
  });
  await Arcade.pause(HELP_MS);
  if (isNew) gate("#help");
})();
