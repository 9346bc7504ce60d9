/* global MD5 */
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
  const data = await fetch(`boarddata2022.php?uid=${input("#form_id").value}`)
    .then((reply) => reply.json())
    .catch(() => null);
  show("#loader", false);
  show(data ? ".begin" : "#loadError");
  if (!data) return;

  let { tiles } = data;
  /** @type {Map<string, string>} */
  const found = new Map();
  let total = 0;
  let lastWord = -Infinity;
  let ticker = 0;

  const layOut = () => cells.forEach((cell, at) => (cell.textContent = tiles[at]));

  function finish() {
    clearInterval(ticker);
    input("#form_words").value = Array.from(found.values()).join("");
    /** @type {HTMLFormElement} */ (part("#gameover")).submit();
  }

  /** @param {string} text @param {boolean} isRefusal */
  function reply(text, isRefusal) {
    part(".reply").textContent = text;
    part(".reply").classList.toggle("refusal", isRefusal);
  }

  part("#tmpgame").addEventListener("submit", (event) => {
    event.preventDefault();
    if (quirks.includes("slow-input") && performance.now() - lastWord < SLOW_INPUT_MS) return;
    lastWord = performance.now();
    const word = field.value.trim().toUpperCase();
    const entry = data.wordList[MD5(word)];
    // The real page is known to clear the field only for a word that it accepts.
    if (!entry || found.has(word)) return reply(isTerse ? "No." : "Invalid word", true);
    field.value = "";
    found.set(word, `||${word}|${entry.rarity}|${Math.floor(Date.now() / 1000)}`);
    total += entry.points;
    reply(isTerse ? "Yes." : `${word}: ${entry.points}`, false);
    part(".total").textContent = isTerse ? `${total} points` : `SCORE: ${total}`;
    const row = /** @type {HTMLTableSectionElement} */ (part(".found tbody")).insertRow(0);
    row.className = `rarity-${entry.rarity}`;
    [word, String(entry.points)].forEach((text) => (row.insertCell().textContent = text));
  });

  onClick(".begin", () => {
    const end = Date.now() + Number(seconds) * 1000;
    const tick = () => {
      const left = Math.max(0, Math.ceil((end - Date.now()) / 1000));
      part(".timer").textContent = `TIMER: ${new Date(left * 1000).toISOString().slice(14, 19)}`;
      if (left === 0) finish();
    };
    ticker = setInterval(tick, 1000);
    tick();
    layOut();
    show(".begin", false);
    show(".controls");
    field.focus();
  });
  onClick(".rotate", () => {
    const side = Math.sqrt(tiles.length);
    tiles = tiles.map((_, at) => tiles[(side - 1 - (at % side)) * side + Math.floor(at / side)]);
    layOut();
  });
  onClick(".finish", () => show(".TB_modal"));
  onClick(".no", () => show(".TB_modal", false));
  onClick(".yes", finish);
})();
