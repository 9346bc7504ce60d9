/* exported Rules */

// What each button does, written apart from the solver's rules so that each checks the other.
const Rules = (() => {
  const LARGEST = 999999;
  const reversed = (/** @type {string} */ digits) => Array.from(digits).reverse().join("");

  /** @type {[RegExp, (number: number, other: number) => number, string][]} */
  const SUMS = [
    [/^([-+]\d+)$/, (number, other) => number + other, "is added"],
    [/^x(-?\d+)$/, (number, other) => number * other, "multiplies"],
    [/^\/(-?\d+)$/, (number, other) => number / other, "divides, and must leave no fraction"],
    [/^x\^(\d+)$/, (number, other) => number ** other, "raises to that power"],
    [/^\+\/-$/, (number) => -number, "changes the sign"],
    [/^\[\+\]\d+$/, (number) => number, "adds that to the numbers on the other buttons"],
  ];

  /**
   * These keep the sign.
   * @type {[RegExp, (digits: string, ...parts: string[]) => string | number, string][]}
   */
  const EDITS = [
    [/^(\d+)$/, (digits, end) => digits + end, "puts those digits at the end"],
    [/^(\d+)=>(\d+)$/, (digits, old, fresh) => digits.split(old).join(fresh), "turns the first digits into the second, wherever they are"],
    [/^<<$/, (digits) => digits.slice(0, -1), "drops the last digit"],
    [/^Reverse$/, reversed, "turns the digits round"],
    [/^SUM$/, (digits) => Array.from(digits, Number).reduce((sum, digit) => sum + digit), "adds up the digits"],
    [/^<Shift$/, (digits) => digits.slice(1) + digits[0], "moves the first digit to the end"],
    [/^Shift>$/, (digits) => digits.slice(-1) + digits.slice(0, -1), "moves the last digit to the front"],
    [/^Mirror$/, (digits) => digits + reversed(digits), "adds the digits again, backwards"],
    [/^Inv10$/, (digits) => Array.from(digits, (digit) => (10 - Number(digit)) % 10).join(""), "takes each digit but 0 from 10"],
  ];

  /** @param {number} number @param {string} label */
  function apply(number, label) {
    for (const [form, sum] of SUMS) {
      const found = form.exec(label);
      if (found) return sum(number, Number(found[1]));
    }
    for (const [form, edit] of EDITS) {
      const found = form.exec(label);
      if (found) return (number < 0 ? -1 : 1) * Number(edit(`${Math.abs(number)}`, ...found.slice(1)));
    }
    return NaN;
  }

  return {
    /** @param {string} label */
    explain(label) {
      const [, , meaning = "remembers the number if it is held, and puts its digits at the end if it is pressed"] =
        [...SUMS, ...EDITS].find(([form]) => form.test(label)) ?? [];
      return `${label} ${meaning}.`;
    },

    /**
     * The number after a press, or null for the game's error.
     * @param {number} number @param {string} label @param {{from: number, to: number} | null} portal
     */
    press(number, label, portal) {
      const result = apply(number, label);
      if (!Number.isInteger(result) || Math.abs(result) > LARGEST) return null;
      let digits = `${Math.abs(result)}`;
      while (portal && digits.length > portal.from) {
        const at = digits.length - 1 - portal.from;
        digits = `${Number(digits.slice(0, at) + digits.slice(at + 1)) + Number(digits[at]) * 10 ** portal.to}`;
      }
      return (result < 0 ? -1 : 1) * Number(digits);
    },

    /**
     * A label after another was pressed.
     * @param {string} label
     * @param {string} pressed
     */
    relabel(label, pressed) {
      const boost = /^\[\+\](\d+)$/.exec(pressed);
      const found = /^([-+]|[x/]-?|)(\d+)$/.exec(label);
      return boost && found && Number(boost[1]) > 0 ? `${found[1]}${Number(found[2]) + Number(boost[1])}` : label;
    },
  };
})();
