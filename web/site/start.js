// Starts the game from a copy that works offline, and takes up a newer build once the whole of it has arrived.
//
// Each build has a folder of its own, named for its contents, so the files of two builds are never mixed. This file and
// the others beside it keep their names, so they must work with any later build.

/** The files that keep their names. The page itself names its build, so storing it is what takes up an update. */
const OUTER_FILES = ["start.js", "icon.svg", "manifest.json", "./"];
/** How long the start waits for the host. An update that takes longer is there for the next visit. */
const PATIENCE_MS = 4000;

/** The name of the cache that worker.js answers from. */
const COPY = new URL(".", location.href).href;

const own = document.documentElement.dataset.build ?? "";

/**
 * @param {string} name
 * @param {RequestCache} cache
 * @param {string} integrity the hashes, one of which the file must have
 * @returns {Promise<Response>}
 */
async function get(name, cache, integrity = "") {
  const response = await fetch(name, { cache, integrity });
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${name}`);
  return response;
}

/**
 * Stores whatever the copy lacks of a build's folder. It fails on a file that the host does not have whole.
 * @param {string} folder
 * @param {RequestCache} cache
 * @returns {Promise<void>}
 */
async function store(folder, cache) {
  const copy = await caches.open(COPY);
  /** @type {Record<string, string>} */
  const hashes = await (await get(`${folder}/files.json`, "no-store")).json();
  /** @type {(entry: [string, string]) => Promise<void>} */
  const add = async ([name, hash]) => {
    const path = `${folder}/${name}`;
    if (!(await copy.match(path))) await copy.put(path, await get(path, cache, hash));
  };
  await Promise.all(Object.entries(hashes).map(add));
}

/**
 * Makes a stored build the one that starts.
 * @param {string} folder
 * @returns {Promise<void>}
 */
async function takeUp(folder) {
  const copy = await caches.open(COPY);
  const responses = await Promise.all(OUTER_FILES.map((name) => get(name, "no-store")));
  const page = await responses[responses.length - 1].clone().text();
  if (!page.includes(`data-build="${folder}"`)) throw new Error("the host is in the middle of an update");
  for (const [index, name] of OUTER_FILES.entries()) await copy.put(name, responses[index]);
}

/**
 * Drops every build but these from the copy.
 * @param {string[]} folders
 * @returns {Promise<void>}
 */
async function keepOnly(folders) {
  const copy = await caches.open(COPY);
  for (const { url } of await copy.keys()) {
    const folder = url.match(/\/(game-\w+)\/[^/]+$/)?.[1];
    if (folder && !folders.includes(folder)) await copy.delete(url);
  }
}

/**
 * @template T
 * @param {Promise<T>} work
 * @returns {Promise<T | undefined>} nothing if it fails or is slow, though it then goes on
 */
function ifSoon(work) {
  return Promise.race([work.catch(() => undefined), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}

/**
 * Downloads a newer build, and takes it up if it comes soon. A page that is reloaded in a duel keeps the one it has.
 * @param {string} folder
 * @returns {Promise<boolean>} whether it was taken up
 */
async function update(folder) {
  const arrival = ifSoon(store(folder, "no-store").then(() => true));
  if (history.state?.scene === "duel" || !(await arrival)) return false;
  return takeUp(folder).then(() => true, () => false);
}

/** @returns {Promise<string>} the folder of the host's build, or nothing if the host no longer has the game */
async function latestBuild() {
  const response = await fetch("build.txt", { cache: "no-store" });
  if (!response.ok && response.status !== 404) throw new Error(`the server answered ${response.status} for build.txt`);
  return (await response.text()).trim().match(/^game-\w+$/)?.[0] ?? "";
}

/**
 * Makes way for whatever the host has at this address now. What the player has saved stays.
 * @returns {Promise<void>}
 */
async function dropCopy() {
  await caches.delete(COPY);
  await (await navigator.serviceWorker.getRegistration())?.unregister();
  location.reload();
}

/** @returns {Promise<void>} */
async function start() {
  const isCopy = Boolean(navigator.serviceWorker?.controller && (await (await caches.open(COPY)).match("./")));
  const latest = isCopy ? ((await ifSoon(latestBuild())) ?? own) : await latestBuild();
  if (!latest) return isCopy ? dropCopy() : Promise.reject(new Error("the server has no build.txt"));
  // The history remembers a reload, so that there is only one.
  if (latest !== own && history.state?.reloadedFor !== latest && (!isCopy || (await update(latest)))) {
    history.replaceState({ ...history.state, reloadedFor: latest }, "");
    return location.reload();
  }
  const { running } = await import(`./${isCopy ? own : latest}/main.js`);
  if (!(await running)) return;
  // Where a copy cannot be kept, as over plain HTTP, the game still runs online.
  (isCopy ? keepOnly([own, latest]) : makeCopy(latest)).catch(() => {});
}

/**
 * @param {string} folder
 * @returns {Promise<void>}
 */
async function makeCopy(folder) {
  // The browser's own cache may still have what the page has just downloaded.
  await store(folder, "force-cache");
  await takeUp(folder);
  await navigator.serviceWorker.register("worker.js");
}

start().catch((cause) => {
  document.querySelector("progress")?.remove();
  document.querySelector("#news")?.replaceChildren(`The game could not be loaded. Reload the page. (${cause})`);
});
