// Runs before each page's own scripts in Chrome, and answers as a browser does whose user has
// blocked dialogs and pop-ups. An alert that opens just as its page is left would hang the driver.
// Its words are kept, as they may be a verdict.
window.alert = (words) => {
  Reflect.set(window, "puzzlehandAlerts", [...(Reflect.get(window, "puzzlehandAlerts") || []), String(words)].slice(-10));
};
window.confirm = () => false;
window.prompt = () => null;
window.open = () => null;
