/* exported ZooIcons */
/* global Zoo, ZooTheme */

// The pictures in cells, as paths in a square of 100, and as the signs that some authors type in their place.
const ZooIcons = (() => {
  const { isDark, ink, faint, bad, good } = ZooTheme;
  const disc = (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ r) => `M${x - r} ${y}a${r} ${r} 0 1 1 ${2 * r} 0a${r} ${r} 0 1 1 ${-2 * r} 0z`;
  const [WOOD, CANVAS] = isDark ? ["#b98a5a", "#ffb454"] : ["#7a4b22", "#d9700f"];
  /** @type {Record<string, {signs: string, colour: string, drawings: string[][][]}>} A drawing is paths, each with its fill. */
  const ICONS = {
    tree: {
      signs: "♣♠",
      colour: good,
      drawings: [[["M44 55h12v35H44z", WOOD], [disc(50, 38, 27), good]], [["M45 72h10v20H45z", WOOD], ["M50 6l22 34H62l20 36H18l20-36H28z", good]]],
    },
    tent: { signs: "▲△", colour: CANVAS, drawings: [[["M50 16l40 68H10z", CANVAS], ["M50 50l13 34H37z", "#4a2a0c"]], [["M50 18l36 64H14z", bad]]] },
    lamp: {
      signs: "☀●",
      colour: isDark ? "#ffd54a" : "#9a5b00",
      drawings: [[["M39 62h22v24H39z", "#777"], [disc(50, 40, 29), "#8a5a00"], [disc(50, 40, 25), "#ffc928"]], [[disc(50, 50, 34), "#111"], [disc(50, 50, 30), "#fff"]]],
    },
    cross: { signs: "×✕", colour: faint, drawings: [[["M30 23l20 20 20-20 7 7-20 20 20 20-7 7-20-20-20 20-7-7 20-20-20-20z", faint]]] },
    dot: { signs: "·•", colour: faint, drawings: [[[disc(50, 50, 9), faint]], [["M41 41h18v18H41z", faint]]] },
    flag: { signs: "⚑⚐", colour: "#d01818", drawings: [[["M54 16h7v58h15v11H30V74h24z", "#222"], ["M56 14v40L18 34z", "#d01818"]], [["M28 14h7v72h-7z", "#333"], ["M35 16h44L67 33l12 17H35z", "#e0401a"]]] },
    mine: { signs: "✹✱", colour: ink, drawings: [[["M46 10h8v80h-8zM10 46h80v8H10z", ink], [disc(50, 50, 28), ink]]] },
  };
  const variant = () => Zoo.choose("icon_set", [0, 1]);
  /** @param {string} name */
  const paths = (name) => ICONS[name].drawings[variant() % ICONS[name].drawings.length];

  return {
    paths,
    /** How this page shows pictures. */
    way() {
      variant();
      return Zoo.choose("icons", ["svg", "img", "background", "sign"]);
    },
    /** @param {string} name @returns {ZooLook} */
    sign: (name) => ({ icon: "", text: ICONS[name].signs[variant() % 2], ink: ICONS[name].colour, scale: 0.7 }),
    /** @param {string} name */
    svg: (name) =>
      `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" width="100%" height="100%">${paths(name).map(([d, fill]) => `<path d="${d}" fill="${fill}"/>`).join("")}</svg>`,
  };
})();
