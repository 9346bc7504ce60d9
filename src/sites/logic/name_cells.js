/* exported nameCells */
/* global findAll */

/**
 * Gives the grid's first cells their names, by their places, unless they have them as ids. Says whether they are named
 * now, and whether the page's styles may know the classes of some selectors.
 * @param {string[]} cells
 * @param {string[]} names
 * @param {string} attribute
 * @param {string[]} selectors
 */
function nameCells(cells, names, attribute, selectors) {
  const hasIds = Boolean(document.getElementById(names[0]));
  const found = hasIds ? [] : findAll(cells).slice(0, names.length);
  found.forEach((cell, place) => cell.setAttribute(attribute, names[place]));
  const classes = selectors.join(" ").match(/\.[a-z][\w-]*/gi) || [];
  let areStyled = true;
  try {
    const rules = Array.from(document.styleSheets).flatMap((sheet) => Array.from(sheet.cssRules, (rule) => rule.cssText)).join("\n");
    areStyled = classes.every((name) => new RegExp(`\\${name}(?![\\w-])`).test(rules));
  } catch {
    // The styles of another site cannot be read.
  }
  return [hasIds || found.length === names.length, areStyled];
}
