/* exported Zoo */

// The deal, and the choices that make one page differ from the next.
const Zoo = (() => {
  /** @type {{game: string, seed: number, plain: boolean, choices: Record<string, unknown>, puzzle: any}} */
  const { game, seed, plain, choices, puzzle } = JSON.parse(document.body.dataset.deal);
  const asked = new Map(Object.entries(choices ?? {}).map(([name, value]) => [name, String(value)]));
  /** @type {Record<string, any>} */
  const made = {};

  /**
   * Random numbers from 0 up to 1. Each name has its own, so that overriding one choice leaves the others alone.
   * @param {string} name
   */
  function stream(name) {
    let state = [...`${game} ${seed} ${name}`].reduce((hash, sign) => Math.imul(hash ^ sign.charCodeAt(0), 16777619), 2166136261);
    return () => {
      state = (state + 0x9e3779b9) | 0;
      let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
      mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
      return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
    };
  }

  /**
   * The first value is the plain page's, and a repeated one is likelier. An override must be one of the values, unless
   * they are numbers.
   * @template {string | number | boolean} T
   * @param {string} name
   * @param {T[]} values
   * @returns {T}
   */
  function choose(name, values) {
    const wish = asked.get(name);
    const granted = typeof values[0] === "number" && /^\d+(\.\d+)?$/.test(wish) ? Number(wish) : values.find((value) => String(value) === wish);
    made[name] = made[name] ?? granted ?? values[plain ? 0 : Math.floor(stream(name)() * values.length)];
    return made[name];
  }

  const range = (/** @type {number} */ length) => Array.from({ length }, (_, index) => index);

  return {
    game,
    seed,
    plain,
    puzzle,
    stream,
    choose,
    range,
    /** True on one page in so many, and never on the plain one. */
    oneIn: (/** @type {string} */ name, /** @type {number} */ pages) => choose(name, range(pages).map((page) => page === pages - 1)),
    /** A whole number, which is `usual` on the plain page. */
    between: (/** @type {string} */ name, /** @type {number} */ least, /** @type {number} */ most, usual = least) =>
      choose(name, [usual, ...range(most - least + 1).map((step) => least + step)]),

    publish() {
      document.body.dataset.choices = JSON.stringify(made);
      console.info(document.body.dataset.choices);
      for (const [name, wish] of asked) if (String(made[name]) !== wish) console.warn(`This page has no ${name}=${wish}.`);
    },
  };
})();
