/* global People */
// The play page's behaviour, with the real page's events and delays. Its data is in inline globals.
(() => {
  const delays = Number(/** @type {HTMLElement} */ (document.currentScript).dataset.delays);
  const TAB_SLIDE_MS = 400 * delays;
  const SUCCESS_SHOWN_MS = 1300 * delays;
  const ERROR_SHOWN_MS = 7000;
  const [CHECK, HINT, SUBMIT] = ["1", "2", "3"];

  const page = /** @type {any} */ (window);
  const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
  const all = (/** @type {string} */ css) => /** @type {HTMLElement[]} */ (Array.from(document.querySelectorAll(css)));
  const labelOf = (/** @type {string} */ letter, /** @type {string} */ number) =>
    page[`label${letter.toLowerCase()}_ary`][Number(number) - 1];

  /** @type {string[]} */
  const cells = page.map1;
  /** @typedef {Record<string, "markedtrue" | "markedfalse" | undefined>} Marks */
  /** @type {Marks} */
  let marks = {};
  /** @type {Marks[]} */
  const history = [];
  let lastChanged = "";

  /** @param {HTMLElement} box @param {string} text @param {number} width @param {number} height @param {boolean} centred */
  function drawUpright(box, text, width, height, centred) {
    box.innerHTML = `<svg width="${width}" height="${height}"><text transform="rotate(-90)" y="${width / 2 + 4}"
      x="${centred ? -height / 2 : 6 - height}" text-anchor="${centred ? "middle" : "start"}"></text></svg>`;
    /** @type {Element} */ (box.querySelector("text")).textContent = text;
  }

  /** @param {string} holder @param {string} kind @param {string} text */
  function announce(holder, kind, text) {
    if (People.isOn) return People.tell({ text });
    const box = Object.assign(document.createElement("div"), { className: `alert-box ${kind}`, textContent: text });
    byId(holder).replaceChildren(box);
    setTimeout(() => (box.style.opacity = "0"), ERROR_SHOWN_MS - 500);
    setTimeout(() => box.remove(), ERROR_SHOWN_MS);
  }

  /** @param {string} id */
  function showTab(id) {
    for (const link of all("#tab-items a")) link.classList.toggle("current", link.getAttribute("href") === `#${id}`);
    for (const tab of all(".tabs-inner")) tab.classList.toggle("hidden", tab.id !== id);
  }

  /**
   * The other cells in a cell's row and column, within its block.
   * @param {string} id
   */
  const rivalsOf = (id) =>
    cells.filter((other) => other[0] === id[0] && other[2] === id[2] && (other[1] === id[1]) !== (other[3] === id[3]));

  /** @param {Marks} next */
  function commit(next) {
    history.push(marks);
    marks = next;
    redraw();
  }

  /** @param {string} id */
  function cycle(id) {
    if (!page.boardactive) return;
    if (!marks[id]) {
      commit({ ...marks, [id]: "markedfalse" });
    } else if (marks[id] === "markedtrue") {
      // An O takes its automatic Xs with it only if it was the last change.
      commit({ ...(lastChanged === id ? history[history.length - 1] : marks), [id]: undefined });
    } else if (rivalsOf(id).some((rival) => marks[rival] === "markedtrue")) {
      announce("gridary", "ab_warning", "That row or column already has a match.");
      return;
    } else {
      commit({ ...marks, ...Object.fromEntries(rivalsOf(id).map((rival) => [rival, "markedfalse"])), [id]: "markedtrue" });
    }
    lastChanged = id;
  }

  function redraw() {
    for (const id of cells) byId(id).className = `gridbox ${marks[id] || ""}`.trim();
    for (const button of ["undo_button", "check_button"]) byId(button).classList.toggle("hidden", history.length === 0);

    const answerCells = cells.slice(0, page.maxz);
    for (const answer of all(".answercell")) answer.textContent = "";
    for (const id of answerCells.filter((id) => marks[id] === "markedtrue")) {
      byId(`answergrid${id[2]}${Number(id[1]) - 1}`).textContent = labelOf(id[2], id[3]);
    }
    // As on the real page, the saved state goes stale once the grid is right.
    const isRight = page.refigureGrid(answerCells.map((id) => (marks[id] === "markedtrue" ? 1 : 0)).join("") + page.magic);
    if (isRight && People.isOn) ask(SUBMIT);
    if (!isRight) {
      byId("gridstate").textContent = cells.map((id) => ({ markedtrue: 1, markedfalse: 9, none: 0 }[marks[id] || "none"])).join("");
    }

    const isFull = all(".answercell").every((answer) => answer.textContent);
    if (isFull && byId("soltable").classList.contains("hidden")) slideToAnswers();
    byId("soltable").classList.toggle("hidden", !isFull);
  }

  function slideToAnswers() {
    const [current] = all(".tabs-inner:not(.hidden)");
    current.animate({ opacity: [1, 0] }, TAB_SLIDE_MS / 2);
    setTimeout(() => {
      showTab("tabs-4");
      byId("tabs-4").animate({ transform: ["translateX(100%)", "none"] }, TAB_SLIDE_MS / 2);
    }, TAB_SLIDE_MS / 2);
  }

  /**
   * Like the real page, this shows nothing if the request fails.
   * @param {string} operation
   */
  async function ask(operation) {
    if (!page.boardactive) return;
    const marked = cells.filter((id) => marks[id]);
    const json = JSON.stringify(Object.fromEntries(marked.map((id) => [id, marks[id] === "markedtrue" ? 9 : 1])));
    const body = new URLSearchParams({ id: byId("uid").value, json, o: operation });
    const reply = await People.ask("hints/solve.php", { method: "POST", body });
    obey(await reply.text(), json);
  }

  /** @param {string} reply @param {string} json */
  function obey(reply, json) {
    const [word, detail] = reply.split("|");
    if (word === "SOLUTION-TRUE") {
      page.boardactive = false;
      byId("solution_error").replaceChildren();
      if (People.isOn) return People.tell({ isWon: true });
      announce("congrats", "ab_success", "You've solved the puzzle correctly!");
      byId("ans").value = json;
      byId("gc").value = detail;
      setTimeout(() => document.forms.namedItem("gameform").submit(), SUCCESS_SHOWN_MS);
    } else if (word === "SOLUTION-FALSE") {
      announce("solution_error", "ab_error", "Your solution is not correct.");
    } else if (word === "ERRORSFOUND") {
      erase(detail.split(","));
      announce("gridary", "ab_warning", "The wrong marks are cleared.");
    } else if (word === "HINT") {
      announce("gridary", "ab_warning", `${byId(`labelleftA${detail[1]}`).textContent} goes with ${labelOf(detail[2], detail[3])}.`);
    } else if (word === "NOPROBLEMS") {
      announce("gridary", "ab_warning", "No mark is wrong.");
    }
  }

  const mark = People.kept(cycle);
  const erase = People.kept((/** @type {string[]} */ ids) => commit({ ...marks, ...Object.fromEntries(ids.map((id) => [id, undefined])) }));
  const undo = People.kept(() => {
    [marks, lastChanged] = [history.pop() || {}, ""];
    redraw();
  });

  const tops = all(".labelboxv").map((box) => ({ box, text: labelOf(box.id[8], box.id.slice(9)) }));
  const height = 16 + 7 * Math.max(...tops.map(({ text }) => text.length));
  for (const { box, text } of tops) drawUpright(box, text, 32, height, false);
  for (const box of all(".hlabel")) {
    const name = all(".answergrid_head")[Number(box.id.slice("labelblack".length))].textContent.toLowerCase();
    drawUpright(box, name, 20, 32 * Number(box.getAttribute("rowspan")), true);
  }

  for (const box of all(".gridbox")) {
    box.addEventListener(People.isOn ? "click" : "mouseup", () => mark(box.id));
    box.addEventListener("touchstart", (event) => {
      // A person's finger may be scrolling.
      if (People.isOn) return;
      event.preventDefault();
      cycle(box.id);
    });
  }
  for (const link of all("#tab-items a")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      showTab(link.getAttribute("href").slice(1));
    });
  }
  for (const clue of all(".clue")) {
    const twins = [clue, byId(`used${clue.id}`)];
    const swap = () => {
      for (const twin of twins) twin.classList.toggle("hidden");
      byId("usedcluestitle").classList.toggle("hidden", all(".usedclue:not(.hidden)").length === 0);
    };
    for (const twin of twins) twin.addEventListener("click", swap);
  }
  byId("submit_button").addEventListener("click", () => ask(SUBMIT));
  byId("hint_button").addEventListener("click", () => ask(HINT));
  byId("check_button").addEventListener("click", () => ask(CHECK));
  byId("undo_button").addEventListener("click", () => page.boardactive && undo());
  byId("startover_button").addEventListener("click", () => {
    if (page.boardactive && window.confirm("Clear the whole grid?")) erase(cells);
  });
  People.fit(byId("puzzletable"));
  People.begin("Each item goes with exactly one item of every other group. Use the clues to find them. Press a cell once for no, and again for yes.");
})();
