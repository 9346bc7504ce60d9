/* exported togglePage, startGame */
/* global Arcade, People */

/** @typedef {{id: string, line: number | null, left: number, hints: [number, number, string, string][], words?: string[]}} SquardleState */

/** @param {string} name */
function togglePage(name) {
  document.querySelectorAll("main").forEach((page) => page.classList.toggle("hidden", page.id !== name));
}

/** Every game here is a new board, whichever kind is asked for. */
async function startGame() {
  const [CELL, MARKER, SMALL] = [120, 55, 28];
  const [BACKSPACE_MS, ILLEGAL_MS, MARKERS_AWAY_MS] = People.isOn ? [0, 2000, 0] : [90, 2000, 5000];
  const find = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const at = (/** @type {number} */ left, /** @type {number} */ top) => `left: ${left}px; top: ${top}px`;
  const picture = (/** @type {string} */ name) => ({ src: `graphics/${name}.png`, alt: "" });
  const [squares, letters, isOld] = [find("squaresDiv"), find("lettersDiv"), Arcade.has("original-page")];
  const small = Arcade.has("other-ids") ? "hint" : "small";

  /** @type {SquardleState} */
  let state = People.memory.deal ?? (await Arcade.post("deals", {}));
  Object.assign(People.memory, { deal: state });
  let [typed, guesses, lastBackspace, isBusy] = ["", 0, -Infinity, false];

  /** @param {boolean} areShown */
  function placeMarkers(areShown) {
    const offset = areShown && state.line !== null ? CELL * state.line + MARKER : -9999;
    find("columnMarker").style.left = find("rowMarker").style.top = `${offset}px`;
  }

  function showState() {
    if (isOld) find("remainingNumberImg").setAttribute("src", picture(`number_${state.left}`).src);
    else find("remainingNumberCss").textContent = `${state.left}`;
    find("youWin").classList.toggle("hidden", state.line !== null);
    find("gameOver").classList.toggle("hidden", state.line === null || state.left > 0);
  }

  function showTyped() {
    letters.querySelectorAll(".typed").forEach((letter) => letter.remove());
    const line = CELL * Number(state.line);
    Array.from(typed).forEach((letter, index) => {
      const places = new Set([at(CELL * index, line), at(line, CELL * index)]);
      places.forEach((style) => Arcade.add(letters, "div", { class: "typed", style }, letter));
    });
  }

  /** @param {[number, number, string, string]} hint */
  function showHint([x, y, letter, name]) {
    const place = `${x}_${y}_${guesses}`;
    if (find(`${small}_${place}`)) return;
    const earlier = squares.querySelectorAll(`[id^="${small}_${x}_${y}_"]`).length;
    const style = at(CELL * x + 5 + SMALL * (earlier % 4), CELL * y + 5 + SMALL * Math.floor(earlier / 4));
    Arcade.add(Arcade.add(squares, "div", { id: `${small}_${place}`, class: "small", style }), "img", picture(name));
    if (isOld) Arcade.add(letters, "img", { class: "small-letter", style, ...picture(`letter_${letter}`) });
    else Arcade.add(letters, "div", { id: `${small}_css_${place}`, class: "small-letter", style }, letter.toUpperCase());
    if (name.startsWith("green") && !find(`mid_${x}_${y}`)) {
      Arcade.add(letters, "div", { id: `mid_${x}_${y}`, class: "mid", style: at(CELL * x, CELL * y) }, letter);
    }
  }

  async function submit() {
    isBusy = true;
    /** @type {SquardleState | null} */
    const reply = await Arcade.post(`deals/${state.id}`, { word: typed });
    isBusy = false;
    if (reply) return accept(reply);
    letters.classList.add("illegal");
    People.tell({ text: "That is not in the list of words." });
    Arcade.pause(ILLEGAL_MS).then(() => letters.classList.remove("illegal"));
  }

  const accept = People.kept((/** @type {SquardleState} */ reply) => {
    reply.hints.forEach(showHint);
    [state, typed, guesses] = [reply, "", guesses + 1];
    showTyped();
    showState();
    placeMarkers(false);
    Arcade.pause(MARKERS_AWAY_MS).then(() => placeMarkers(true));
    const [across, down] = [0, 3].map((first) => reply.words?.slice(first, first + 3).join(", ").toUpperCase());
    if (across) People.tell({ isWon: reply.line === null, answer: `Across: ${across}. Down: ${down}.` });
  });

  /** @param {string} key */
  function press(key) {
    if (isBusy || state.line === null || state.left === 0) return;
    placeMarkers(true);
    if (key === "Enter") typed.length === 5 && submit();
    else if (key !== "Backspace") typed = (typed + key).slice(0, 5);
    else if (performance.now() - lastBackspace >= BACKSPACE_MS) [typed, lastBackspace] = [typed.slice(0, -1), performance.now()];
    showTyped();
  }

  for (let cell = 0; cell < 25; cell++) {
    const [x, y] = [cell % 5, Math.floor(cell / 5)];
    if (x % 2 + y % 2 < 2) Arcade.add(squares, "img", { id: `${x}_${y}`, style: at(CELL * x, CELL * y), ...picture("white") });
  }
  Arcade.addKeyboard(find("keyboard"), press);
  Arcade.onKey(press);
  showState();
  placeMarkers(true);
  People.fit(find("board"));
  People.begin(Array.from(document.querySelectorAll("#menu p"), (part) => part.textContent.replace(/\s+/g, " ")).join(" "));
}

if (People.isOn) {
  togglePage("game");
  startGame();
}
