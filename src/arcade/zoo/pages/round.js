/* exported ZooRound */
/* global People, Zoo, ZooDom, ZooShell, ZooTheme */

// How a round stands, and how its end is told to the player and to the server.
const ZooRound = (() => {
  const { make, button } = ZooDom;
  const PRAISE = ["You win!", "Congratulations!", "Solved!", "Well done, you solved it!", "Puzzle complete!", "You won!", "Victory!", "Nice work!", "You did it!", "Splendid", "That's the one. See you tomorrow."];
  const LAMENTS = ["Game over. You lost.", "You lose!", "Game over", "Better luck next time.", "Oh no! Try again."];
  const [praise, lament] = [Zoo.choose("praise", PRAISE), Zoo.choose("lament", LAMENTS)];
  const pause = Zoo.choose("drops_within_ms", [0, 0, 0, 0, 0, 0, 40, 110]);
  const flashes = Zoo.oneIn("flashes", 2);
  const status = make("div", "status", "min-height:28px;font-size:20px;font-weight:700");
  let [isOn, isForfeit, lastMove] = [false, false, -Infinity];
  let [verdict, check, rebuke] = ["line", "none", ""];
  /** @type {ZooGame} */
  let game;
  /** @type {HTMLElement[]} Messages for a loss and a win that are in the page all along. */
  let waiting = [];

  /** @param {string} text */
  function say(text, colour = ZooTheme.bad) {
    status.textContent = text;
    status.style.color = colour;
  }

  /** @param {boolean} isWon @param {string} detail */
  function announce(isWon, detail) {
    const text = `${isWon ? praise : lament} ${detail}`.trim();
    const colour = isWon ? ZooTheme.good : ZooTheme.bad;
    if (verdict === "line") say(text, colour);
    else if (verdict === "game-over") say(`Game over! ${isWon ? praise : `You lost. ${detail}`}`, ZooTheme.ink);
    else if (verdict === "dialog") ZooShell.dialog([make("h2", "heading", "margin:0", text), button("Play again", () => location.reload())]);
    else if (verdict === "toast") ZooShell.toast(text, 3000);
    else if (verdict === "alert") setTimeout(() => alert(text), 60);
    else if (verdict === "hidden") Object.assign(waiting[Number(isWon)].style, { display: "block", visibility: "visible", opacity: "1" });
    else if (verdict === "drawn") game.board.cover(text, [], () => {});
    else if (verdict === "glow" && flashes) game.board.node.animate({ filter: ["invert(1)", "invert(1)"] }, 500);
    else if (verdict === "glow") game.board.node.style.boxShadow = `0 0 14px 5px ${colour}`;
  }

  /** @param {boolean} isWon */
  function end(isWon, detail = "") {
    if (!isOn) return;
    isOn = false;
    if (isWon) navigator.sendBeacon("won");
    say("");
    if (People.isOn) People.tell({ isWon });
    else announce(isWon, detail);
  }

  function judge() {
    if (!isOn) return;
    const isSolved = game.isSolved();
    if (isSolved || check === "final") end(isSolved);
    else say(rebuke);
  }

  /** The deal holds no answer to show, so a control that would give it away forfeits the round. */
  function giveAway() {
    navigator.sendBeacon("cheated");
    [isOn, isForfeit] = [false, true];
    say("You asked for the answer, so this round is forfeit.");
  }

  function clock() {
    const node = make("span", "timer", "min-width:56px", "0:00");
    let seconds = 0;
    setInterval(() => {
      seconds += Number(isOn);
      node.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    }, 1000);
    return node;
  }

  function hideMessages() {
    const css = { display: "display:none", visibility: "visibility:hidden", opacity: "opacity:0" }[Zoo.choose("hidden_by", ["display", "visibility", "opacity"])];
    waiting = [lament, praise].map((text) => make("div", "message", `grid-area:1/1;font-size:22px;font-weight:700;text-align:center;${css}`, text));
    return make("div", "messages", "display:grid;min-height:32px", ...waiting);
  }

  return {
    end,
    isOn: () => isOn,

    /**
     * Returns the parts of the page that belong to the round.
     * @param {ZooGame} own
     */
    prepare(own) {
      game = own;
      verdict = Zoo.choose("verdict", ["line", "dialog", "toast", "alert", "hidden", "game-over", "glow", "none", "none", ...(game.board.cover ? ["drawn", "drawn", "drawn"] : [])]);
      if (game.isSolved) check = Zoo.choose("check", ["none", "none", "none", "none", "button", "button", "final"]);
      const label = check === "none" ? "" : Zoo.choose("check_label", ["Check", "Check", "Check answer", "Validate", "Submit", "Done", "Verify"]);
      if (check === "button") rebuke = Zoo.choose("rebuke", ["Not solved yet.", "Something is wrong.", "Incorrect, keep trying.", "Not quite!"]);
      const giveaway = Zoo.choose("giveaway", ["none", "none", "none", "Hint", ...(game.isSolved ? ["Solve", "Solve", "Show answer"] : [])]);
      const again = Zoo.choose("again", ["New game", "Restart", "Reset", "none"]);
      const buttons = [label && button(label, judge), giveaway !== "none" && button(giveaway, giveAway), again !== "none" && !People.isOn && button(again, () => location.reload())].filter(Boolean);
      if (Zoo.oneIn("buttons_reversed", 2)) buttons.reverse();
      if (Zoo.oneIn("clock", 3)) buttons.push(clock());
      if (Zoo.plain) status.setAttribute("role", "status");
      return {
        status: verdict === "hidden" ? ZooDom.column([hideMessages(), status], 0) : status,
        buttons,
        note: label && `Press ${label} when you have finished.${check === "final" ? " You have one try." : ""}`,
      };
    },

    begin() {
      isOn = !isForfeit;
      ZooShell.focus();
      game.begin?.();
    },

    /** Whether the page heeds a move made now. */
    takes() {
      if (!isOn || performance.now() - lastMove < pause) return false;
      lastMove = performance.now();
      return true;
    },

    /** Is called after each move of a game that has `isSolved`. */
    moved() {
      say("");
      if (check === "none" && game.isSolved()) end(true);
    },
  };
})();
