/* exported Live */

// Keeps a page up to date in place, so that focus, scroll and what is being typed all stay.
const Live = (() => {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  // Only the reply to the latest request may change the page.
  let requests = 0;

  const say = (/** @type {string} */ words) => (document.getElementById("news").textContent = words);

  /** @param {Node} node */
  const keyOf = (node) => `${node.nodeName} ${node instanceof Element ? node.id : ""}`;

  /**
   * Makes an element like another, and keeps each child that the other has too.
   * @param {Node} old @param {Node} fresh @returns {void}
   */
  function match(old, fresh) {
    if (old.isEqualNode(fresh) || old.nodeName === "DETAILS") return;
    if (!(old instanceof Element && fresh instanceof Element)) return void (old.nodeValue = fresh.nodeValue);
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of Array.from(fresh.attributes)) if (old.getAttribute(name) !== value) old.setAttribute(name, value);

    const spare = Array.from(old.childNodes);
    const children = Array.from(fresh.childNodes, (child) => {
      const index = spare.findIndex((own) => keyOf(own) === keyOf(child));
      if (index < 0) return child;
      match(spare[index], child);
      return spare.splice(index, 1)[0];
    });
    spare.forEach((child) => child.remove());
    children.forEach((child, index) => old.childNodes[index] !== child && old.insertBefore(child, old.childNodes[index] || null));
  }

  /** @param {string} address @param {RequestInit} [options] */
  async function load(address, options) {
    const reply = await fetch(new URL(address, location.origin).href, options);
    return { isWell: reply.ok, page: new DOMParser().parseFromString(await reply.text(), "text/html") };
  }

  /**
   * Says whether it came.
   * @param {string} address @param {RequestInit} [options]
   */
  async function update(address, options) {
    const number = ++requests;
    try {
      const { isWell, page } = await load(address, options);
      if (!isWell) say(page.querySelector("main p").textContent);
      if (!isWell || number !== requests) return isWell;
      // An element that is moved loses the focus.
      const focused = /** @type {HTMLElement} */ (document.activeElement);
      match(main, page.querySelector("main"));
      if (focused.isConnected && document.activeElement !== focused) focused.focus({ preventScroll: true });
      document.title = page.title;
      say("");
      return true;
    } catch {
      say("puzzlehand does not answer, so this page is out of date.");
      return false;
    }
  }

  const here = () => location.pathname + location.search;
  let isSteering = false;

  // A tab that nobody sees asks for nothing, and so has no pictures taken.
  async function keepUp() {
    if (!document.hidden && !isSteering) await update(here());
    if (main.dataset.update) setTimeout(keepUp, 1000 * Number(main.dataset.update));
  }
  if (main.dataset.update) setTimeout(keepUp, 1000 * Number(main.dataset.update));

  main.addEventListener("submit", async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const button = /** @type {Event & {submitter: HTMLElement}} */ (event).submitter;
    if (!form.matches(".buttons") || !button) return;
    event.preventDefault();
    const [action, game] = [button.getAttribute("formaction"), String(new FormData(form).get("game") || "")];
    isSteering = true;
    if ((await update(action, { method: "POST", body: new URLSearchParams({ game }) })) && action === "/play-now") {
      say(`A round of ${game} begins as soon as a worker is free.`);
    }
    isSteering = false;
    if (!button.isConnected) form.querySelector("button").focus({ preventScroll: true });
  });

  return { load, say };
})();
