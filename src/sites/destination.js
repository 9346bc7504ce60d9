/* exported destination */
/* global findAll */

/**
 * The address that pressing a link or a form's button asks for.
 * @param {string[]} choices
 * @param {number} index
 */
function destination(choices, index) {
  const pressed = findAll(choices)[index];
  const control = /** @type {HTMLAnchorElement & HTMLButtonElement} */ (pressed && pressed.closest("a[href], button, input"));
  if (!control || control.localName === "a") return control ? String(control.href) : null;
  const { form } = control;
  if (!form || control.type !== "submit") return null;
  const url = new URL(control.getAttribute("formaction") || form.getAttribute("action") || "", control.baseURI);
  if (!/^post$/i.test(form.getAttribute("method") || "")) {
    url.search = "";
    new FormData(form).forEach((value, name) => url.searchParams.append(name, String(value)));
  }
  return url.href;
}
