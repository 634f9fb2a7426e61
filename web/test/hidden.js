// A tab that is really hidden. Playwright makes each page believe that it is in front, so this drives Chromium itself.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateSync } from "node:zlib";

import { chromiumPath, SOFTWARE_GRAPHICS, serve } from "./tab.js";

const { SITE, BINARY } = process.env;
const PROGRESS = `JSON.parse(localStorage.getItem("beaconfall/data/puzzles.json"))`;

/** Returns a function that sends a command of the DevTools protocol, and gives its result. */
function launch(t) {
  const profile = mkdtempSync(join(tmpdir(), "chromium-"));
  const flags = ["--headless", "--remote-debugging-pipe", "--disable-background-networking", "--window-size=1280,860"];
  if (process.getuid?.() === 0) flags.push("--no-sandbox");
  const browser = spawn(chromiumPath(), [...flags, ...SOFTWARE_GRAPHICS, `--user-data-dir=${profile}`], {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  });
  const waiting = [];
  let unread = "";
  browser.stdio[4].setEncoding("utf8").on("data", (text) => {
    const messages = (unread + text).split("\0");
    unread = messages.pop();
    for (const { id, result } of messages.map((message) => JSON.parse(message))) waiting[id - 1]?.(result);
  });
  const send = (method, params, sessionId) =>
    new Promise((resolve) => {
      browser.stdio[3].write(`${JSON.stringify({ id: waiting.push(resolve), method, params, sessionId })}\0`);
    });
  t.after(async () => {
    send("Browser.close");
    await once(browser, "exit");
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  });
  return send;
}

async function openTab(send, url, background) {
  const { targetId } = await send("Target.createTarget", { url, background });
  const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
  const own = (method, params) => send(method, params, sessionId);
  await own("Emulation.setDeviceMetricsOverride", { width: 1280, height: 720, deviceScaleFactor: 1, mobile: false });
  const value = async (expression) => (await own("Runtime.evaluate", { expression, awaitPromise: true }))?.result.value;
  const frames = () => value("(async () => { for (let n = 0; n < 6; n++) await new Promise(requestAnimationFrame); })()");
  return {
    value,
    show: () => send("Target.activateTarget", { targetId }),
    async until(expression) {
      for (let waited = 0; !(await value(expression)); waited += 100) {
        assert.ok(waited < 120_000, `it never became true: ${expression}`);
        await sleep(100);
      }
    },
    async click(x, y) {
      for (const type of ["mouseMoved", "mousePressed", "mouseReleased"]) {
        await frames();
        await own("Input.dispatchMouseEvent", { type, x, y, button: type === "mouseMoved" ? "none" : "left" });
      }
      await frames();
    },
    async pressSpace() {
      for (const type of ["keyDown", "keyUp"]) await own("Input.dispatchKeyEvent", { type, key: " ", code: "Space" });
    },
  };
}

test("stars that are earned while a link waits in a hidden tab are still there once it is shown", async (t) => {
  const { server, address } = await serve(SITE);
  const send = launch(t);
  t.after(() => server.close());
  const level = execFileSync(BINARY, ["puzzle", "--daily", "2027-01-31", "--json"]);

  const first = await openTab(send, `${address}?scene=puzzles`, false);
  await first.until(`document.querySelector("#cover")?.hidden`);
  const waiting = await openTab(send, `${address}#open-1.${deflateSync(level).toString("base64url")}`, true);
  // The game takes the link out of the address as it starts, which is when it reads what is kept.
  await waiting.until(`location.href === "${address}"`);
  assert.equal(await waiting.value("document.visibilityState"), "hidden");

  await first.click(80, 120);
  await first.click(620, 330);
  await first.pressSpace();
  await first.until(`${PROGRESS}?.levels["first-light"]?.best`);
  await waiting.show();
  await waiting.until(`${PROGRESS}.current.id === "${JSON.parse(level).id}"`);
  assert.equal(await waiting.value(`${PROGRESS}.levels["first-light"]?.best`), 1);
});

test("a match stops when its tab is hidden, and waits when the tab is back", async (t) => {
  const { server, address } = await serve(SITE);
  const send = launch(t);
  t.after(() => server.close());
  const spoken = `document.querySelector("#spoken").textContent`;
  const match = await openTab(send, address, false);
  await match.until(`document.querySelector("#cover")?.hidden`);
  await match.click(190, 335);
  await match.until(`${spoken}.includes("cores are your targets")`);
  await openTab(send, "about:blank", false);
  await match.until("document.hidden");
  await match.show();
  await match.until(`${spoken}.includes("Paused while you were away")`);
});
