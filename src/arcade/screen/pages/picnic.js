/* global Levels, Easel */

(() => {
  const { box, line, oval, text } = Easel;
  const [CELL, FOODS, READY_MS] = [39, 3, 1500];
  // A step falls on a frame, and a frame's time is not exact.
  const FRAME_SLACK_MS = 4;
  /** @type {Record<string, number>} */
  const STEP_MS = { easy: 150, medium: 100, hard: 50 };
  /** @type {Record<string, number[]>} */
  const WAYS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

  const difficulty = Object.keys(STEP_MS).find((name) => name === Levels.query.get("difficulty")) || "easy";
  const asked = (Levels.query.get("size") || "").split("x").map(Number);
  const [columns, rows] = [26, 18].map((most, axis) => Math.min(Math.max(Math.floor(asked[axis]) || most, 4), most));
  const [left, top] = [599 - (columns * CELL) / 2, 451 - (rows * CELL) / 2];
  /** @type {(cell: number) => [number, number]} */
  const middle = (cell) => [left + ((cell % columns) + 0.5) * CELL, top + (Math.floor(cell / columns) + 0.5) * CELL];

  const backdrop = Easel.backdrop(() => {
    box([0, 0, 1200, 900], "#149a2c");
    for (let tuft = 0; tuft < 160; tuft++) {
      const [x, y] = [(tuft * 467) % 1200, 90 + ((tuft * 283) % 810)];
      line([[x - 7, y - 12], [x, y], [x + 2, y - 16], [x + 4, y], [x + 11, y - 11]], "#4cc43f", 3);
    }
    for (let cell = 0; cell < columns * rows; cell++) {
      const [x, y] = middle(cell);
      const shade = (Math.floor(cell / columns) % 2) - ((cell % columns) % 2);
      box([x - CELL / 2, y - CELL / 2, CELL + 0.5, CELL + 0.5], ["#005bc6", "#5cc7ff", "#ffffff"][shade + 1]);
    }
  });

  // By eighths of a turn from up.
  const ants = Array.from({ length: 8 }, (_, eighths) =>
    Easel.sprite(54, 54, () => {
      for (const side of [-1, 1]) {
        [-9, 0, 10].forEach((reach) => line([[0, reach / 3], [8 * side, reach / 2], [14 * side, reach + 2]], "#141414", 1.6));
        line([[0, -11], [7 * side, -21]], "#141414", 1.4);
      }
      oval([0, -1, 4.4, 9], "#141414");
      oval([0, -9, 4.4], "#262626");
      oval([0, 12, 6, 8], "#303030");
    }, (eighths * Math.PI) / 4),
  );
  const foods = ["#e8452c", "#f5a623", "#8fd026", "#9b59d0", "#a8642a", "#f58fb8"].flatMap((colour) => [
    Easel.sprite(CELL, CELL, () => (oval([0, 2, 12], colour, "#5a2410", 1.5), line([[0, -10], [4, -15]], "#1d6b22", 3))),
    Easel.sprite(CELL, CELL, () => line([[-13, 11], [0, -14], [13, 11], [-13, 11]], "#5a2410", 1.5, colour)),
  ]);

  Levels.run({
    levels: 1,
    keys: { ArrowLeft: "←", ArrowUp: "↑", ArrowDown: "↓", ArrowRight: "→" },
    begin({ random, score, end }) {
      const start = Math.floor(columns / 2);
      // From the head. Each ant has the way that it came in, and the way that it went on.
      const trail = [start + columns, start].map((cell) => ({ cell, from: WAYS.ArrowDown, to: WAYS.ArrowDown }));
      /** @type {Map<number, number>} */
      const laid = new Map();
      let [wanted, due] = [WAYS.ArrowDown, READY_MS];

      function layFood() {
        if (laid.size === FOODS) return;
        const taken = new Set([...trail.map(({ cell }) => cell), ...Array.from(laid.keys())]);
        const free = Array.from({ length: columns * rows }, (_, cell) => cell).filter((cell) => !taken.has(cell));
        while (laid.size < FOODS && free.length > 0) laid.set(free.splice(random(free.length), 1)[0], random(foods.length));
      }

      function step() {
        const [head] = trail;
        const [x, y] = [(head.cell % columns) + wanted[0], Math.floor(head.cell / columns) + wanted[1]];
        const cell = y * columns + x;
        if (x < 0 || y < 0 || x >= columns || y >= rows || trail.some((ant) => ant.cell === cell)) return end(false);
        head.to = wanted;
        trail.unshift({ cell, from: wanted, to: wanted });
        if (laid.delete(cell)) score(3);
        else trail.pop();
        layFood();
        if (trail.length === columns * rows) end(true);
      }

      layFood();
      return {
        // Only the last key before a step counts: there is no queue.
        key(/** @type {string} */ key) {
          const [way, { from }] = [WAYS[key], trail[0]];
          if (way && (way[0] !== -from[0] || way[1] !== -from[1])) wanted = way;
        },

        tick(/** @type {number} */ ms) {
          if (ms < due) return false;
          due = ms + STEP_MS[difficulty] - FRAME_SLACK_MS;
          step();
          return true;
        },

        draw() {
          backdrop();
          Easel.bar([["SCORE", score(), 162, 452], ["", "", 502, 712]], 70);
          text("LEVEL", [607, 23, 19], "#1c2c80");
          text(difficulty.toUpperCase(), [607, 45, 20]);
          laid.forEach((kind, cell) => foods[kind](...middle(cell)));
          for (const { cell, from, to } of trail) {
            const eighths = Math.round(Math.atan2(from[0] + to[0], -from[1] - to[1]) / (Math.PI / 4));
            ants[(eighths + 8) % 8](...middle(cell));
          }
        },
      };
    },
  });
})();
