// The game's kept files, in `localStorage`.

/** @type {(isLeaving: boolean) => boolean} */
let save = () => true;
let hasAsked = false;

/** @returns {boolean} false where the browser forbids it */
export function hasStorage() {
  try {
    return localStorage.length >= 0;
  } catch {
    return false;
  }
}

/**
 * @param {string} key
 * @returns {string | undefined}
 */
export function readItem(key) {
  return localStorage.getItem(key) ?? undefined;
}

/**
 * @param {string} key
 * @param {string} text
 * @returns {boolean} false if there is no room, and then the old text stays
 */
export function writeItem(key, text) {
  askForLastingStorage();
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
export function removeItem(key) {
  localStorage.removeItem(key);
}

/**
 * @param {string} prefix
 * @returns {string[]} the rest of each key that begins with the prefix
 */
export function itemsUnder(prefix) {
  return Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/** @returns {boolean} whether everything is saved */
export function saveNow() {
  return save(true);
}

/**
 * @param {(isLeaving: boolean) => boolean} saveChanges is called every second, and whenever the page may be about to go.
 * It returns whether everything is saved.
 */
export function keepSaving(saveChanges) {
  save = saveChanges;
  setInterval(() => save(false), 1000);
  addEventListener("beforeunload", (event) => saveNow() || event.preventDefault());
  addEventListener("pagehide", saveNow);
  document.addEventListener("visibilitychange", () => document.hidden && saveNow());
  // After a crash the game's memory cannot be trusted.
  addEventListener("gamestopped", () => (save = () => true));
}

/** Asks the browser to keep the storage when the disk is low. Some ask the user, so this waits for an input. */
function askForLastingStorage() {
  if (hasAsked || navigator.userActivation?.hasBeenActive === false) return;
  hasAsked = true;
  navigator.storage?.persist?.().catch(() => {});
}
