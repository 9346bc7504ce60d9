/* exported freeKeys */

/** Takes the focus from a button or a link, which Enter would press again. A field, a cell or a frame keeps it. */
function freeKeys() {
  let focused = document.activeElement;
  while (focused && focused.shadowRoot && focused.shadowRoot.activeElement) focused = focused.shadowRoot.activeElement;
  const pressable = "button, a[href], summary, [role=button], input[type=button], input[type=submit], input[type=checkbox]";
  if (focused && focused.matches(pressable)) /** @type {HTMLElement} */ (focused).blur();
}
