/* exported watch */
/* global findAll */

/**
 * Keeps a log of what was in the field at each Enter, and of the text that appeared after it.
 * Returns the log from entry `from` on.
 * @param {string[]} field
 * @param {string[]} replies
 * @param {number} from
 */
function watch(field, replies, from) {
  const LONGEST_REPLY = 120;
  /** @type {{typed: string, replies: string[]}[]} */
  const log = Reflect.get(window, "puzzlehandWords") || [];
  if (!Reflect.has(window, "puzzlehandWords")) {
    Reflect.set(window, "puzzlehandWords", log);
    const onEnter = (/** @type {"keydown" | "keyup"} */ type, /** @type {(input: HTMLInputElement) => void} */ act) => {
      const listener = (/** @type {KeyboardEvent} */ event) => {
        if (event.key === "Enter" && event.target === findAll(field)[0]) act(/** @type {HTMLInputElement} */ (event.target));
      };
      window.addEventListener(type, listener, true);
    };
    onEnter("keydown", (input) => log.push({ typed: input.value, replies: [] }));
    // A refused word may stay in the field. Selected, it gives way to the next.
    onEnter("keyup", (input) => input.select());

    const note = (/** @type {MutationRecord[]} */ changes) => {
      const nodes = changes.flatMap((change) => (change.type === "characterData" ? [change.target] : Array.from(change.addedNodes)));
      const texts = nodes.map((node) => (node.textContent || "").trim()).filter((text) => text && text.length < LONGEST_REPLY);
      if (log.length > 0) log[log.length - 1].replies.push(...texts);
    };
    const [place] = findAll(replies);
    if (place) new MutationObserver(note).observe(place, { subtree: true, childList: true, characterData: true });
  }
  return log.slice(from);
}
