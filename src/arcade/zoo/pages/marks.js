/* exported ZooMarks */
/* global Zoo, ZooBoard, ZooIcons, ZooPad, ZooRound, ZooTheme */

/**
 * The controls of a game in which a cell is marked, ruled out or left alone.
 * @param {object} game
 * @param {Omit<ZooPlan, "markup" | "look">} game.plan
 * @param {string[]} game.names Of the mark, and of what rules a cell out.
 * @param {(cell: number) => boolean} game.isFixed
 * @param {(cell: number, isRuledOut: boolean, marked: boolean[]) => ZooLook} game.look
 * @param {(marked: boolean[]) => boolean} game.obeys
 * @param {boolean} [game.paints] Whether dragging marks every cell on its way.
 */
const ZooMarks = ({ plan, names: [mark, blank], isFixed, look, obeys, paints = false }) => {
  const [EMPTY, MARKED, RULED_OUT] = [0, 1, 2];
  const NOTES = {
    click: `Left click: ${mark}. Right click: ${blank}.`,
    "right-click": `Left click: ${blank}. Right click: ${mark}.`,
    cycle: `Clicks cycle a square: ${mark}, ${blank}, empty.`,
    "cycle-back": `Clicks cycle a square: ${blank}, ${mark}, empty.`,
    tools: "Choose a tool, then click squares.",
  };
  const marking = Zoo.choose("marking", ["click", "click", "click", "right-click", "cycle", "cycle-back", "tools"]);
  const needsBlanks = Zoo.oneIn("needs_blanks", 8);
  const states = Array(plan.rows * plan.columns).fill(EMPTY);
  let marked = states.map(() => false);
  let tool = marking === "tools" && Zoo.oneIn("starts_on_blank", 4) ? RULED_OUT : MARKED;
  ZooIcons.way();
  const board = ZooBoard.make({ ...plan, markup: ZooBoard.markup(), look: (cell) => look(cell, states[cell] === RULED_OUT, marked) });

  /** @param {number} cell @param {boolean} isRight */
  function next(cell, isRight) {
    if (marking.startsWith("cycle")) return (states[cell] + ((marking === "cycle") === isRight ? 2 : 1)) % 3;
    const wanted = isRight === (marking === "right-click") ? tool : RULED_OUT;
    return states[cell] === wanted ? EMPTY : wanted;
  }

  /** @param {number} cell @param {number} state */
  function set(cell, state) {
    if (isFixed(cell) || states[cell] === state) return;
    states[cell] = state;
    marked = states.map((own) => own === MARKED);
    board.moved();
    ZooRound.moved();
  }

  if (paints) {
    let stroke = -1;
    board.on("mousedown", (cell, event) => {
      stroke = ZooRound.takes() ? next(cell, event.button === 2) : -1;
      if (stroke >= 0) set(cell, stroke);
    });
    board.on("mousemove", (cell, event) => (event.buttons && stroke >= 0 ? set(cell, stroke) : (stroke = -1)));
  } else board.onPress((cell, isRight) => ZooRound.takes() && set(cell, next(cell, isRight)));

  function toolbar() {
    const labels = [mark, blank].map((name) => name[0].toUpperCase() + name.slice(1));
    const pad = ZooPad({
      rows: [labels],
      look: (label) => (label === labels[tool - 1] ? { fill: ZooTheme.accent, ink: ZooTheme.onAccent } : {}),
      press(label) {
        tool = labels.indexOf(label) + 1;
        pad.draw();
      },
    });
    return pad.node;
  }

  return {
    board,
    note: NOTES[marking] + (needsBlanks ? " No square may be left undecided." : ""),
    above: marking === "tools" ? [toolbar()] : [],
    examples: [false, true, false, false, true].map((isChosen) => (isChosen ? { fill: ZooTheme.accent } : {})),
    isSolved: () => obeys(marked) && !(needsBlanks && states.some((state, cell) => state === EMPTY && !isFixed(cell))),
  };
};
