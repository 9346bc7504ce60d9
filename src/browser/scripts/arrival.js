/* exported arrival */

/** Which document this is, and how its request went. */
function arrival() {
  const request = /** @type {{responseStatus?: number}} */ (performance.getEntriesByType("navigation")[0] || {});
  return {
    document: String(performance.timeOrigin),
    is_parsed: document.readyState !== "loading",
    is_error_page: /^(chrome-error:|about:(net|cert)error)/.test(document.documentURI),
    status: request.responseStatus || null,
  };
}
