/* global Arcade, Levels, Easel, People */

(() => {
  const { box, line, oval, text } = Easel;
  const tempo = Number(document.body.dataset.tempo);
  // A slower game shows a miss for longer, and is no slower over anything else.
  const [TURN_MS, MATCH_MS, MISS_MS] = [60 * tempo, 60 * tempo, 300];
  const GROUNDS = ["#79cff9", "#8fe08a", "#f9a8d0"];
  const COATS = ["#8a5a34", "#e8702a", "#8d959c", "#f7f3ee", "#3f9b4f", "#7d4fc4", "#d23c46", "#2a2d34", "#20a39e"];

  const backdrop = Easel.backdrop(() => {
    box([0, 0, 1200, 900], "#fffe77");
    for (let ring = 8; ring > 0; ring--) oval([600, 510, ring * 100], ring % 2 ? "#fffe77" : "#f8cd55");
  });

  /** @param {number} side @param {(unit: number) => void} draw In hundredths of the card. */
  const card = (side, draw) =>
    Easel.sprite(side, side, () => {
      box([-side / 2, -side / 2, side, side, side * 0.08], "#0019d6");
      draw(side / 100);
    });

  /** @param {number} side */
  const back = (side) =>
    card(side, (unit) => {
      box([-46 * unit, -46 * unit, 92 * unit, 92 * unit, 6 * unit], "#001ef5", "#fffd54", 2.5 * unit);
      [-26, 0, 26].forEach((x) => text("?", [x * unit, 0, (x ? 36 : 52) * unit], "#fff36b"));
    });

  // A creature is a coat, and one of two builds.
  /** @type {(side: number, creature: number, ground: string) => Function} */
  const face = (side, creature, ground) =>
    card(side, (unit) => {
      const at = (/** @type {number[]} */ ...lengths) => lengths.map((length) => length * unit);
      const [coat, hasLongEars] = [COATS[creature % COATS.length], creature >= COATS.length];
      box(at(-47, -47, 94, 94, 6), ground);
      [-1, 1].forEach((way) => oval(hasLongEars ? at(14 * way, -26, 8, 18) : at(28 * way, -20, 12), coat, "#22303c", 2 * unit));
      oval(hasLongEars ? at(0, 12, 27, 29) : at(0, 8, 35, 29), coat, "#22303c", 2 * unit);
      [-1, 1].forEach((way) => (oval(at(12 * way, 2, 7), "#ffffff", "#22303c", unit), oval(at(12 * way, 3, 3), "#22303c")));
      line([at(-10, 21), at(0, 26), at(10, 21)], "#f06e8c", 3 * unit);
    });

  /** @param {number} side */
  const oddFace = (side) =>
    card(side, (unit) => {
      box([-47 * unit, -47 * unit, 94 * unit, 94 * unit, 6 * unit], "#f1e6ff");
      text("W", [0, 0, 76 * unit], "#7d4fc4");
    });

  Levels.run({
    levels: 24,
    begin({ level, random, score, end }) {
      const [columns, rows] = [level, level - 1].map((rank) => Math.min(2 + Math.floor(rank / 2), 10));
      const [count, side] = [columns * rows, 690 / rows];
      const [left, top, seconds] = [592 - (columns * side) / 2, 160, 35 + Math.round(2.2 * count)];
      const draw = (/** @type {Function[]} */ pile) => pile.splice(random(pile.length), 1)[0];
      const stock = Array.from({ length: 18 * GROUNDS.length }, (_, kind) => () => face(side, kind % 18, GROUNDS[Math.floor(kind / 18)]));
      const pairs = Array.from({ length: count >> 1 }, () => draw(stock)());
      const [pile, stampBack] = [[...pairs, ...pairs, ...(count % 2 ? [oddFace(side)] : [])], back(side)];
      const cards = Array.from({ length: count }, () => ({ stamp: draw(pile), isUp: false, since: -Infinity, isGone: false, looks: 0 }));
      /** @type {typeof cards} */
      let turned = [];
      let [now, timeLeft, wasTurning] = [0, seconds, false];

      function settle() {
        const isPair = turned[0].stamp === turned[1].stamp;
        if (now < turned[1].since + TURN_MS + (isPair ? MATCH_MS : MISS_MS)) return;
        if (!isPair && Arcade.has("strict") && turned.some(({ looks }) => looks > 1)) end(false);
        turned.forEach((own) => Object.assign(own, { isUp: false, since: isPair ? now - TURN_MS : now, isGone: isPair }));
        [turned, wasTurning] = [[], true];
        if (isPair) score(level + 9);
        if (cards.filter(({ isGone }) => !isGone).length <= 1) end(true);
      }

      return {
        click(/** @type {number} */ x, /** @type {number} */ y) {
          const [column, row] = [(x - left) / side, (y - top) / side].map(Math.floor);
          const own = column >= 0 && column < columns && cards[row * columns + column];
          if (!own || own.isGone || own.isUp || turned.length === 2) return;
          turned.push(Object.assign(own, { isUp: true, since: now, looks: own.looks + 1 }));
          wasTurning = true;
        },

        tick(/** @type {number} */ ms) {
          const shown = timeLeft;
          [now, timeLeft] = [ms, Math.max(seconds - Math.floor(ms / 1000), 0)];
          if (turned.length === 2) settle();
          if (timeLeft === 0) end(false);
          if (timeLeft === 0 && People.isOn) cards.forEach((own) => Object.assign(own, { isUp: true, since: -Infinity }));
          const isNew = wasTurning || timeLeft !== shown;
          wasTurning = cards.some(({ since }) => now < since + TURN_MS);
          return isNew;
        },

        draw() {
          backdrop();
          Easel.bar([["SCORE", score(), 18, 333], ["TIME", timeLeft, 357, 552], ["LEVEL", level, 572, 803]]);
          cards.forEach(({ stamp, isUp, since, isGone }, index) => {
            const width = 2 * Math.min((now - since) / TURN_MS, 1) - 1;
            const [x, y] = [left + ((index % columns) + 0.5) * side, top + (Math.floor(index / columns) + 0.5) * side];
            if (!isGone) (isUp === width > 0 ? stamp : stampBack)(x, y, Math.abs(width));
          });
        },
      };
    },
  });
})();
