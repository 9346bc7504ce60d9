/* global MD5, People */
// Like the real page, it fetches the board's words as hashes, and judges each word itself.
(async () => {
  const SLOW_INPUT_MS = 80;
  const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
  const input = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (part(selector));
  const show = (/** @type {string} */ selector, shows = true) => part(selector).classList.toggle("hidden", !shows);
  /** @param {string} selector @param {() => void} act */
  const onClick = (selector, act) =>
    part(selector).addEventListener("click", (event) => {
      event.preventDefault();
      act();
    });

  const { seconds, quirks = "" } = part(".tiles").dataset;
  const cells = Array.from(document.querySelectorAll(".tiles td"));
  const field = input("#tmpgame input");
  const isTerse = quirks.includes("other-replies");

  /** @type {{tiles: string[], wordList: Record<string, {rarity: number, points: number}>} | null} */
  const data = await People.ask(`boarddata2022.php?uid=${input("#form_id").value}`)
    .then((reply) => reply.json())
    .catch(() => null);
  show("#loader", false);
  show(data ? ".begin" : "#loadError");
  if (!data) return;

  let { tiles } = data;
  const side = Math.sqrt(tiles.length);
  /** @type {Map<string, string>} */
  const found = new Map();
  let total = 0;
  let lastWord = -Infinity;
  let ticker = 0;

  const layOut = () => cells.forEach((cell, at) => (cell.textContent = tiles[at]));

  function finish() {
    clearInterval(ticker);
    ticker = 0;
    input("#form_words").value = Array.from(found.values()).join("");
    if (People.isOn) [".controls", ".TB_modal"].forEach((selector) => show(selector, false));
    People.submit(/** @type {HTMLFormElement} */ (part("#gameover")));
  }

  /** @param {string} text @param {boolean} isRefusal */
  function reply(text, isRefusal) {
    part(".reply").textContent = text;
    part(".reply").classList.toggle("refusal", isRefusal);
  }

  /** @param {string} word */
  function refusal(word) {
    if (!People.isOn) return isTerse ? "No." : "Invalid word";
    return found.has(word) ? `You have ${word} already.` : word.length < side - 1 ? "That is too short." : `${word} is not a word on this board.`;
  }

  const add = People.kept((/** @type {string} */ word) => {
    const entry = data.wordList[MD5(word)];
    // The real page is known to clear the field only for a word that it accepts.
    if (People.isOn || (entry && !found.has(word))) field.value = "";
    if (!entry || found.has(word)) return reply(refusal(word), true);
    found.set(word, `||${word}|${entry.rarity}|${Math.floor(Date.now() / 1000)}`);
    total += entry.points;
    reply(isTerse ? "Yes." : `${word}: ${entry.points}`, false);
    part(".total").textContent = isTerse ? `${total} points` : `SCORE: ${total}`;
    const row = /** @type {HTMLTableSectionElement} */ (part(".found tbody")).insertRow(0);
    row.className = `rarity-${entry.rarity}`;
    [word, String(entry.points)].forEach((text) => (row.insertCell().textContent = text));
  });

  part("#tmpgame").addEventListener("submit", (event) => {
    event.preventDefault();
    if (quirks.includes("slow-input") && performance.now() - lastWord < SLOW_INPUT_MS) return;
    lastWord = performance.now();
    add(field.value.trim().toUpperCase());
  });

  const start = People.kept((/** @type {number} */ end) => {
    const tick = () => {
      const left = Math.max(0, Math.ceil((end - Date.now()) / 1000));
      part(".timer").textContent = `TIMER: ${new Date(left * 1000).toISOString().slice(14, 19)}`;
      if (left === 0) stop();
    };
    ticker = setInterval(tick, 1000);
    // After a reload, the words that were found come first.
    queueMicrotask(() => ticker && tick());
    layOut();
    show(".begin", false);
    show(".controls");
  });
  const stop = People.kept(finish);

  onClick(".begin", () => {
    start(Date.now() + Number(seconds) * 1000);
    // A phone's keyboard would cover the board.
    if (!(People.isOn && navigator.maxTouchPoints)) field.focus();
  });
  onClick(".rotate", () => {
    tiles = tiles.map((_, at) => tiles[(side - 1 - (at % side)) * side + Math.floor(at / side)]);
    layOut();
  });
  onClick(".finish", () => show(".TB_modal"));
  onClick(".no", () => show(".TB_modal", false));
  onClick(".yes", () => stop());
  if (People.isOn) cells.forEach((cell) => cell.addEventListener("click", () => (field.value += cell.textContent)));
  People.begin(`Find words of ${side - 1} letters or more, in tiles that touch, even at a corner. Use no tile twice in a word. Type a word or press its tiles, and add it. Long and rare words score most.`);
})();
