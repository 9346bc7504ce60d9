/* exported ZooWordle */
/* global Zoo, ZooBoard, ZooDom, ZooPad, ZooRound, ZooShell */

/** @returns {ZooGame} */
const ZooWordle = () => {
  const TRIES = 6;
  const [ABSENT, ELSEWHERE, RIGHT] = [0, 1, 2];
  // The fills for absent, elsewhere and right, and the ink on them.
  const PALETTES = {
    classic: ["#787c7e", "#c9b458", "#6aaa64", "#fff"],
    night: ["#3a3a3c", "#b59f3b", "#538d4e", "#fff"],
    contrast: ["#787c7e", "#85c0f9", "#f5793a", "#fff"],
    named: ["gray", "yellow", "green", "#000"],
    orange: ["#8a8a8a", "orange", "#2e9e44", "#fff"],
    pastel: ["#c4c8cc", "#f7e08b", "#9bdc9f", "#222"],
    slate: ["#64748b", "#eab308", "#22c55e", "#fff"],
  };
  const secret = String(Zoo.puzzle.secret).toUpperCase();
  const accepted = new Set([...Zoo.puzzle.words, secret].map((word) => word.toUpperCase()));
  const { length } = secret;
  const palette = Zoo.choose("palette", /** @type {(keyof typeof PALETTES)[]} */ (Object.keys(PALETTES)));
  const markup = ZooBoard.markup(["rows", "rows", "inputs", "inputs"]);
  const entry = Zoo.choose("entry", markup === "inputs" ? ["fields"] : ["keydown", "keydown", "keydown", "keyup", "screen", "field"]);
  const pad = Zoo.choose("pad", ["below", "below", ...(entry === "screen" ? [] : ["none"]), ...(markup === "canvas" ? ["drawn", "drawn", "drawn"] : [])]);
  const [enter, erase] = [Zoo.choose("enter_label", ["Enter", "ENTER", "↵", "GO"]), Zoo.choose("erase_label", ["⌫", "Del", "←", "Back"])];
  const [isNaive, isGrowing] = [Zoo.oneIn("naive_colours", 5), Zoo.oneIn("growing", 7)];
  const [refusal, clearsRefused] = [Zoo.choose("refusal", ["toast", "toast", "silent", "alert"]), Zoo.oneIn("clears_refused", 4)];
  const revealMs = Zoo.choose("reveal_ms", [0, 0, 100, 250]);
  const field = Object.assign(ZooDom.field("width:150px;text-transform:uppercase"), { maxLength: length, placeholder: "Your guess" });
  /** The letters of all guesses, and the marks of those revealed so far. */
  let letters = "";
  /** @type {number[]} */
  const marks = [];
  let [guesses, isRevealing] = [0, false];
  const painted = (/** @type {number} */ mark) => (mark >= 0 ? { fill: PALETTES[palette][mark], ink: PALETTES[palette][3] } : {});

  /** @param {string} guess */
  function score(guess) {
    const spare = [...secret].filter((letter, index) => letter !== guess[index]);
    return [...guess].map((letter, index) => {
      if (letter === secret[index]) return RIGHT;
      if (!(isNaive ? secret : spare).includes(letter)) return ABSENT;
      spare[spare.indexOf(letter)] = "";
      return ELSEWHERE;
    });
  }

  function focus() {
    if (entry === "field") field.focus({ preventScroll: true });
    if (entry === "fields") board.surface().fields[Math.min(letters.length, (guesses + 1) * length - 1)]?.focus({ preventScroll: true });
  }

  function show() {
    board.moved();
    keypad?.draw();
    field.value = letters.slice(guesses * length);
    focus();
  }

  async function submit() {
    const guess = letters.slice(guesses * length);
    if (!accepted.has(guess)) {
      const reason = guess.length < length ? "Not enough letters" : "Not in word list";
      if (clearsRefused) letters = letters.slice(0, guesses * length);
      if (guess && refusal === "toast") ZooShell.toast(reason, 1200);
      if (guess && refusal === "alert") setTimeout(() => alert(reason));
      return;
    }
    isRevealing = true;
    for (const mark of score(guess)) {
      if (revealMs) await new Promise((resolve) => setTimeout(resolve, revealMs));
      marks.push(mark);
      board.draw();
    }
    [guesses, isRevealing] = [guesses + 1, false];
    show();
    if (guess === secret) ZooRound.end(true);
    else if (guesses === TRIES) ZooRound.end(false, `The word was ${secret}.`);
  }

  /** @param {string} label */
  function press(label) {
    const typed = letters.length - guesses * length;
    if (!isRevealing && ZooRound.takes()) {
      if (label === enter) submit();
      else if (label === erase) letters = typed ? letters.slice(0, -1) : letters;
      else if (typed < length) letters += label;
    }
    show();
  }

  /** @param {KeyboardEvent} event */
  function type(event) {
    const label = { Enter: enter, Backspace: erase }[event.key] ?? (/^[a-z]$/i.test(event.key) && event.key.toUpperCase());
    if (!label || !ZooRound.isOn()) return;
    event.preventDefault();
    press(label);
  }

  /** @type {ZooKeys} */
  const keys = {
    rows: [[..."QWERTYUIOP"], [..."ASDFGHJKL"], Zoo.oneIn("enter_last", 3) ? [erase, ..."ZXCVBNM", enter] : [enter, ..."ZXCVBNM", erase]],
    look: (label) => painted(Math.max(...marks.filter((_, cell) => letters[cell] === label))),
    press,
  };
  const keypad = pad === "below" ? ZooPad(keys) : null;
  const board = ZooBoard.make({
    markup,
    rows: TRIES,
    columns: length,
    size: Zoo.between("cell", 42, 64, 56),
    gaps: [5, 3, 4, 6, 8],
    lineKinds: ["own"],
    isCasedByCss: Zoo.oneIn("cased_by_css", 3),
    keys: pad === "drawn" ? keys : undefined,
    look(cell) {
      const row = Math.floor(cell / length);
      return { text: letters[cell] ?? "", ...painted(marks[cell]), isOpen: row === guesses, isHidden: isGrowing && row > guesses };
    },
  });

  if (entry === "fields") board.node.addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || type(event));
  else if (entry === "field") {
    field.addEventListener("keydown", (event) => event.key === "Enter" && press(enter));
    field.addEventListener("input", () => {
      if (!isRevealing && ZooRound.isOn()) letters = letters.slice(0, guesses * length) + field.value.toUpperCase().replace(/[^A-Z]/g, "").slice(0, length);
      show();
    });
  } else if (entry !== "screen") ZooShell.onKey(entry === "keyup" ? entry : "keydown", type);
  // Or Enter would also press the key that was last clicked.
  keypad?.node.addEventListener("mousedown", (event) => event.preventDefault());

  return {
    titles: ["Wordle", "Wordle Clone", "Guess the Word", "Word Guess", "Wordly", "Five Letters"],
    rules: `Guess the ${length}-letter word in ${TRIES} tries. The colours show how close you were.`,
    note: [entry === "screen" && "Use the keys on the screen.", palette === "contrast" && "Orange is in the right place, and blue is elsewhere in the word."].filter(Boolean).join(" "),
    examples: [..."WEARYPILLSVAGUE"].map((text, index) => ({ text, ...painted({ 0: RIGHT, 6: ELSEWHERE, 13: ABSENT }[index]) })),
    board,
    below: [entry === "field" && ZooDom.row([field, ZooDom.button("Guess", () => press(enter))]), keypad?.node].filter(Boolean),
    begin: focus,
  };
};
