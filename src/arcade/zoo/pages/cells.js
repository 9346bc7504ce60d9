/* exported ZooCell */
/* global Zoo, ZooDom, ZooDrawn, ZooIcons, ZooPens, ZooTheme */

/**
 * One cell of a board that is made of elements.
 * @param {ZooShape} shape
 * @param {number} cell
 * @param {"td" | "div" | "button" | "li"} tag
 * @param {string} placing The styles that put it among the others.
 */
const ZooCell = (shape, cell, tag, placing) => {
  const { make, dress } = ZooDom;
  const { markup, size, lines, lattice } = shape;
  /** @type {HTMLElement} */
  const node = document.createElement(markup === "components" ? "game-tile" : tag);
  const inside = markup === "components" ? node.attachShadow({ mode: "open" }) : node;
  const field = markup === "inputs" ? document.createElement("input") : markup === "editable" ? document.createElement("div") : null;
  const pen = markup === "canvases" ? ZooPens.canvas(size - 4, size - 4) : null;
  const isWrapped = markup === "components" || Zoo.oneIn("text_in_span", 3);
  let shown = "";

  const borders = ["top", "right", "bottom", "left"].map((name, side) => {
    const isHeavy = shape.isHeavySide(cell, side);
    const isNeighbours = lines === "shared" && (name === "right" || name === "bottom") && lattice.step(cell, lattice.SIDES[side]) >= 0;
    if (isNeighbours || (lines === "none" && !isHeavy)) return `border-${name}:0`;
    return `border-${name}:${isHeavy ? `${lines === "shared" ? 3 : 2}px solid ${ZooTheme.heavy}` : `1px solid ${ZooTheme.line}`}`;
  });
  const frame = `${tag === "td" ? "text-align:center" : "display:flex;flex:none;align-items:center;justify-content:center"};position:relative;${placing};
    width:${size}px;height:${size}px;margin:${markup === "floats" ? `0 ${shape.gap}px ${shape.gap}px 0` : 0};padding:0;
    border-radius:${shape.rounding}px;${borders.join(";")};cursor:${field ? "text" : "pointer"}`;
  const address = (/** @type {string} */ icon) => `data:image/svg+xml,${encodeURIComponent(ZooIcons.svg(icon))}`;

  /** @param {ZooLook} look */
  function content({ icon, text }) {
    if (icon && ZooIcons.way() !== "background") {
      const picture = ZooIcons.way() === "img" ? Object.assign(document.createElement("img"), { src: address(icon), alt: "" }) : Object.assign(document.createElement("span"), { innerHTML: ZooIcons.svg(icon) });
      picture.style.cssText = `display:flex;margin:auto;width:${size * 0.8}px;height:${size * 0.8}px;pointer-events:none`;
      return picture;
    }
    const written = shape.isCasedByCss ? text.toLowerCase() : text;
    return isWrapped ? Object.assign(document.createElement("span"), { textContent: written }) : written;
  }

  /** @param {ZooLook} look */
  function showField(look) {
    const lock = Zoo.choose("locked_by", ["readOnly", "disabled"]);
    dress(field, "entry", `display:block;width:100%;height:${size - 6}px;padding:0;border:0;outline:0;background:none;color:inherit;font:inherit;line-height:${size - 6}px;text-align:center;user-select:text`);
    if (markup === "inputs") Object.assign(field, { value: look.text, autocomplete: "off", [lock]: !look.isOpen });
    else Object.assign(field, { textContent: look.text, contentEditable: String(Boolean(look.isOpen)) });
  }

  /** @param {ZooLook} look */
  function show(look) {
    // What was typed in a field may have been refused, though its look is as it was.
    const isStale = field && (markup === "inputs" ? /** @type {HTMLInputElement} */ (field).value : field.textContent) !== look.text;
    if (!isStale && shown === JSON.stringify(look)) return;
    const isFirst = !shown;
    shown = JSON.stringify(look);
    const css = [
      frame,
      `background:${look.fill};color:${look.ink};font:${look.weight} ${Math.round(size * look.scale)}px/1 ${ZooTheme.font}`,
      look.icon && !pen && ZooIcons.way() === "background" && `background:${look.fill} url(${address(look.icon).replace(/[()]/g, "\\$&")}) center/80% no-repeat`,
      look.isRaised && !pen && "box-shadow:inset 2px 2px rgba(255,255,255,.75),inset -2px -2px rgba(0,0,0,.4)",
      look.isHidden && "visibility:hidden",
      shape.isCasedByCss && "text-transform:uppercase",
    ];
    dress(node, "cell", css.filter(Boolean).join(";"));
    if (field) showField(look);
    pen?.repaint(() => {
      pen.box([0, 0, size, size], look.fill);
      ZooDrawn.face(pen, look, [0, 0, size - 4]);
    });
    if (!isFirst && (field || pen)) return;
    inside.replaceChildren(field ?? pen?.node ?? content(look));
    if (look.corner && !pen) {
      const label = make("span", "label", "", look.corner);
      label.style.cssText = `position:absolute;top:2px;left:3px;font:${Math.round(size * 0.23)}px/1 ${ZooTheme.font};color:${ZooTheme.ink};pointer-events:none`;
      inside.append(label);
    }
  }

  return { node, field, show };
};
