/* exported ZooMinefield */
/* global Zoo */

/**
 * Lays mines so that the field can be cleared from the first click by looking at one or two numbers at a time.
 * @param {number[][]} around The neighbours of each cell.
 * @param {number} count
 * @param {number} first
 * @returns {Set<number>}
 */
const ZooMinefield = (around, count, first) => {
  // A field that is too crowded for any laying to pass must not hang the page.
  const MOST_LAYINGS = 3000;
  const random = Zoo.stream("mines");
  const cells = Zoo.range(around.length);
  const spared = around.length - count > around[first].length ? [first, ...around[first]] : [first];

  function lay() {
    const free = cells.filter((cell) => !spared.includes(cell));
    return new Set(Zoo.range(count).flatMap(() => free.splice(Math.floor(random() * free.length), 1)));
  }

  /** @param {Set<number>} mines */
  function canBeCleared(mines) {
    const isKnown = cells.map((cell) => cell === first);
    const minesAmong = (/** @type {number[]} */ some) => some.filter((cell) => mines.has(cell)).length;
    const unknownAround = (/** @type {number} */ cell) => around[cell].filter((other) => !isKnown[other]);
    let numbers = [first];

    /** @param {number[]} some */
    function learn(some) {
      for (const cell of some) isKnown[cell] = true;
      numbers.push(...some.filter((cell) => !mines.has(cell)));
      return some.length > 0;
    }

    /** @param {number} cell */
    function byOne(cell) {
      const own = unknownAround(cell);
      return [0, own.length].includes(minesAmong(own)) && learn(own);
    }

    /** If one number needs as many more mines than another as it has cells of its own, all but the shared cells are known. */
    function byTwo(/** @type {number} */ cell) {
      const own = unknownAround(cell);
      return own.flatMap((shared) => around[shared]).some((other) => {
        if (!isKnown[other] || mines.has(other)) return false;
        const others = unknownAround(other);
        const onlyOwn = own.filter((unknown) => !others.includes(unknown));
        return minesAmong(own) - minesAmong(others) === onlyOwn.length && learn([...onlyOwn, ...others.filter((unknown) => !own.includes(unknown))]);
      });
    }

    do numbers = numbers.filter((cell) => unknownAround(cell).length);
    while ([...numbers].filter(byOne).length || numbers.some(byTwo));
    return cells.every((cell) => isKnown[cell] || mines.has(cell));
  }

  let mines = lay();
  for (let layings = 1; layings < MOST_LAYINGS && !canBeCleared(mines); layings++) mines = lay();
  return mines;
};
