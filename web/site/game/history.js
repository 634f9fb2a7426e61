// Keeps one entry in the history for each thing that Back can close: a scene, and a card over it.
//
// Each entry also has the game's place, so that a reload finds it.

/** How many things the game has open. */
let wanted = 0;
/** @type {{ scene: string, card: string } | undefined} */
let place;
/** Whether the page is itself going back, to drop entries that the game has closed. */
let isDropping = false;

/** @returns {number} */
function depth() {
  return history.state?.depth ?? 0;
}

function keepInStep() {
  if (isDropping) return;
  if (depth() > wanted) {
    isDropping = true;
    return history.go(wanted - depth());
  }
  history.replaceState({ ...history.state, depth: depth() }, "");
  while (depth() < wanted) history.pushState({ ...history.state, depth: depth() + 1 }, "");
  history.replaceState({ ...history.state, ...place }, "");
}

/**
 * @param {string} scene
 * @param {string} card
 * @param {number} open how many of those two Back can close
 */
export function notePlace(scene, card, open) {
  [place, wanted] = [{ scene, card }, open];
  keepInStep();
}

/** @returns {string[]} the scene and the card, or nothing on a first visit */
export function placeBeforeReload() {
  return history.state?.scene ? [history.state.scene, history.state.card] : [];
}

/** @param {() => void} goBack */
export function receiveBack(goBack) {
  addEventListener("popstate", ({ state }) => {
    // A link in the address makes an entry of its own, which is dropped once the link has been read.
    if (state?.depth === undefined) {
      history.replaceState({ depth: wanted + 1 }, "");
      return addEventListener("hashchange", keepInStep, { once: true });
    }
    const isUsers = !isDropping && depth() < wanted;
    isDropping = false;
    if (isUsers) goBack();
    else keepInStep();
  });
}
