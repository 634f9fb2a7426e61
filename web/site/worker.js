// Answers from the copy that start.js keeps, so that the game works offline. It stores nothing itself.

/** @type {ServiceWorkerGlobalScope} */
const worker = /** @type {any} */ (self);

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const copy = await caches.open(worker.registration.scope);
  return (await copy.match(request.url.replace(/index\.html(?=$|[?#])/, ""), { ignoreSearch: true })) ?? fetch(request);
}

worker.addEventListener("fetch", (event) => {
  // A request that must not be stored asks what the host has now.
  if (event.request.cache !== "no-store") event.respondWith(answer(event.request));
});
