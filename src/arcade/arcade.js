/* exported Arcade */
/* global People */

// What the games' pages share.
const Arcade = (() => {
  const { quirks = "", delays } = document.body.dataset;
  const SLOW_KEY_MS = 45;
  const has = (/** @type {string} */ quirk) => quirks.split(" ").includes(quirk);
  return {
    has,

    /**
     * Waits as long as the real game would, times arcade.delays.
     * @param {number} ms
     */
    pause: (ms) => new Promise((resolve) => setTimeout(resolve, ms * Number(delays))),

    /** @param {string} address @param {object} body */
    async post(address, body) {
      const headers = { "Content-Type": "application/json" };
      return (await People.ask(address, { method: "POST", headers, body: JSON.stringify(body) })).json();
    },

    /** @param {ParentNode} parent @param {string} tag @param {Record<string, string>} attributes */
    add(parent, tag, attributes = {}, text = "") {
      const element = document.createElement(tag);
      Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
      element.textContent = text;
      parent.append(element);
      return element;
    },

    /**
     * Passes on each letter, Enter and Backspace.
     * @param {(key: string) => void} press
     */
    onKey(press) {
      let last = -Infinity;
      window.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey, timeStamp }) => {
        const isTooSoon = has("slow-input") && timeStamp - last < SLOW_KEY_MS;
        if (ctrlKey || metaKey || altKey || isTooSoon || !/^([a-z]|Enter|Backspace)$/i.test(key)) return;
        last = timeStamp;
        press(key.length === 1 ? key.toLowerCase() : key);
      });
    },

    /**
     * A keyboard for those who have none.
     * @param {ParentNode} parent
     * @param {(key: string) => void} press
     */
    addKeyboard(parent, press) {
      for (const keys of ["qwertyuiop", "asdfghjkl", "↵zxcvbnm←"]) {
        const row = this.add(parent, "div", { class: "key-row" });
        for (const key of keys) {
          const button = this.add(row, "button", { "data-key": key, type: "button" }, key);
          button.onclick = () => {
            button.blur();
            press({ "↵": "Enter", "←": "Backspace" }[key] || key);
          };
        }
      }
    },
  };
})();
