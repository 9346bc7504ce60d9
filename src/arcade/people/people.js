/* exported People */

/** @typedef {{isWon?: boolean, text?: string, answer?: string, isSpoiler?: boolean}} Verdict Without `isWon`, the game goes on. */

// What a game does for a person: it shows its rules, outlasts a reload, and says how it ended or what went wrong.
// On the pages for bots, all of this does nothing.
const People = (() => {
  const isOn = location.pathname.startsWith("/play/");
  // A game in a frame uses the page around it.
  const page = isOn ? window.top : window;
  const home = location.pathname.split("/").slice(0, 3).join("/");
  /** @type {Function[]} */
  const moves = [];

  /** @returns {{moves: [number, ...unknown[]][], [name: string]: any}} */
  function recall() {
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (page.performance.getEntriesByType("navigation"));
    const saved = isOn && visit.type !== "navigate" && JSON.parse(sessionStorage.getItem(home));
    return saved && saved.address === page.location.href ? saved : { moves: [] };
  }
  const memory = recall();

  /** @param {string} tag @param {object} properties @param {Node[]} children */
  function make(tag, properties, ...children) {
    const element = Object.assign(page.document.createElement(tag), properties);
    element.append(...children);
    return element;
  }
  const newGame = () => make("a", { className: "button", href: `${home}/`, textContent: "New game" });
  const clear = () => page.document.querySelector(".message")?.remove();

  /** @param {string} kind @param {string} text @param {Node[]} more */
  function show(kind, text, ...more) {
    clear();
    const message = make("div", { className: `message ${kind}` }, make("p", { textContent: text }), ...more);
    message.setAttribute("role", "alert");
    return page.document.body.appendChild(message);
  }

  /** @param {Verdict} verdict */
  function tell({ isWon, text = "", answer, isSpoiler = false }) {
    if (!isOn) return;
    if (isWon === undefined) {
      const message = show("note", text);
      setTimeout(() => message.remove(), 4000);
      return;
    }
    const details = make("details", { open: !isSpoiler }, make("summary", { textContent: "The answer" }), make("p", { textContent: answer }));
    show(isWon ? "end won" : "end lost", `${isWon ? "You won." : "You lost."} ${text}`, ...(answer ? [details] : []), newGame());
  }

  /**
   * As `fetch`. For a person, it gives only a good reply, and until then says what is wrong.
   * @param {string} address @param {RequestInit} [request]
   * @returns {Promise<Response>}
   */
  async function ask(address, request) {
    if (!isOn) return fetch(address, request);
    const reply = await fetch(address, request).catch(() => null);
    if (reply?.ok) return reply;
    await new Promise((onclick) => {
      if (reply?.status === 404) show("end", "This game has expired.", newGame());
      else show("fault", "The arcade did not answer.", make("button", { className: "button", textContent: "Try again", onclick }));
    });
    clear();
    return ask(address, request);
  }

  return {
    isOn,
    /** Whatever a game puts here outlasts a reload. */
    memory,
    ask,
    tell,
    clear,

    /**
     * Has each call of a move kept for `begin` to make again. Its arguments must be plain data.
     * @template {(...data: any[]) => any} Move
     * @param {Move} move
     * @returns {Move}
     */
    kept(move) {
      const number = moves.push(move) - 1;
      return isOn ? /** @type {Move} */ ((...data) => (memory.moves.push([number, ...data]), move(...data))) : move;
    },

    /**
     * Is called once the game is ready for moves.
     * @param {string} rules
     * @param {Record<string, string>} deal What the address needs in order to lead to the same deal.
     */
    begin(rules, deal = {}) {
      if (!isOn) return;
      const address = new URL(page.location.href);
      Object.entries(deal).forEach(([name, value]) => address.searchParams.set(name, value));
      // This also makes a reload forget the form that led here.
      page.history.replaceState(null, "", address);
      const save = () => sessionStorage.setItem(home, JSON.stringify({ ...memory, address: address.href }));
      window.addEventListener("pagehide", save);
      document.addEventListener("visibilitychange", save);
      const masthead = page.document.querySelector(".masthead");
      masthead.append(newGame());
      masthead.after(make("p", { className: "rules", textContent: rules }));
      memory.moves.forEach(([number, ...data]) => moves[number](...data));
    },

    /**
     * Sends an answer in. A person stays with the board.
     * @param {HTMLFormElement} form
     */
    async submit(form) {
      if (!isOn) return form.submit();
      const reply = await ask(form.action, { method: "POST", body: new URLSearchParams(/** @type {any} */ (new FormData(form))) });
      tell(await reply.json());
    },

    /**
     * Shrinks a board that is wider than the window.
     * @param {HTMLElement} board
     */
    fit(board) {
      if (!isOn) return;
      const width = board.offsetWidth;
      const shrink = () => board.style.setProperty("zoom", `${Math.min(1, (document.documentElement.clientWidth - 44) / width)}`);
      window.addEventListener("resize", shrink);
      shrink();
    },

    /**
     * Buttons below the game, for those who have no keyboard.
     * @param {Record<string, string>} keys Each key's label.
     * @param {(key: string) => void} press
     */
    addKeys(keys, press) {
      const button = (/** @type {string} */ key) =>
        make("button", { textContent: keys[key], title: key, onpointerdown: (/** @type {Event} */ event) => (event.preventDefault(), press(key)) });
      if (isOn) page.document.body.append(make("div", { className: "key-row own-keys" }, ...Object.keys(keys).map(button)));
    },
  };
})();
