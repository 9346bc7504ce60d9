/* exported failedRequests */

/** The address and status of each request that the page's script made to its own site in vain. */
function failedRequests() {
  const requests = /** @type {(PerformanceResourceTiming & {responseStatus: number})[]} */ (
    performance.getEntriesByType("resource")
  );
  return requests
    .filter(({ initiatorType }) => initiatorType === "xmlhttprequest" || initiatorType === "fetch")
    .filter(({ name, responseStatus }) => name.startsWith(`${window.location.origin}/`) && responseStatus >= 400)
    .map(({ name, responseStatus }) => [name, responseStatus]);
}
