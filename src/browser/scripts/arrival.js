/* exported arrival */

/** Which document this is, and how its request went. */
function arrival() {
  const request = /** @type {{responseStatus?: number, domContentLoadedEventEnd?: number}} */ (
    performance.getEntriesByType("navigation")[0] || {}
  );
  return {
    document: String(performance.timeOrigin),
    path: window.location.pathname,
    // Deferred scripts run after the parser has finished, and before this event.
    is_parsed: document.readyState === "complete" || Boolean(request.domContentLoadedEventEnd),
    is_error_page: /^(chrome-error:|about:(net|cert)error)/.test(document.documentURI),
    status: request.responseStatus || null,
  };
}
