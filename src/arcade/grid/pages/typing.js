/* exported Typing */
/* global GridPage, People */

/**
 * Controls for a game in which a cell is chosen, and a digit typed or pressed.
 * @param {string} keys
 * @param {(cell: HTMLElement) => Element} holderOf What shows a cell's digit. One that has it from the start keeps it.
 * @returns {GridControls}
 */
const Typing = (keys, holderOf = (cell) => cell) => (cells) => {
  const { part, ray, lines } = GridPage;
  const holders = cells.map(holderOf);
  const isFixed = holders.map((holder) => Boolean(holder.textContent));
  let chosen = -1;

  const choose = People.kept((/** @type {number} */ index) => {
    chosen = index;
    cells.forEach((cell, own) => cell.classList.toggle("chosen", own === index));
  });
  const write = People.kept((/** @type {string} */ sign) => {
    if (chosen < 0 || isFixed[chosen]) return;
    holders[chosen].textContent = sign;
    const signs = holders.map((holder) => holder.textContent);
    const repeated = lines.flatMap((line) => line.filter((own) => signs[own] && line.some((other) => other !== own && signs[other] === signs[own])));
    cells.forEach((cell, index) => cell.classList.toggle("clash", repeated.includes(index)));
    GridPage.changed();
  });

  cells.forEach((cell, index) => {
    cell.classList.toggle("clue", isFixed[index]);
    cell.addEventListener("pointerdown", () => choose(index));
  });
  window.addEventListener("keydown", (event) => {
    const side = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"].indexOf(event.key);
    if (chosen < 0 || !GridPage.takes(event)) return;
    if (side >= 0) {
      event.preventDefault();
      choose(ray(chosen, side)[0] ?? chosen);
    } else if (event.key === "Backspace" || event.key === "Delete") write("");
    else if (event.key.length === 1 && keys.includes(event.key)) write(event.key);
  });
  for (const sign of [...keys, ""]) {
    const button = Object.assign(document.createElement("button"), { textContent: sign || "←", title: sign ? "" : "Clear the cell" });
    part(".pad").appendChild(button).addEventListener("click", (event) => GridPage.takes(event) && write(sign));
  }
  return () => holders.map((holder) => holder.textContent || ".").join("");
};
