/* exported ZooTheme */
/* global Zoo */

// Colours and type. Lightness is fixed for each role, so that any hue can be read.
const ZooTheme = (() => {
  const FONTS = ["system-ui, sans-serif", "sans-serif", "serif", "monospace", "DejaVu Sans, sans-serif", "DejaVu Serif, serif",
    "DejaVu Sans Mono, monospace", "Liberation Sans, sans-serif", "Liberation Serif, serif", "Liberation Mono, monospace"];
  const name = Zoo.choose("theme", ["light", "light", "tinted", "paper", "dark", "black"]);
  const hue = Zoo.between("hue", 0, 359, 215);
  const isDark = name === "dark" || name === "black";
  const tone = (/** @type {number} */ colour, /** @type {number} */ light, /** @type {number} */ dark, turn = 0) =>
    `hsl(${(hue + turn) % 360}, ${name === "paper" ? 0 : colour}%, ${isDark ? dark : light}%)`;

  return {
    isDark,
    tone,
    font: Zoo.choose("font", FONTS),
    weight: Zoo.choose("weight", [700, 400]),
    page: { light: tone(25, 97, 0), tinted: tone(55, 86, 0), paper: "#fff", dark: tone(28, 0, 13), black: "#0b0b0c" }[name],
    panel: tone(20, 100, 19),
    cell: tone(22, name === "tinted" ? 96 : 100, 21),
    shaded: tone(25, 91, 27),
    chosen: tone(70, 80, 35),
    ink: tone(20, 12, 93),
    faint: tone(10, 42, 68),
    line: tone(14, 68, 42),
    heavy: tone(20, 14, 84),
    accent: tone(65, 31, 74),
    onAccent: tone(20, 100, 10),
    good: isDark ? "#66d98a" : "#1b7f3b",
    bad: isDark ? "#ff8a80" : "#c62828",
  };
})();
