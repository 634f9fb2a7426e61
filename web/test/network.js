// Plays the desktop game against the site on a phone, through a bad line: SITE=FOLDER BINARY=GAME npm test

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { isFailedSocket } from "./tab.js";
import { address as staticHost, visit } from "./visit.js";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** Each way takes from this to twice this, so a round trip is about 150 ms. */
const DELAY_MS = 50;

/** Starts a program, which is ended with the test. */
function start(t, program, words, options) {
  const child = spawn(program, words, options);
  const ended = once(child, "exit");
  t.after(() => (child.kill(), ended));
  return child;
}

async function firstLine(stream) {
  return (await once(createInterface(stream), "line"))[0];
}

async function serve(t) {
  const server = start(t, process.env.BINARY, ["serve", "--port", "0", "--site", process.env.SITE, "--json"]);
  return new URL(JSON.parse(await firstLine(server.stdout)).url).port;
}

/** A proxy on loopback that delays, with jitter, and can be cut and restored. */
async function badLine(t, port) {
  const [sockets, line] = [new Set(), { isCut: false }];
  const carry = (from, to) => {
    let sent = Promise.resolve();
    const later = (act) => {
      const due = new Promise((resolve) => setTimeout(resolve, DELAY_MS * (1 + Math.random())));
      sent = Promise.all([sent, due]).then(act);
    };
    sockets.add(from.setNoDelay());
    from.on("data", (bytes) => later(() => to.write(bytes))).on("close", () => later(() => to.end()));
    from.on("error", () => {});
  };
  const proxy = createServer((near) => {
    if (line.isCut) return near.destroy();
    const far = connect(port, "127.0.0.1");
    carry(near, far);
    carry(far, near);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  line.address = `http://127.0.0.1:${proxy.address().port}/`;
  line.cut = () => ((line.isCut = true), sockets.forEach((socket) => socket.destroy()));
  t.after(() => (line.cut(), proxy.close()));
  return line;
}

/** The real window on a display of its own, started with a link. */
async function desktop(t, name, link) {
  const home = mkdtempSync(join(tmpdir(), "home-"));
  const data = join(home, ".local/share/beaconfall");
  mkdirSync(data, { recursive: true });
  writeFileSync(join(data, "rooms.json"), JSON.stringify({ version: 1, name, server: "", seat: null }));
  const display = start(t, "Xvfb", ["-displayfd", "1", "-screen", "0", "1280x720x24"]);
  const env = { PATH: process.env.PATH, HOME: home, RUST_LOG: "beaconfall=debug", DISPLAY: `:${await firstLine(display.stdout)}` };
  const [game, window] = [start(t, process.env.BINARY, [link], { env }), { log: "" }];
  t.after(() => rmSync(home, { recursive: true }));
  game.stderr.on("data", (text) => (window.log += text));
  window.press = (key) => execFileSync("xdotool", ["search", "--name", "Beaconfall", "windowfocus", "key", key], { env });
  window.replays = () => {
    const names = existsSync(join(data, "matches")) ? readdirSync(join(data, "matches")) : [];
    return names.filter((name) => name.startsWith("online-")).map((name) => readFileSync(join(data, "matches", name), "utf8"));
  };
  return window;
}

function replays(tab) {
  return tab.page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("/online-")).map((key) => localStorage[key]));
}

async function typeName(tab, name) {
  await tab.tap("More");
  await tab.tap("Play a friend");
  await tab.touch([(await tab.until(async () => (await tab.find(/^Your name/)).sort((a, b) => b.at[0] - a.at[0])[0])).at]);
  await tab.page.locator("#text").fill(name);
  await tab.page.getByRole("button", { name: "Done" }).click();
  await tab.frames(8);
}

visit("a desktop and a phone play to one replay, through delay, a cut line and a reload", PHONE, async (newTab, t) => {
  const line = await badLine(t, await serve(t));
  const tab = await newTab(line.address);
  await tab.start();
  await tab.mirror();
  await typeName(tab, "<b>Ann</b>");
  await tab.tap("Host a game");
  const [, code] = await tab.expect(/with room Some\("(\w+)"\)/);
  await tab.picture("room-phone");

  const window = await desktop(t, "Bob", `${line.address}#room-${code}`);
  await tab.until(() => window.log.includes("frames a second"));
  window.press("Return");
  await tab.until(() => window.log.includes("under Room"));
  await tab.place(/when you are both ready/);
  window.press("Return");
  await tab.place(/Bob is ready/);
  await tab.tap("Ready");
  await tab.expect(/began person:<b>Ann<.b> against person:Bob/);

  const shots = (side) => JSON.parse(window.replays()[0] ?? '{"moves": []}').moves.filter((it) => it.side === side && it.piece === "light").length;
  /** An order may be dropped, as when a frame is very slow, so it is given until the ship has left. */
  const fire = async (side, order) => {
    const before = shots(side);
    let [orderedAt, tries] = [0, 0];
    await tab.until(async () => {
      if (Date.now() > orderedAt + 8000) [, orderedAt] = [await order(tries++), Date.now()];
      return shots(side) > before;
    });
  };
  const bothFire = async (column) => {
    await fire("left", (tries) => tab.touch([[column + 25 * tries, 400]]));
    await fire("right", () => ["w", "d"].forEach(window.press));
  };
  await bothFire(120);
  await tab.picture("room-phone-match");

  line.cut();
  await tab.hear(/The line is down/);
  line.isCut = false;
  await tab.hear(/Going on in/);
  await tab.page.reload();
  await tab.expect(/began person:<b>Ann<.b> against person:Bob with seed \d+ at generation [1-9]/);
  await tab.loaded();
  await tab.mirror();
  await bothFire(200);

  await tab.tap("Time-out, reactions and the room", "Room", "Give up", "Give up anyway");
  await tab.place("Rematch");
  await tab.picture("room-phone-result");
  const [kept] = await tab.until(async () => ((await replays(tab))[0].includes("forfeit") ? replays(tab) : null));
  await tab.until(() => window.log.includes("Result card") && window.replays()[0].includes("forfeit"));
  assert.deepEqual([await replays(tab), window.replays()], [[kept], [kept]]);
  const checked = execFileSync(process.env.BINARY, ["replay", "-", "--json"], { input: kept });
  assert.equal(JSON.parse(checked).winner, "right");
  assert.ok(tab.errors.splice(0).every(isFailedSocket));
});

visit("a page on a static host says that it has no server", PHONE, async (newTab) => {
  const tab = await newTab(staticHost);
  await tab.start();
  await tab.mirror();
  await typeName(tab, "Ann");
  await tab.tap("Host a game");
  await tab.hear(/no game server answers there/);
  assert.match(tab.errors.splice(0).join(), /^WebSocket connection to 'ws:..127.0.0.1:\d+.some.where.rooms.new'/);
});
