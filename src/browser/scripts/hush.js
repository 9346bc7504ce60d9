/* exported hush */

/**
 * Keeps the words of a page's alerts, as they may be a verdict, and agrees to a question that a press of ours brought up.
 * @param {boolean} isEarly It runs before the page's own scripts, as it can in Chrome, and then no dialog or pop-up
 * opens at all. An alert that opens just as its page is left would hang the driver.
 */
function hush(isEarly) {
  const [ASKS_WITHIN_MS, MOST_KEPT, LONGEST_KEPT] = [2000, 500, 300];
  if (Reflect.has(window, "puzzlehandAlerts")) return;
  Reflect.set(window, "puzzlehandAlerts", []);
  // A second copy, in the tab's storage, outlasts a page that reloads itself after its verdict. Some pages have none.
  const heard = () => {
    try {
      return JSON.parse(window.sessionStorage.getItem("puzzlehandAlerts") || "[]");
    } catch {
      return Reflect.get(window, "puzzlehandAlerts");
    }
  };
  Reflect.set(window, "puzzlehandHeard", heard);
  const hear = (/** @type {unknown} */ words) => {
    const all = [...heard(), String(words).slice(0, LONGEST_KEPT)].slice(-MOST_KEPT);
    Reflect.set(window, "puzzlehandAlerts", [...Reflect.get(window, "puzzlehandAlerts"), String(words)].slice(-10));
    try {
      window.sessionStorage.setItem("puzzlehandAlerts", JSON.stringify(all));
    } catch {
      // The first copy has it.
    }
  };
  const [alert, confirm] = [window.alert, window.confirm].map((own) => (isEarly ? () => {} : own.bind(window)));
  window.alert = (words) => {
    hear(words);
    alert(words);
  };
  window.confirm = (words) => {
    hear(words);
    confirm(words);
    return Date.now() - (Reflect.get(window, "puzzlehandClick") || { at: 0 }).at < ASKS_WITHIN_MS;
  };
  // A page that asks for a cell's digit gets the one that was typed just before the click.
  let digit = { key: "", at: 0 };
  window.addEventListener("keydown", ({ key }) => (digit = { key, at: Date.now() }), true);
  window.prompt = () => (/^\d$/.test(digit.key) && Date.now() - digit.at < ASKS_WITHIN_MS ? digit.key : null);
  if (isEarly) window.open = () => null;
}
