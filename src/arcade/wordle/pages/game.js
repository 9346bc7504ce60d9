/* exported Wordle */
/* global Arcade, People */

/**
 * @typedef {{id: string, rows: string[][], secret: string | null, refusal?: string}} WordleDeal
 * @typedef {{face: HTMLElement, host?: HTMLElement}} WordleTile The original game keeps the face inside a host.
 * @typedef {{tiles: WordleTile[][], keys: Element, toast: (words: string) => Element, isBlocked: () => boolean}} WordleView
 */

// The game, whichever page shows it.
const Wordle = (() => {
  const [FLIP_MS, STAGGER_MS, TOAST_MS] = [250, 300, 1500];
  /** @type {Record<string, string>} */
  const STATES = { g: "correct", y: "present", ".": "absent" };

  /** @param {WordleTile[]} row @param {string} word */
  function write(row, word) {
    row.forEach(({ face, host }, at) => {
      face.textContent = word.charAt(at);
      face.dataset.state = word[at] ? "tbd" : "empty";
      if (host) word[at] ? host.setAttribute("letter", word[at]) : host.removeAttribute("letter");
    });
  }

  /** @param {WordleView} view @param {number} number @param {string[]} row */
  function reveal({ tiles, keys }, number, [word, colours]) {
    write(tiles[number], word);
    const turns = tiles[number].map(async ({ face, host }, at) => {
      const state = STATES[colours[at]];
      if (host) host.setAttribute("evaluation", state);
      await Arcade.pause(STAGGER_MS * at);
      face.setAttribute("data-animation", "flip-in");
      await Arcade.pause(FLIP_MS);
      Object.assign(face.dataset, { state, animation: "flip-out" });
      await Arcade.pause(FLIP_MS);
      face.setAttribute("data-animation", "idle");
      const key = /** @type {HTMLElement} */ (keys.querySelector(`[data-key="${word[at]}"]`)).dataset;
      if (key.state !== "correct" && (state !== "absent" || !key.state)) key.state = state;
    });
    return Promise.all(turns);
  }

  return {
    /** @returns {Promise<WordleDeal>} */
    async deal() {
      const deal = await Arcade.post("deals", { kept: Arcade.has("daily") ? localStorage.getItem("wordle") : People.memory.deal });
      if (!People.isOn) localStorage.setItem("wordle", deal.id);
      Object.assign(People.memory, { deal: deal.id });
      return deal;
    },

    /** @param {WordleDeal} deal @param {WordleView} view */
    async play(deal, view) {
      let [typed, isBusy] = ["", true];

      const tellEnd = () => deal.secret && People.tell({ isWon: deal.rows.some(([word]) => word === deal.secret), answer: deal.secret.toUpperCase() });

      /** @param {WordleDeal} reply */
      async function accept(reply) {
        const number = deal.rows.length;
        [deal, typed] = [reply, ""];
        await reveal(view, number, reply.rows[number]);
        if (People.isOn) tellEnd();
        else if (reply.secret) view.toast(reply.secret === reply.rows[number][0] ? "Well found" : reply.secret.toUpperCase());
      }

      async function submit() {
        isBusy = true;
        /** @type {WordleDeal} */
        const reply = await Arcade.post(`deals/${deal.id}`, { word: typed });
        if (reply.refusal) {
          const toast = view.toast(reply.refusal);
          // Or nobody could read it.
          setTimeout(() => Arcade.pause(TOAST_MS).then(() => toast.remove()), 500);
        } else {
          await accept(reply);
        }
        isBusy = false;
      }

      /** @param {string} key */
      function press(key) {
        if (isBusy || deal.secret || view.isBlocked()) return;
        if (key === "Enter") submit();
        else typed = key === "Backspace" ? typed.slice(0, -1) : (typed + key).slice(0, 5);
        write(view.tiles[deal.rows.length], typed);
      }

      Arcade.addKeyboard(view.keys, press);
      Arcade.onKey(press);
      People.begin("Guess a word of five letters in six tries. Green: the letter belongs there. Yellow: it belongs elsewhere. Grey: the word has no more of it.");
      await Promise.all(deal.rows.map((row, number) => reveal(view, number, row)));
      tellEnd();
      isBusy = false;
    },
  };
})();
