/* global Levels, Easel */

(() => {
  const { box, line, oval, text } = Easel;
  const [FIRST_ROW, ROW_PITCH, FIRST_BALL, BALL_PITCH, SPOUT] = [179, 44, 929, 30, 1104];
  const delays = Number(document.body.dataset.delays) * Number(document.body.dataset.tempo);
  // Between two balls, and before the first, nothing moves.
  const [PAUSE_MS, ROLL_MS] = [150 * delays, 250 * delays];

  // Digits, guesses and seconds.
  /** @type {(level: number) => number[]} */
  const rules = (level) => {
    const [block, place] = [Math.floor((level - 1) / 10), (level - 1) % 10];
    const guesses = place === 9 ? [11, 9, 8][block] : [12, 11, 9][block] - (place % 3);
    const seconds = [120, 140, 160, 190, 210, 230, 260, 280, 300, 330][place] - 30 * block;
    return [3 + Math.floor(place / 3), guesses, seconds];
  };

  // The balls' colours, greens first.
  /** @type {(guess: string, secret: string) => string[]} */
  const judge = (guess, secret) => {
    const copies = (/** @type {string} */ code, /** @type {number} */ digit) => code.split(`${digit}`).length - 1;
    const shared = Array.from({ length: 10 }, (_, digit) => Math.min(copies(guess, digit), copies(secret, digit)));
    const greens = Array.from(guess).filter((digit, at) => digit === secret[at]).length;
    return Array.from({ length: shared.reduce((sum, count) => sum + count) }, (_, ball) => (ball < greens ? "#62c436" : "#eb3628"));
  };

  const backdrop = Easel.backdrop(() => {
    box([0, 0, 1200, 900], "#35478f");
    for (let x = 40; x < 1200; x += 150) box([x, 0, 46, 900], "#4458a6");
    box([0, 820, 1200, 80], "#2c8f6b");
    box([645, 130, 512, 708, 14], "#3885c1", "#10183c");
    box([668, 155, 464, 660], "#7fcafa");
    line([[190, 850], [225, 610], [345, 610], [380, 850]], "#10183c", 4, "#c9418a");
    oval([285, 330, 170], "#dfe6ff", "#10183c");
    const sweets = ["#f2994a", "#9b6bdf", "#2fb5a5", "#ef6f9f", "#f5d547"];
    for (let sweet = 0; sweet < 44; sweet++) {
      const reach = 21 * Math.sqrt(sweet + 0.5);
      oval([285 + reach * Math.cos(sweet * 2.4), 335 + reach * Math.sin(sweet * 2.4), 18], sweets[sweet % 5], "#10183c", 2);
    }
    box([133, 490, 304, 120, 16], "#c9418a", "#10183c");
    box([148, 540, 272, 46, 8], "#ffffff");
  });

  Levels.run({
    levels: 30,
    banner: [14, 637, 616, 186],
    heading: 44,
    colour: "#f4bb45",
    keys: { ...Object.fromEntries(Array.from("0123456789", (digit) => [digit, digit])), Backspace: "←" },
    begin({ level, random, score, end }) {
      const [digits, guesses, seconds] = rules(level);
      let secret = "";
      while (secret.length < digits) {
        const digit = `${random(10)}`;
        if (level > 10 || !secret.includes(digit)) secret += digit;
      }
      /** @type {{typed: string, balls: string[], since: number}[]} */
      const rows = Array.from({ length: guesses }, () => ({ typed: "", balls: /** @type {string[]} */ ([]), since: Infinity }));
      let [current, now, left, isChanged, isOver] = [0, 0, seconds, false, false];
      const rolled = (/** @type {number} */ since, /** @type {number} */ ball) =>
        (now - since - PAUSE_MS - ball * (PAUSE_MS + ROLL_MS)) / (ROLL_MS || 1e-9);

      return {
        key(/** @type {string} */ key) {
          const row = rows[current];
          if (row.typed.length === digits) return;
          row.typed = key === "Backspace" ? row.typed.slice(0, -1) : row.typed + (/^\d$/.test(key) ? key : "");
          if (row.typed.length === digits) Object.assign(row, { balls: judge(row.typed, secret), since: now });
          isChanged = true;
        },

        tick(/** @type {number} */ ms) {
          const [row, shown] = [rows[current], left];
          [now, left] = [ms, Math.max(seconds - Math.floor(ms / 1000), 0)];
          const hasRolled = rolled(row.since, row.balls.length) >= 0;
          isOver = left === 0 || (hasRolled && (row.typed === secret || current === guesses - 1));
          if (isOver && row.typed === secret) score(100 * (guesses - current) + left);
          if (isOver) end(row.typed === secret);
          else if (hasRolled) current += 1;
          const isNew = isChanged || left !== shown || row.since < Infinity;
          isChanged = false;
          return isNew;
        },

        draw() {
          backdrop();
          const clock = `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`;
          Easel.bar([["SCORE", score(), 12, 296], ["LEVEL", level, 310, 528], ["TIME LEFT", clock, 544, 840]]);
          if (isOver) text(secret, [285, 564, 36]);
          rows.forEach(({ typed, balls, since }, index) => {
            const y = FIRST_ROW + ROW_PITCH * index;
            for (let place = 0; place < digits; place++) {
              box([686 + 32 * place, y - 16, 32, 32], "#ffffff", "#000e93", 2);
              text(typed.charAt(place), [702 + 32 * place, y, 27], "#000e93");
            }
            balls.forEach((colour, ball) => {
              const [share, rest] = [rolled(since, ball), FIRST_BALL + BALL_PITCH * ball];
              if (share > 0) oval([rest + (SPOUT - rest) * Math.max(1 - share, 0), y - 4, 11], colour);
            });
            box([902, y - 1, 200, 11, 3], "#1c2c9c");
            box([1096, y - 15, 32, 28, 4], "#1c2c9c");
          });
        },
      };
    },
  });
})();
