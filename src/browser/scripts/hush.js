// Runs before each page's own scripts in Chrome, and answers as a browser does whose user has
// blocked dialogs and pop-ups. An alert that opens just as its page is left would hang the driver.
window.alert = () => {};
window.confirm = () => false;
window.prompt = () => null;
window.open = () => null;
