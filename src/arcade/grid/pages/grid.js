/* exported GridPage */

/**
 * @typedef {object} GridSkin
 * @property {string} help The rules, for people.
 * @property {string} keys The signs that can be typed into a cell.
 * @property {(holder: HTMLElement, puzzle: any, name: (id: string) => string) => HTMLElement[]} draw
 *   Returns the cells, row by row. Those with text are clues. `name` gives an id as the quirks would have it.
 */

// What every grid game's page does: choosing a cell, writing in it, and asking the judge.
const GridPage = (() => {
  const SLOW_INPUT_MS = 45;
  const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
  const { deal = "", puzzle = "", quirks = "" } = part(".board").dataset;

  return {
    /** @param {GridSkin} skin */
    run({ help, keys, draw }) {
      const cells = draw(part(".board"), JSON.parse(puzzle), (id) => (quirks.includes("other-ids") ? `new-${id}` : id));
      let [chosen, lastKey, isOver] = [-1, -Infinity, false];

      const choose = (/** @type {number} */ index) => {
        chosen = index;
        cells.forEach((cell, own) => cell.classList.toggle("chosen", own === index));
      };
      const write = (/** @type {string} */ sign) => {
        if (cells[chosen] && !cells[chosen].classList.contains("clue") && !isOver) cells[chosen].textContent = sign;
      };

      async function submit() {
        const ans = cells.map((cell) => cell.textContent || ".").join("");
        const reply = await fetch("check.php", { method: "POST", body: new URLSearchParams({ u: deal, ans }) }).catch(() => null);
        part("#widgetresponse").innerHTML = reply && reply.ok ? await reply.text() : "<p>The judge did not answer.</p>";
        isOver = Boolean(part("#widgetresponse a"));
      }

      cells.forEach((cell, index) => {
        cell.classList.toggle("clue", Boolean(cell.textContent));
        cell.addEventListener("click", () => choose(index));
      });
      window.addEventListener("keydown", ({ key, timeStamp }) => {
        if (quirks.includes("slow-input") && timeStamp - lastKey < SLOW_INPUT_MS) return;
        lastKey = timeStamp;
        if (key === "Backspace" || key === "Delete") write("");
        else if (key.length === 1 && keys.includes(key)) write(key);
      });
      for (const sign of [...keys, ""]) {
        const button = Object.assign(document.createElement("button"), { textContent: sign || "←", title: sign ? "" : "Clear the cell" });
        part(".pad").appendChild(button).addEventListener("click", () => write(sign));
      }
      part(".help").textContent = help;
      part(".check").addEventListener("click", (event) => {
        event.preventDefault();
        submit();
      });
    },
  };
})();
