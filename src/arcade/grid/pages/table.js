/* exported GridTable */
/* global GridPage */

// A board as a table with a box in each cell, and perhaps clues around it.
const GridTable = (() => {
  // The site's numbers for the sets of walls that a cell may have.
  const LAYOUTS = ["", "l", "t", "r", "b", "lt", "lr", "lb", "tr", "tb", "rb", "ltr", "trb", "lrb", "ltb", "ltrb"];
  const { clues, width, name, mark } = GridPage;

  /** @param {HTMLElement} box @param {number} row @param {number} column */
  function addWalls(box, row, column) {
    const around = { l: [row, column - 1], t: [row - 1, column], r: [row, column + 1], b: [row + 1, column] };
    const walls = Object.entries(around).filter(([, [y, x]]) => clues.regions[y]?.[x] !== clues.regions[row][column]).map(([side]) => side);
    box.classList.add(mark(`layout${LAYOUTS.indexOf(walls.join("")) + 1}`));
    box.style.borderWidth = [..."trbl"].map((side) => (walls.includes(side) ? "2px" : "0")).join(" ");
  }

  /**
   * Returns the table, and its boxes row by row.
   * @param {{id?: string, className?: string, boxClass?: string, hasWalls?: boolean, margin?: number}} style
   *   `margin` is about how many cells' width the clues beside the board take.
   */
  return ({ id = "", className = "", boxClass = "gridbox", hasWalls = false, margin = 0 }) => {
    const table = Object.assign(document.createElement("table"), { id: id && name(id), className: `boxes ${className}` });
    table.style.setProperty("--across", `${width + margin}`);
    table.style.setProperty("--down", `${clues.cells.length + margin}`);
    const cells = clues.cells.flatMap((texts, row) => {
      const line = table.insertRow();
      return texts.map((textContent, column) => {
        const own = { id: name(`X${column + 1}Y${row + 1}`), className: `square ${name(boxClass)}`, textContent };
        const box = line.insertCell().appendChild(Object.assign(document.createElement("div"), own));
        if (hasWalls) addWalls(box, row, column);
        return box;
      });
    });
    return { table: GridPage.part(".board").appendChild(table), cells };
  };
})();
