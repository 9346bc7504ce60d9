/* global Levels, Easel */

(() => {
  const { box, line, oval, text } = Easel;
  const [COLUMNS, DEPTH, PITCH, SUMS] = [10, 10, 70, 20];
  const tempo = Number(document.body.dataset.tempo);
  // A faster game brings its rows sooner, and they fall no faster.
  const [FALL_PER_MS, STAGGER_MS, VANISH_MS] = [1.4 / tempo, 30 * tempo, 100 * tempo];
  const COLOURS = ["#fef501", "#fe6600", "#f81000", "#a70000", "#e618fa", "#7c1cb9", "#41d6f9"];
  const [middleOf, heightOf] = [(/** @type {number} */ column) => 71 + PITCH * column, (/** @type {number} */ row) => 147 + PITCH * row];

  /** @typedef {{value: number, y: number, from: number, hasSticker: boolean, isPicked: boolean}} BoogerTile */

  const backdrop = Easel.backdrop(() => {
    box([0, 0, 1200, 900], "#e9edf0");
    box([0, 80, 764, 820], "#ba6f3c");
    box([22, 102, 720, 790], "#0a5c06");
    for (let rule = 0; rule <= 11; rule++) {
      line([[36, 112 + PITCH * rule], [736, 112 + PITCH * rule]], "#b9d6b5", 2);
      if (rule <= COLUMNS) line([[36 + PITCH * rule, 112], [36 + PITCH * rule, 882]], "#b9d6b5", 2);
    }
    [[880, 208, 104, 74], [940, 300, 16, 12], [962, 330, 9, 7]].forEach((puff) => oval(puff, "#ffffff", "#22303c", 3));
    oval([990, 640, 150, 170], "#5b7fb8", "#22303c");
    oval([990, 470, 120, 105], "#5b7fb8", "#22303c");
    [940, 1040].forEach((x) => (oval([x, 460, 42], "#ffffff", "#22303c"), oval([x - 10, 448, 14], "#22303c")));
    line([[974, 500], [990, 534], [1006, 500], [974, 500]], "#22303c", 3, "#f2994a");
    box([764, 700, 436, 200], "#7a4a26");
  });

  /** @type {(value: number, fill: string, hasSticker: boolean) => Function} */
  const sprite = (value, fill, hasSticker) =>
    Easel.sprite(64, 64, () => {
      box([-29.5, -29.5, 59, 59], fill, COLOURS[value - 1], 3);
      if (hasSticker) oval([0, 0, 19], "#f08aa5", "#2a7fa8", 3);
      [[-2, 0], [2, 0], [0, -2], [0, 2]].forEach(([x, y]) => text(value, [x, y, 42], "#555555"));
      text(value, [0, 0, 42], "#ffffff");
    });
  const stamps = COLOURS.map((colour, index) => [sprite(index + 1, colour, false), sprite(index + 1, colour, true), sprite(index + 1, "#999999", false)]);

  Levels.run({
    levels: 10,
    begin({ level, random, score, end }) {
      const [highest, rowMs] = [[3, 3, 4, 4, 5, 5, 6, 6, 7, 7][level - 1], 1750 + 450 * (10 - level)];
      const [least, most] = [Math.min(2 + level, 7), [7, 7, 7, 8, 8, 9, 9, 10, 10, 11][level - 1]];
      /** @type {(row: number) => BoogerTile} */
      const fresh = (row) => ({ value: 1 + random(highest), y: heightOf(row), from: 0, hasSticker: random(25) === 0, isPicked: false });
      const newRow = () => Array.from({ length: COLUMNS }, () => fresh(0));
      const newTarget = () => least + random(most - least + 1);
      // Each from the floor up.
      let stacks = newRow().map(() => Array.from({ length: 2 + Math.floor(level / 3) }, (_, above) => fresh(DEPTH - above)));
      /** @type {{tile: BoogerTile, column: number}[]} */
      let vanishing = [];
      let [incoming, target, sumsLeft, now, rowSince, sumAt, shown, isChanged] = [newRow(), newTarget(), SUMS, 0, 0, -Infinity, 0, false];

      /** @param {number} when */
      function drop(when) {
        if (stacks.some((stack) => stack.length === DEPTH)) return end(false);
        incoming.forEach((tile, column) => stacks[column].push({ ...tile, from: now + STAGGER_MS * column }));
        [incoming, rowSince] = [newRow(), when];
      }

      function count() {
        const picked = stacks.flatMap((stack, column) => stack.filter(({ isPicked }) => isPicked).map((tile) => ({ tile, column })));
        const sum = picked.reduce((total, { tile }) => total + tile.value, 0);
        if (sum > target) picked.forEach(({ tile }) => (tile.isPicked = false));
        if (sum !== target) return;
        score(level + 2 * picked.length ** 2);
        stacks = stacks.map((stack) => stack.filter(({ isPicked }) => !isPicked));
        picked.forEach(({ tile, column }) => stacks[column].forEach((other) => other.y < tile.y && (other.from = now + VANISH_MS)));
        [vanishing, sumAt, target, sumsLeft] = [picked, now, newTarget(), sumsLeft - 1];
        if (sumsLeft === 0) end(true);
      }

      return {
        click(/** @type {number} */ x, /** @type {number} */ y) {
          const stack = stacks[Math.round((x - middleOf(0)) / PITCH)] || [];
          const tile = stack.find((own, above) => own.y === heightOf(DEPTH - above) && Math.abs(own.y - y) <= 31);
          if (tile) tile.isPicked = !tile.isPicked;
          if (tile) count();
          else if (x < 736 && Math.abs(heightOf(0) - y) <= 31) drop(now);
          isChanged = true;
        },

        tick(/** @type {number} */ ms) {
          const [before, wasShown] = [now, shown];
          now = ms;
          if (now >= rowSince + rowMs) drop(rowSince + rowMs);
          shown = Math.min(Math.ceil(((now - rowSince) / rowMs) * COLUMNS * 1.1), COLUMNS);
          let isNew = isChanged || shown !== wasShown || before < sumAt + VANISH_MS;
          for (const stack of stacks) {
            stack.forEach((tile, above) => {
              const floor = above > 0 ? stack[above - 1].y - PITCH : heightOf(DEPTH);
              const y = Math.max(Math.min(tile.y + FALL_PER_MS * Math.max(now - Math.max(tile.from, before), 0), floor), tile.y);
              [isNew, tile.y] = [isNew || y !== tile.y, y];
            });
          }
          isChanged = false;
          return isNew;
        },

        draw() {
          const stamp = (/** @type {BoogerTile} */ { value, y, isPicked, hasSticker }, /** @type {number} */ column, size = 1) =>
            stamps[value - 1][isPicked ? 2 : Number(hasSticker)](middleOf(column), y, size, size);
          backdrop();
          Easel.bar([["SCORE", score(), 14, 294], ["SUMS LEFT", sumsLeft, 314, 614], ["LEVEL", level, 632, 840]]);
          text(target, [879, 208, 82], "#02005b");
          incoming.slice(0, shown).forEach((tile, column) => stamp(tile, column));
          stacks.forEach((stack, column) => stack.forEach((tile) => stamp(tile, column)));
          if (now < sumAt + VANISH_MS) vanishing.forEach(({ tile, column }) => stamp(tile, column, 1 - (now - sumAt) / VANISH_MS));
        },
      };
    },
  });
})();
