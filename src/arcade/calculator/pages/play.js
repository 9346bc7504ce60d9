/* global Arcade, People, Rules */

(() => {
  const [PLACES, HOLD_MS, WIN_MS] = [7, 450, 400];
  const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
  const { deal, answer, level: description = "" } = find(".calculator").dataset;
  /** @type {{start: number, goal: number, moves: number, buttons: string[], portal: {from: number, to: number} | null}} */
  const level = JSON.parse(description);
  const fresh = () => ({
    number: /** @type {number | null} */ (level.start),
    moves: level.moves,
    labels: level.buttons,
    stored: /** @type {number | null} */ (null),
    presses: /** @type {(number | null)[]} */ ([]),
  });
  let game = fresh();
  const isOver = () => game.number === null || game.number === level.goal || game.moves === 0;

  const places = Array.from({ length: PLACES }, (_, index) => {
    const { from, to } = level.portal || { from: -1, to: -1 };
    const mark = { [from]: " portal-in", [to]: " portal-out" }[PLACES - 1 - index] || "";
    return Arcade.add(find(".screen"), "span", { class: `place${mark}` });
  });
  const keys = level.buttons.map((label) => Arcade.add(find(".keys"), "button", label === "Store" ? { class: "store" } : {}));

  /** @param {string} kind @param {string} words */
  function announce(kind, words) {
    Object.assign(find("#verdict"), { className: kind, textContent: words });
    find(".next").classList.toggle("hidden", kind !== "won");
    if (kind) People.tell({ isWon: kind === "won", text: kind === "won" ? "" : `${words} CLR starts again.`, answer, isSpoiler: true });
    else People.clear();
  }

  async function show() {
    const text = `${game.number === null ? "ERROR" : game.number}`.padStart(PLACES);
    places.forEach((place, index) => (place.textContent = text[index].trim()));
    find(".moves").textContent = `Moves: ${game.moves}`;
    game.labels.forEach((label, index) => {
      const [base, power] = label.split("^");
      keys[index].textContent = label === "Store" && game.stored !== null ? `${game.stored}` : base;
      if (power) Arcade.add(keys[index], "sup", {}, power);
    });
    if (game.number === level.goal) {
      const [isWon] = await Promise.all([Arcade.post(`deals/${deal}`, game.presses), Arcade.pause(WIN_MS)]);
      announce(isWon ? "won" : "lost", isWon ? "You win!" : "The judge does not agree.");
    } else if (isOver()) {
      announce("lost", game.number === null ? "That does not work out." : "No move is left.");
    }
  }

  /** @param {number} index */
  function tap(index) {
    const isStore = game.labels[index] === "Store";
    if (isOver() || (isStore && (game.stored === null || game.stored < 0))) return;
    const label = isStore ? `${game.stored}` : game.labels[index];
    game.number = Rules.press(Number(game.number), label, level.portal);
    game.labels = game.labels.map((other) => Rules.relabel(other, label));
    game.moves -= 1;
    game.presses.push(index);
    show();
  }

  function remember() {
    if (isOver()) return;
    game.stored = game.number;
    game.presses.push(null);
    show();
  }

  function clear() {
    game = fresh();
    announce("", "");
    show();
  }

  const moves = { tap: People.kept(tap), remember: People.kept(remember), clear: People.kept(clear) };
  keys.forEach((key, index) => {
    let downAt = Infinity;
    const release = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (level.buttons[index] === "Store" && event.timeStamp - downAt >= HOLD_MS) moves.remember();
      else moves.tap(index);
      downAt = Infinity;
    };
    key.onpointerdown = ({ timeStamp }) => (downAt = timeStamp);
    // A finger that is held down makes no click, and would open a menu.
    ["click", "touchend"].forEach((type) => key.addEventListener(type, release));
    key.oncontextmenu = (event) => event.preventDefault();
  });
  Arcade.add(find(".keys"), "button", { class: "clear" }, "CLR").onclick = () => moves.clear();
  show();
  const portal = level.portal ? ["A digit that reaches ▼ drops out, and is added at ▲."] : [];
  People.begin(["Reach the goal within the moves.", ...level.buttons.map(Rules.explain), ...portal].join(" "), { u: deal });
})();
