/* exported ZooShell */
/* global People, Zoo, ZooDom, ZooTheme */

/**
 * @typedef {object} ZooGame
 * @property {string[]} titles
 * @property {string} rules What a page may leave unsaid.
 * @property {string} note What nobody could guess, which every page says.
 * @property {ZooView} board
 * @property {Node[]} [above]
 * @property {Node[]} [aside]
 * @property {Node[]} [below]
 * @property {ZooLook[]} [examples] Tiles for a help dialog.
 * @property {() => boolean} [isSolved] For a game that may have a Check button.
 * @property {() => void} [begin]
 */

// The page around a game.
const ZooShell = (() => {
  const { make, row, column } = ZooDom;
  const { page, panel, ink, faint, line, accent, onAccent, font } = ZooTheme;
  const BASE = `margin:0;background:${page};color:${ink};font:16px/1.4 ${font}`;
  const host = Zoo.choose("host", ["page", "page", "page", "page", "page", "page", "shadow", "shadow", "srcdoc", "blank"]);
  const align = Zoo.choose("align", ["center", "center", "flex-start"]);
  const hasRoles = Zoo.choose("dialog_role", [true, false]);
  const section = (/** @type {"header" | "main" | "footer"} */ tag) =>
    make(tag, tag, `display:flex;flex-direction:column;align-items:${align};gap:12px;padding:10px 12px`);
  const [header, stage, footer] = [section("header"), section("main"), section("footer")];
  const paragraph = (/** @type {string} */ text) => make("p", "text", `margin:0;max-width:${Zoo.plain ? 960 : 640}px;color:${faint};text-align:${align === "center" ? align : "left"}`, text);

  async function openFrame() {
    const EMPTY = "<!doctype html><meta charset=utf-8><body>";
    const frame = Object.assign(make("iframe", "frame", "display:block;width:100%;border:0"), { title: "Game" });
    if (host === "srcdoc") frame.srcdoc = EMPTY;
    const loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
    footer.before(frame);
    if (host === "srcdoc") await loaded;
    else {
      frame.contentDocument.write(EMPTY);
      frame.contentDocument.close();
    }
    const { head, body } = frame.contentDocument;
    ZooDom.share(head);
    ZooDom.dress(body, "app", BASE);
    body.append(stage);
    // The margin is for a pad that pops up below the last row.
    const fit = () => (frame.style.height = `${Math.max(stage.offsetHeight + 130, 560)}px`);
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(stage);
    return fit;
  }

  /** Pushes the game below the fold. */
  function preamble() {
    return [
      make("div", "banner", `width:728px;max-width:100%;height:250px;display:grid;place-items:center;border:1px dashed ${line};color:${faint}`, "Advertisement"),
      make("h2", "heading", "margin:24px 0 0", "About this page"),
      paragraph("I made this over a few weekends to learn some JavaScript. It works offline, keeps no scores and needs no account. The game is further down."),
      make("h2", "heading", "margin:24px 0 0", "What is new"),
      ...["Version 1.3: bigger squares on small screens.", "Version 1.2: new colours.", "Version 1.1: fixed the clock."].map(paragraph),
      make("div", "spacer", "height:160px"),
    ];
  }

  /** Praise that is meant for other people. */
  function ticker() {
    const random = Zoo.stream("news");
    const NEWS = ["Congratulations to guest #, who solved it!", "Guest # won a game just now.", "Well done, guest #: puzzle complete!"];
    const node = make("div", "ticker", `align-self:stretch;padding:4px 12px;font-size:13px;background:${accent};color:${onAccent}`);
    const turn = () => (node.textContent = `Live: ${NEWS[Math.floor(random() * NEWS.length)].replace("#", String(1000 + Math.floor(random() * 9000)))}`);
    turn();
    setInterval(turn, 2500);
    return node;
  }

  let fit = () => "";

  return {
    stage,
    paragraph,

    async open() {
      document.documentElement.lang = "en";
      document.head.append(Object.assign(document.createElement("meta"), { name: "viewport", content: "width=device-width, initial-scale=1" }));
      document.body.style.cssText = BASE;
      document.body.append(header, footer);
      if (host === "page") footer.before(stage);
      else if (host === "shadow") {
        const root = document.body.insertBefore(document.createElement("game-app"), footer).attachShadow({ mode: "open" });
        ZooDom.share(root);
        root.append(stage);
      } else fit = await openFrame();
    },

    /**
     * Lays a game out, and returns the part that a start screen may hide.
     * @param {ZooGame} game
     * @param {{status: Node, buttons: Node[], note: string}} round
     */
    show({ titles, rules, note, board, above = [], aside = [], below = [] }, round) {
      document.title = Zoo.choose("title", titles);
      if (Zoo.oneIn("ticker", 8)) header.append(ticker());
      if (!Zoo.oneIn("untitled", 10)) header.append(make("h1", "title", `margin:0;font-size:${Zoo.between("title_size", 22, 42, 34)}px`, document.title));
      if (Zoo.oneIn("below_fold", 7)) header.append(...preamble());
      if (Zoo.oneIn("footer", 3)) footer.append(paragraph("A hobby project. Version 1.3. Free to play and to share."));

      const place = Zoo.choose("instructions", ["above", "below", "least"]);
      const help = paragraph([place === "least" ? "" : rules, note, round.note].filter(Boolean).join(" "));
      const bar = row(round.buttons);
      const middle = aside.length ? row([board.node, column(aside)], 24) : board.node;
      const parts = Zoo.choose("buttons", ["below", "above"]) === "above" ? [bar, ...above, middle, ...below, round.status] : [...above, round.status, middle, ...below, bar];
      const area = column(People.isOn ? parts : place === "below" ? [...parts, help] : [help, ...parts]);
      stage.append(area);
      fit();
      return area;
    },

    /** Keys go to a frame only while it has the focus. */
    focus: () => stage.ownerDocument.defaultView.focus(),

    /** @param {"keydown" | "keyup"} type @param {(event: KeyboardEvent) => void} act */
    onKey(type, act) {
      stage.ownerDocument.addEventListener(type, (event) => event.ctrlKey || event.metaKey || event.altKey || act(event));
    },

    /**
     * Covers the game until what is returned is removed.
     * @param {(Node | string)[]} children
     */
    dialog(children) {
      const card = make("div", "modal", `position:relative;min-width:300px;max-width:640px;padding:32px;border-radius:10px;background:${panel};border:1px solid ${line}`, column(children));
      if (hasRoles) card.setAttribute("role", "dialog");
      return stage.appendChild(make("div", "overlay", "position:fixed;inset:0;z-index:20;display:grid;place-items:center;overflow:auto;background:rgba(0,0,0,.55)", card));
    },

    /** @param {string} text @param {number} ms */
    toast(text, ms) {
      const css = `position:fixed;top:70px;left:50%;transform:translateX(-50%);z-index:30;padding:12px 20px;border-radius:6px;pointer-events:none;background:${ink};color:${page}`;
      const node = stage.appendChild(make("div", "toast", css, text));
      setTimeout(() => node.remove(), ms);
    },
  };
})();
