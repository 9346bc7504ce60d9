/* exported ZooDom */
/* global Zoo, ZooTheme */

// Makes elements, named and styled as this page's author would.
const ZooDom = (() => {
  const naming = Zoo.choose("naming", ["words", "prefixed", "hashed", "modules"]);
  const styling = Zoo.choose("styling", ["classes", "classes", "inline"]);
  const buttonTag = Zoo.choose("button_tag", ["button", "button", "button", "div", "a"]);
  const buttonLook = Zoo.choose("button_look", ["filled", "outlined", "grey"]);
  const rounding = Zoo.choose("button_rounding", [8, 0, 4, 20]);
  const scramble = (/** @type {string} */ text) => Math.floor((10 + Zoo.stream(text)() * 26) * 36 ** 5).toString(36);
  /** @type {Map<string, string>} */
  const classes = new Map();
  const sheets = [document.head.appendChild(document.createElement("style"))];

  /** @param {string} role @param {string} css */
  function classFor(role, css) {
    const key = `${role} ${css}`;
    if (!classes.has(key)) {
      const numbered = `${role}-${classes.size}`;
      const name = { words: numbered, prefixed: `${scramble("").slice(0, 2)}__${numbered}`, hashed: scramble(key), modules: `_${role}_${scramble(key)}` }[naming];
      classes.set(key, name);
      for (const sheet of sheets) sheet.append(`.${name}{${css}}\n`);
    }
    return classes.get(key);
  }

  /**
   * Replaces an element's styles.
   * @param {HTMLElement} node
   * @param {string} role
   * @param {string} css
   */
  function dress(node, role, css) {
    const sized = `box-sizing:border-box;${css}`;
    node.className = classFor(role, styling === "inline" ? "" : sized);
    if (styling === "inline") node.style.cssText = sized;
  }

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {string} role What the element is for, which its class may tell.
   * @param {string} css
   * @param {...(Node | string)} children
   */
  function make(tag, role, css, ...children) {
    const node = document.createElement(tag);
    dress(node, role, css);
    node.append(...children);
    return node;
  }

  /** @param {string} label @param {() => void} act */
  function button(label, act, css = "") {
    const { accent, onAccent, shaded, ink, line } = ZooTheme;
    const [fill, text, edge] = { filled: [accent, onAccent, accent], outlined: ["transparent", accent, accent], grey: [shaded, ink, line] }[buttonLook];
    const look = `display:inline-block;padding:8px 16px;font:inherit;text-align:center;cursor:pointer;user-select:none;touch-action:manipulation;
      background:${fill};color:${text};border:1px solid ${edge};border-radius:${rounding}px;${css}`;
    /** @type {HTMLElement} */
    const node = make(buttonTag, "button", look, label);
    node.addEventListener("click", (event) => {
      // Or the Enter that ends a word would press it again.
      if (event.detail) node.blur();
      act();
    });
    return node;
  }

  return {
    make,
    dress,
    button,
    row: (/** @type {(Node | string)[]} */ children, gap = 8) =>
      make("div", "bar", `display:flex;flex-wrap:wrap;justify-content:center;align-items:center;gap:${gap}px`, ...children),
    column: (/** @type {(Node | string)[]} */ children, gap = 12) =>
      make("div", "stack", `display:flex;flex-direction:column;align-items:center;max-width:100%;gap:${gap}px`, ...children),
    field: (css = "") => make("input", "field", `padding:8px;font:inherit;color:${ZooTheme.ink};background:${ZooTheme.cell};border:1px solid ${ZooTheme.faint};${css}`),
    /** Makes the page's classes work in a frame or a shadow root. */
    share: (/** @type {Node} */ root) => sheets.push(root.appendChild(/** @type {HTMLStyleElement} */ (sheets[0].cloneNode(true)))),
  };
})();
