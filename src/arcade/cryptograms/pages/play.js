/* global MD5, People */

(() => {
  const SLOW_INPUT_MS = 45;
  const form = /** @type {HTMLFormElement} */ (document.getElementById("gameform"));
  const { hash, quirks = "" } = form.dataset;
  const has = (/** @type {string} */ quirk) => quirks.split(" ").includes(quirk);
  const fields = /** @type {HTMLInputElement[]} */ (Array.from(form.querySelectorAll(".saying input")));
  const cipher = fields.map((field) => field.nextElementSibling.textContent);
  let lastInput = -Infinity;

  /** @param {number} place @param {string} letter */
  function put(place, letter) {
    fields.filter((_, own) => (has("single-letters") ? own === place : cipher[own] === cipher[place])).forEach((field) => (field.value = letter));
    const isTaken = (/** @type {string} */ value, /** @type {number} */ own) => fields.some((other, at) => other.value === value && cipher[at] !== cipher[own]);
    fields.forEach((field, own) => field.classList.toggle("clash", Boolean(field.value) && isTaken(field.value, own)));
    form.ans.value = fields.map((field) => field.value || "_").join("");
    if ((has("other-finish") || People.isOn) && MD5(form.ans.value) === hash) People.submit(form);
  }
  const write = People.kept(put);

  fields.forEach((field, place) => {
    field.addEventListener("focus", () => {
      field.select();
      fields.forEach((other, own) => other.classList.toggle("alike", cipher[own] === cipher[place]));
    });
    field.addEventListener("keydown", (event) => {
      if (has("slow-input") && event.timeStamp - lastInput < SLOW_INPUT_MS) event.preventDefault();
      else if (event.key.length === 1) lastInput = event.timeStamp;
      fields[place + Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft")]?.focus();
    });
    field.addEventListener("input", () => {
      write(place, field.value.toUpperCase().replace(/[^A-Z]/, ""));
      if (field.value) fields.slice(place).find((next) => !next.value)?.focus();
    });
  });
  form.addEventListener("reset", () => fields.forEach((_, place) => write(place, "")));
  form.querySelector(".hint").addEventListener("click", async () => {
    const chosen = fields.findIndex((field) => field.classList.contains("alike"));
    const place = Math.max(0, chosen < 0 ? fields.findIndex((field) => !field.value) : chosen);
    const reply = await People.ask(`hint.php?u=${form.u.value}&place=${place}`);
    if (reply.ok) write(place, await reply.text());
    fields.find((field) => !field.value)?.focus();
  });
  if (has("other-finish")) form.querySelector("[type=submit]").remove();
  form.addEventListener("submit", (event) => People.isOn && (event.preventDefault(), People.submit(form)));
  People.begin(document.querySelector(".help").textContent, { u: form.u.value });
})();
