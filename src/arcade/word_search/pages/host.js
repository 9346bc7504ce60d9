// Counts the advert down. Only then is there a frame, perhaps after a link.
(() => {
  const field = /** @type {HTMLElement} */ (document.querySelector(".field-game"));
  const { content } = /** @type {HTMLTemplateElement} */ (document.querySelector("template"));
  const end = Date.now() + Number(field.dataset.seconds) * 1000;

  function showNext() {
    const next = /** @type {HTMLElement} */ (content.firstElementChild);
    field.replaceChildren(next);
    next.addEventListener("click", (event) => {
      event.preventDefault();
      showNext();
    });
  }

  (function tick() {
    if (Date.now() >= end) return showNext();
    /** @type {HTMLElement} */ (field.firstElementChild).textContent = `Continue in ${Math.ceil((end - Date.now()) / 1000)}`;
    setTimeout(tick, 200);
  })();
})();
