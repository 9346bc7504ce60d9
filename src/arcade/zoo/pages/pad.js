/* exported ZooPad */
/* global Zoo, ZooDom, ZooTheme */

/**
 * Keys on the screen, as elements.
 * @param {ZooKeys} keys
 */
const ZooPad = ({ rows, look, press }) => {
  const tag = Zoo.choose("key_tag", ["button", "button", "div", "span"]);
  const size = Zoo.between("key_size", 34, 48, 42);
  const keys = rows.map((labels) => labels.map((label) => ({ label, node: Object.assign(document.createElement(tag), { textContent: label, onclick: () => press(label) }) })));

  function draw() {
    for (const { label, node } of keys.flat()) {
      const { fill = ZooTheme.shaded, ink = ZooTheme.ink } = look(label);
      ZooDom.dress(node, "key", `display:grid;place-items:center;min-width:${size}px;height:${size}px;padding:0 6px;border:1px solid ${ZooTheme.line};border-radius:4px;
        font:700 ${label.length > 1 ? 14 : 18}px ${ZooTheme.font};background:${fill};color:${ink};cursor:pointer;user-select:none`);
    }
  }

  draw();
  return { node: ZooDom.column(keys.map((own) => ZooDom.row(own.map((key) => key.node), 4)), 4), draw };
};
