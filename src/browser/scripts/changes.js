/* exported awaitChange, noteSurvey */
/* global survey */

/** @typedef {Parameters<typeof survey>[0]} Wanted */

/**
 * What a survey found, but for where things are, which an animation changes at every frame.
 * @param {unknown} found
 */
function gistOf(found) {
  return JSON.stringify(found, (key, value) => (key === "rect" || key === "frame" ? undefined : value));
}

/**
 * Makes a survey, and keeps it among the latest few.
 * @param {Wanted} wanted
 */
function noteSurvey(wanted) {
  const [found, latest] = [survey(wanted), Array.from(Reflect.get(window, "puzzlehandSurveys") || []).slice(-2)];
  const isWhole = found[2].every((own) => !own.framed);
  Reflect.set(window, "puzzlehandSurveys", [...latest, [JSON.stringify(wanted), isWhole ? gistOf(found) : ""]]);
  return found;
}

/**
 * Waits until a survey that was made since the last wait would find something else. False if that cannot be told from here.
 * @param {number} gapMs Between two checks.
 * @param {number} tickMs An animation, a shadow root or a frame changes with no event, and is checked this often.
 * @param {number} longestMs
 */
function awaitChange(gapMs, tickMs, longestMs) {
  const noted = /** @type {string[][]} */ (Array.from(Reflect.get(window, "puzzlehandSurveys") || []));
  Reflect.set(window, "puzzlehandSurveys", []);
  if (noted.length === 0 || noted.some(([, gist]) => !gist)) return false;
  return new Promise((resolve) => {
    const [listeners, observer] = [new AbortController(), new MutationObserver(checkSoon)];
    let [soon, checkedAt] = [0, Date.now()];
    const isUnobserved = () => noted.some(([wanted]) => wanted.includes(">>>")) || document.getAnimations().length > 0;
    const [ticks, last] = [setInterval(() => isUnobserved() && checkSoon(), tickMs), setTimeout(end, longestMs)];
    function end() {
      [soon, ticks, last].forEach((timer) => clearTimeout(timer));
      observer.disconnect();
      listeners.abort();
      resolve(true);
    }
    function check() {
      [soon, checkedAt] = [0, Date.now()];
      if (noted.some(([wanted, gist]) => gistOf(survey(JSON.parse(wanted))) !== gist)) end();
    }
    function checkSoon() {
      soon = soon || setTimeout(check, checkedAt + gapMs - Date.now());
    }
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    for (const kind of ["DOMContentLoaded", "input", "animationend", "transitionend"]) window.addEventListener(kind, checkSoon, { signal: listeners.signal });
    window.addEventListener("beforeunload", end, { signal: listeners.signal });
    checkSoon();
  });
}
