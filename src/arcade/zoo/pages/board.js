/* exported ZooBoard */
/* global Zoo, ZooDom, ZooDrawn, ZooElements, ZooIcons, ZooLattice, ZooRound, ZooTheme */

/**
 * How a cell looks, whatever the markup.
 * @typedef {object} ZooLook
 * @property {string} [text]
 * @property {string} [icon]
 * @property {string} [corner] A small label. It is "" in the other cells of a game that has them.
 * @property {string} [fill]
 * @property {string} [ink]
 * @property {number} [scale] The size of the text, as a part of the cell's.
 * @property {number} [weight]
 * @property {boolean} [isRaised]
 * @property {boolean} [isHidden]
 * @property {boolean} [isOpen] Whether its field may be typed in.
 */

/** @typedef {{rows: string[][], look: (label: string) => ZooLook, press: (label: string) => void}} ZooKeys */

/**
 * What a game asks of its board.
 * @typedef {object} ZooPlan
 * @property {string} markup
 * @property {number} rows
 * @property {number} columns
 * @property {number} size Of a cell, in pixels, if there is room.
 * @property {number[]} gaps Those that suit the game.
 * @property {(cell: number) => ZooLook} look
 * @property {(cell: number, other: number) => boolean} [isHeavy] Whether a thick line parts two cells.
 * @property {{rows: string[][], columns: string[][], isAfter: boolean}} [clues]
 * @property {ZooKeys} [keys] To be drawn on the board's canvas.
 * @property {string} [ground] What shows in the gaps between cells that have no lines.
 * @property {string[]} [lineKinds]
 * @property {boolean} [isCasedByCss]
 */

/**
 * A plan with all choices made.
 * @typedef {ZooPlan & {lattice: ReturnType<typeof ZooLattice>, gap: number, rounding: number, lines: string, clueSize: number,
 *   slot: number, looks: () => ZooLook[], isHeavySide: (cell: number, side: number) => boolean}} ZooShape
 */

/**
 * @typedef {object} ZooSurface
 * @property {Element} node
 * @property {() => void} draw
 * @property {(event: MouseEvent) => number} cellAt It is -1 off the cells.
 * @property {(cell: number) => number[]} cornerOf From the board's own top left.
 * @property {HTMLElement[]} [fields]
 * @property {(text: string, options: string[], pick: () => void) => void} [cover] Draws a menu or a message over a canvas.
 */

/**
 * @typedef {object} ZooView
 * @property {HTMLElement} node
 * @property {ZooShape} shape
 * @property {() => ZooSurface} surface
 * @property {() => void} draw
 * @property {() => void} moved Draws the board after a move, which on some pages builds it anew.
 * @property {(type: string, act: (cell: number, event: MouseEvent) => void) => void} on
 * @property {(act: (cell: number, isRight: boolean, event: MouseEvent) => void) => void} onPress
 * @property {ZooSurface["cover"]} cover
 */

// A game's board, in whichever markup the page has.
const ZooBoard = (() => {
  const MARKUPS = ["grid", "table", "table", "rows", "floats", "absolute", "buttons", "components", "svg", "svg", "canvas", "canvas", "canvas", "canvases"];
  const SMALLEST_CELL = 24;

  /** @param {ZooPlan} plan @returns {ZooShape} */
  function shapeOf(plan) {
    const lattice = ZooLattice(plan.rows, plan.columns);
    const gap = Zoo.choose("gap", plan.gaps);
    const lines = Zoo.choose("lines", plan.lineKinds ?? (gap ? ["none", "own"] : ["shared", "shared", "own"]));
    const room = document.documentElement.clientWidth - 24 - (Zoo.plain ? 0 : 100);
    const size = Math.max(SMALLEST_CELL, Math.min(plan.size, Math.floor((room - gap) / plan.columns) - gap));
    const clueSize = Math.max(13, Math.round(size * 0.45));
    const usual = { text: "", fill: ZooTheme.cell, ink: ZooTheme.ink, weight: ZooTheme.weight, scale: Zoo.between("text_percent", 46, 64, 56) / 100 };
    return {
      ...plan,
      lattice,
      gap,
      lines,
      size,
      clueSize,
      slot: Math.round(clueSize * 1.6),
      rounding: gap > 1 ? Zoo.choose("rounding", [5, 0, 0, 3, 8]) : 0,
      ground: plan.ground ?? (lines === "none" && gap ? ZooTheme.line : "transparent"),
      looks: () => lattice.cells.map(plan.look).map((look) => ({ ...usual, ...look, ...(look.icon && ZooIcons.way() === "sign" && ZooIcons.sign(look.icon)) })),
      isHeavySide(cell, side) {
        const other = lattice.step(cell, lattice.SIDES[side]);
        return Boolean(plan.isHeavy) && (other < 0 || plan.isHeavy(cell, other));
      },
    };
  }

  /** @param {ZooPlan} plan @returns {ZooView} */
  function make(plan) {
    const shape = shapeOf(plan);
    const build = () => (plan.markup === "svg" || plan.markup === "canvas" ? ZooDrawn.surface(shape) : ZooElements(shape));
    const isRebuilt = plan.markup !== "canvas" && Zoo.oneIn("rebuilt", 6);
    let surface = build();
    // A wide minefield scrolls on a phone.
    const node = ZooDom.make("div", "game", `position:relative;user-select:none;-webkit-user-select:none;touch-action:manipulation;${Zoo.plain ? "max-width:100%;overflow-x:auto" : ""}`, surface.node);
    node.addEventListener("contextmenu", (event) => event.preventDefault());
    surface.draw();

    /** @type {ZooView["on"]} */
    function on(type, act) {
      node.addEventListener(type, (/** @type {MouseEvent} */ event) => {
        const cell = ZooRound.isOn() && surface.node.contains(/** @type {Node} */ (event.target)) ? surface.cellAt(event) : -1;
        if (cell >= 0) act(cell, event);
      });
    }

    return {
      node,
      shape,
      on,
      cover: surface.cover,
      surface: () => surface,
      draw: () => surface.draw(),
      moved() {
        if (isRebuilt) {
          const old = surface.node;
          surface = build();
          old.replaceWith(surface.node);
        }
        surface.draw();
      },
      onPress(act) {
        const type = Zoo.choose("acts_on", ["click", "click", "mousedown", "mouseup", "pointerdown"]);
        on(type, (cell, event) => act(cell, event.button === 2, event));
        if (type === "click") on("contextmenu", (cell, event) => act(cell, true, event));
      },
    };
  }

  return {
    make,
    /** @param {string[]} own Markups that only this game has. */
    markup: (own = [], usual = "grid") => Zoo.choose("markup", [usual, ...own, ...MARKUPS]),
  };
})();
