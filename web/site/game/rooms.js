// The page's lines to its server, and the seat that this tab returns to after a reload.

const SEAT = "beaconfall/seat";

/** @type {Map<number, { socket: WebSocket, unsent: string[], unread: string[] }>} */
const lines = new Map();
let lastId = 0;

/** @returns {string} the server that the site was built for, or else the one that served it */
export function server() {
  return document.documentElement.dataset.server || location.origin + location.pathname;
}

/**
 * @param {string} address
 * @returns {number} the line's id. One that the browser forbids is closed from the start.
 */
export function openSocket(address) {
  const id = ++lastId;
  try {
    const socket = new WebSocket(address);
    /** @type {[string[], string[]]} */
    const [unsent, unread] = [[], []];
    socket.onopen = () => unsent.splice(0).forEach((text) => socket.send(text));
    socket.onmessage = ({ data }) => unread.push(String(data));
    lines.set(id, { socket, unsent, unread });
  } catch {
    // An HTTPS page may not open a plain WebSocket.
  }
  return id;
}

/**
 * @param {number} id
 * @param {string} text
 */
export function sendOnSocket(id, text) {
  const line = lines.get(id);
  if (line?.socket.readyState === WebSocket.CONNECTING) line.unsent.push(text);
  else if (line?.socket.readyState === WebSocket.OPEN) line.socket.send(text);
}

/**
 * @param {number} id
 * @returns {string | undefined} the oldest message that has not been read
 */
export function receiveFromSocket(id) {
  return lines.get(id)?.unread.shift();
}

/**
 * @param {number} id
 * @returns {boolean}
 */
export function isSocketClosed(id) {
  return (lines.get(id)?.socket.readyState ?? WebSocket.CLOSED) === WebSocket.CLOSED;
}

/** @param {number} id */
export function closeSocket(id) {
  lines.get(id)?.socket.close();
  lines.delete(id);
}

/** @param {string | undefined} ticket is kept for this tab alone, so that two tabs can each have a seat */
export function noteSeat(ticket) {
  try {
    if (ticket) sessionStorage.setItem(SEAT, ticket);
    else sessionStorage.removeItem(SEAT);
  } catch {
    // Where storage is forbidden, the game has said that it keeps nothing.
  }
}

/** @returns {string | undefined} */
export function seatBeforeReload() {
  try {
    return sessionStorage.getItem(SEAT) ?? undefined;
  } catch {
    return undefined;
  }
}
