/* exported ZooStart */
/* global Zoo, ZooDom, ZooRound, ZooShell, ZooTheme */

/**
 * What stands between the player and the game. Whichever level or picture is picked, the puzzle is the one dealt.
 * @param {ZooGame} game
 * @param {HTMLElement} area
 */
const ZooStart = (game, area) => {
  const { make, button, row, column } = ZooDom;
  const { cell, ink, line, accent, shaded, chosen } = ZooTheme;
  const heading = (/** @type {string} */ text) => make("h2", "heading", "margin:0", text);
  const label = () => Zoo.choose("start_label", ["Play", "Start", "Start game", "New game", "Play now", "Begin", "Let's go!", "Click to start"]);
  const levels = () => Zoo.choose("levels", ["Easy/Medium/Hard", "Beginner/Intermediate/Expert", "EASY/NORMAL/HARD"]).split("/");
  const shelf = (/** @type {number} */ across, /** @type {Node[]} */ items) => make("div", "list", `display:grid;grid-template-columns:repeat(${across},auto);gap:8px`, ...items);
  let dismiss = () => {};

  function go() {
    dismiss();
    ZooRound.begin();
  }

  function nameForm() {
    const field = Object.assign(ZooDom.field(), { placeholder: Zoo.choose("name_prompt", ["Your name", "Nickname", "Enter your name", "Player"]) });
    const submit = () => (field.value.trim() ? go() : (field.style.borderColor = ZooTheme.bad));
    field.addEventListener("keydown", (event) => event.key === "Enter" && submit());
    return [heading("Who is playing?"), field, button(label(), submit)];
  }

  function help() {
    const tile = (/** @type {ZooLook} */ look) =>
      make("div", "example", `width:42px;height:42px;display:grid;place-items:center;font-weight:700;border:1px solid ${line};background:${look.fill ?? cell};color:${look.ink ?? ink}`, look.text ?? "");
    const examples = game.examples ?? [..."1 3 2"].map((text, index) => ({ text, fill: index === 1 ? chosen : cell }));
    const close = Zoo.choose("help_close", ["Got it", "OK", "Close", "Play", "×", "×"]);
    const corner = "position:absolute;top:4px;right:4px;padding:0 10px;font-size:26px;border:0;background:none;color:inherit";
    const strips = Zoo.range(Math.ceil(examples.length / 5)).map((strip) => row(examples.slice(strip * 5, strip * 5 + 5).map(tile), 4));
    return [heading("How to play"), ZooShell.paragraph(`${game.rules} ${game.note}`), "For example:", ...strips, button(close, go, close === "×" ? corner : "")];
  }

  /** @param {number} index */
  function picture(index) {
    const random = Zoo.stream(`picture ${index}`);
    const dots = Zoo.range(25).map(() => make("div", "dot", `height:16px;background:${random() < 0.4 ? accent : shaded}`));
    const thumbnail = make("div", "thumbnail", "display:grid;grid-template-columns:repeat(5,16px);gap:1px", ...dots);
    const card = make("div", "card", `padding:12px;cursor:pointer;border:1px solid ${line};background:${cell}`, column([thumbnail, `Puzzle ${index + 1}`], 6));
    card.addEventListener("click", go);
    return card;
  }

  /** @type {Record<string, () => (Node | string)[]>} */
  const screens = {
    button: () => [heading("Ready?"), button(label(), go, "font-size:20px;padding:12px 32px")],
    levels: () => [heading("Choose a difficulty"), row(levels().map((level) => button(level, go)))],
    numbers: () => [heading("Select a level"), shelf(5, Zoo.range(25).map((index) => button(String(index + 1), go, "width:52px;padding:14px 0")))],
    gallery: () => [heading("Pick a puzzle"), shelf(3, Zoo.range(6).map(picture))],
    name: nameForm,
    help,
  };

  const kind = Zoo.choose("start", [...Array(10).fill("none"), "button", "help", ...Object.keys(screens), ...(game.board.cover ? Array(4).fill("drawn") : [])]);
  if (kind === "none") go();
  else if (kind === "drawn") game.board.cover(document.title, Zoo.oneIn("drawn_levels", 2) ? levels() : [label()], go);
  else if (kind === "help" || Zoo.oneIn("start_in_dialog", 3)) {
    const dialog = ZooShell.dialog(screens[kind]());
    dismiss = () => dialog.remove();
  } else {
    const screen = ZooShell.stage.appendChild(column(screens[kind](), 18));
    const { display } = area.style;
    area.style.display = "none";
    dismiss = () => {
      screen.remove();
      area.style.display = display;
    };
  }
};
