// The game's kept files, in `localStorage`.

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
 * @returns {string[]} the rest of each key that begins so
 */
export function itemsUnder(prefix) {
  return Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/** @param {(isLeaving: boolean) => void} save is called every second, and whenever the page may be about to go */
export function keepSaving(save) {
  const timer = setInterval(save, 1000, false);
  const running = new AbortController();
  addEventListener("pagehide", () => save(true), { signal: running.signal });
  document.addEventListener("visibilitychange", () => document.hidden && save(true), { signal: running.signal });
  // After a crash the game's memory cannot be trusted.
  addEventListener("gamestopped", () => {
    clearInterval(timer);
    running.abort();
  });
}
