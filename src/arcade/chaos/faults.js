// Strikes the page with the fault that this script's tag names.
(() => {
  const OVERLAY_LASTS_MS = 2500;
  const { fault = "", delay } = /** @type {HTMLElement} */ (document.currentScript).dataset;

  /**
   * A layer over the whole window.
   * @param {string} html
   * @param {string} background
   */
  function cover(html, background) {
    const layer = Object.assign(document.createElement("div"), { innerHTML: html });
    layer.style.cssText = `position: fixed; inset: 0; z-index: 99; display: grid; place-content: center; background: ${background}`;
    return document.body.appendChild(layer);
  }

  /** @param {HTMLElement} dialog @param {string} choice */
  function answer(dialog, choice) {
    navigator.sendBeacon(`/chaos/answer/${choice}`);
    dialog.remove();
  }

  /** @type {Record<string, () => void>} */
  const faults = {
    consent() {
      const dialog = cover(
        `<div class="card" role="dialog"><h1>We value your data</h1><p>May we and 812 partners store cookies?</p>
         <button class="button" value="accept">Accept all</button> <button value="decline">Reject all</button></div>`,
        "#0008",
      );
      dialog.querySelectorAll("button").forEach((button) => (button.onclick = () => answer(dialog, button.value)));
    },
    // The sandbox gives the frame another origin, as a consent provider's has.
    "consent-frame"() {
      const frame = '<iframe sandbox="allow-scripts" src="/chaos/consent.html" width="420" height="200"></iframe>';
      const dialog = cover(frame, "#0008");
      window.addEventListener("message", ({ data }) => answer(dialog, data));
    },
    advert() {
      const advert = cover('<div class="card"><button aria-label="Close">&times;</button><h1>Buy more pencils</h1></div>', "#0008");
      /** @type {HTMLElement} */ (advert.querySelector("button")).onclick = () => advert.remove();
    },
    overlay() {
      const layer = cover("", "transparent");
      setTimeout(() => layer.remove(), OVERLAY_LASTS_MS);
    },
    shift() {
      // Or the browser would scroll to make up for it.
      document.documentElement.style.overflowAnchor = "none";
      const push = () => document.body.insertAdjacentHTML("afterbegin", '<div style="height: 33px">A late banner</div>');
      let clicks = 0;
      push();
      window.addEventListener("mouseup", () => ++clicks === 5 && push());
    },
    alert() {
      window.alert("You are our millionth visitor!");
    },
    tab() {
      const link = Object.assign(document.createElement("a"), { href: "/", target: "_blank" });
      window.addEventListener("mouseup", () => window.open("/") || link.click(), { once: true });
    },
  };
  setTimeout(faults[fault], Number(delay));
})();
