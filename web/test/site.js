// Uses the built site as a player would: SITE=FOLDER BINARY=beaconfall npm test

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { address, pretendUpdate, serveCopy, visit } from "./visit.js";

const { SITE, BINARY } = process.env;

const DESKTOP = { viewport: { width: 1280, height: 720 }, permissions: ["clipboard-read", "clipboard-write"] };
const TABLET = { ...DESKTOP, viewport: { width: 1024, height: 768 }, deviceScaleFactor: 2, hasTouch: true };
const PAUSE = [1254, 30];
const ACORN = "x = 7, y = 3\nbo$3bo$2o2b3o!\n";

function terminal(words, input) {
  return JSON.parse(execFileSync(BINARY, [...words.split(" "), "--json"], { input, encoding: "utf8" }));
}

function fillStorage() {
  for (let size = 1 << 23; size >= 1; size >>= 1) {
    try {
      localStorage.setItem(`filler ${size}`, "x".repeat(size));
    } catch {
      continue;
    }
  }
}

async function solveFirstPuzzle(tab) {
  await tab.click(80, 120);
  await tab.click(620, 330);
  await tab.expect(/put down a block/);
  await tab.press(" ");
  await tab.expect(/the run of first-light has ended: Ok/);
}

function hasFirstStars() {
  return JSON.parse(localStorage.getItem("beaconfall/data/puzzles.json"))?.levels["first-light"]?.best === 1;
}

test("the download is at most 8 MB gzipped", (t) => {
  const files = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const sizes = files.map((file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes`);
  assert.ok(total <= 8e6);
});

visit("a duel is heard, and ends as in the terminal; its link opens the replay", DESKTOP, async (newTab) => {
  const tab = await newTab();
  await tab.page.addInitScript(() => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (next) {
      if (next instanceof AudioDestinationNode) {
        window.ear = connect.call(this, new AnalyserNode(this.context, { fftSize: 32768 }));
      }
      return connect.call(this, next);
    };
    window.loudest = () => {
      const samples = new Float32Array(32768);
      window.ear.getFloatTimeDomainData(samples);
      return Math.max(...samples);
    };
  });
  await tab.start("&seed=4");
  await tab.picture("menu");
  await tab.press("Enter");
  const [, left, right, seed] = await tab.expect(/began (\w+) against (\w+) with seed (\d+) at generation 0/);
  await tab.picture("versus");
  await tab.expect(/kicking off/);
  await tab.page.waitForFunction(() => window.loudest() > 0.06);
  await tab.picture("duel");
  await tab.press("m");
  await tab.page.waitForFunction(() => window.loudest() < 1e-6);
  await tab.press(..."+++++");
  const [, generation, winner] = await tab.expect(/decided at generation (\d+): Won.(\w+)/);
  await tab.expect(/Result card/);
  await tab.click(...PAUSE);
  const expected = terminal(`duel --arena fleet --left ${left} --right ${right} --seed ${seed}`);
  assert.deepEqual([Number(generation), expected[`${winner.toLowerCase()}_wins`]], [expected.median_generations, 1]);

  const link = await tab.copied("Shift+L");
  assert.ok(link.startsWith(`${address}#open-1.`));
  const gif = await tab.download(() => tab.press("Shift+G", "Enter"));
  assert.deepEqual([gif.name, gif.bytes.toString("latin1", 0, 6), gif.bytes.at(-1)], [`duel-${seed}.gif`, "GIF89a", 0x3b]);
  await tab.page.close();

  const friend = await newTab();
  await friend.start(link.slice(address.length));
  await friend.expect(new RegExp(`with seed ${seed} at generation 0`));
  const replay = await friend.download(() => friend.press("Shift+S"));
  assert.equal(terminal("replay -", replay.bytes).generation, expected.median_generations);
});

visit("a search finds what the terminal does, and is kept through a reload", DESKTOP, async (newTab) => {
  const tab = await newTab();
  await tab.start("&scene=life");
  await tab.press("q", "Enter");
  await tab.expect(/searched \d{3,} soups/);
  await tab.picture("search");
  await tab.page.reload();
  await tab.loaded();
  const stored = await tab.page.evaluate(() => Object.entries(localStorage).find(([key]) => key.includes("search-"))[1]);
  const { soups, seed, objects } = JSON.parse(stored);
  const census = Object.fromEntries(objects.map(([apgcode, , , count]) => [apgcode, count]));
  assert.deepEqual(census, terminal(`search --soups ${soups} --seed ${seed}`).census);
});

visit("a challenge from a desktop is checked, and played from the same start", DESKTOP, async (newTab) => {
  const link = readFileSync(new URL("../../tests/samples/challenge-v1.txt", import.meta.url), "utf8").trim();
  const tab = await newTab();
  await tab.start(link.slice(link.indexOf("#")));
  await tab.expect(/under Challenge/);
  await tab.picture("challenge");
  await tab.press("Enter");
  await tab.expect(/began person against rookie with seed 4 at generation 0/);
  await tab.picture("mission");
});

visit("a shot is fired at master, and the match survives a closed tab", DESKTOP, async (newTab) => {
  const tab = await newTab();
  await tab.start("&seed=7");
  await tab.press("Escape", "Enter");
  await tab.expect(/under MatchSetup/);
  await tab.click(807, 370);
  await tab.press("Enter");
  await tab.expect(/under Fleet/);
  await tab.picture("fleet");
  await tab.press("Enter");
  await tab.expect(/began person against master with seed 7/);
  await tab.click(70, 120);
  await tab.expect(/slowing the match/);
  await tab.page.mouse.move(700, 150);
  await tab.frames(40);
  await tab.picture("aiming");
  await tab.click(700, 150);
  const [, row, generation] = await tab.expect(/ordered Fire.*row: (\d+).* at generation (\d+)/);
  await tab.frames(30);
  await tab.page.close({ runBeforeUnload: true });

  const later = await newTab();
  await later.start();
  await later.press("Enter");
  await later.expect(/began person against master with seed 7 at generation [1-9]/);
  const { moves } = JSON.parse((await later.download(() => later.press("Shift+S"))).bytes);
  const shot = moves.find((move) => move.side === "left" && move.piece === "light");
  assert.equal(shot.generation, Number(generation));
  assert.ok(shot.cells.some(([, y]) => y === Number(row)));
});

visit("a puzzle is solved, and the next one waits after a reload", DESKTOP, async (newTab) => {
  const tab = await newTab();
  await tab.start("&scene=puzzles");
  await solveFirstPuzzle(tab);
  await tab.picture("puzzle");
  await tab.press("Enter");
  await tab.expect(/opened the level on-the-slant/);
  await tab.page.reload();
  await tab.expect(/opened the level on-the-slant/);
});

visit("a drawing survives a reload; patterns are pasted, dropped, opened and saved", DESKTOP, async (newTab) => {
  const tab = await newTab();
  const { page } = tab;
  await tab.start("&scene=life");
  await tab.press("Control+a", "Delete", "d");
  await page.mouse.move(730, 370);
  await page.mouse.down();
  await page.mouse.move(890, 370);
  await page.mouse.up();
  await tab.frames(4);
  await page.reload();
  await tab.loaded();
  assert.match(await tab.copied("Control+c"), /^7o!$/m);

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["b2o$2o$bo!"], "r.rle"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await tab.expect(/opened a pattern of 5 cells/);
  await tab.press("i");
  await tab.expect(/identified: .*1,103/);
  await tab.picture("life");

  await page.evaluate((text) => navigator.clipboard.writeText(text), ACORN);
  await tab.press("Control+v");
  await tab.expect(/opened a pattern of 7 cells/);
  const saved = await tab.download(() => tab.press("Shift+S", "Enter"));
  assert.equal(terminal("life - --generations 5206", saved.bytes).population, 633);

  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), tab.press("Shift+O")]);
  await chooser.setFiles({ name: "blinker.cells.gz", mimeType: "application/gzip", buffer: gzipSync("OOO\n") });
  await tab.expect(/opened a pattern of 3 cells/);
  const picture = await tab.download(() => tab.press("Shift+P"));
  assert.equal(picture.bytes.toString("latin1", 1, 4), "PNG");

  await page.evaluate(() => (location.hash = "#open-1.<img src=x>"));
  await tab.expect(/Cannot open the link: it is damaged/);
  await page.evaluate(() => addEventListener("keydown", (event) => (window.lastKey = event), { capture: true }));
  for (const key of ["Control+r", "Control+s", "Control+l", "Control+=", "F12", "Alt+ArrowLeft"]) {
    await tab.press(key);
    assert.equal(await page.evaluate(() => window.lastKey.defaultPrevented), false, key);
  }
});

visit("HashLife leaps 2^40 generations, and the census counts what is left, as in the terminal", DESKTOP, async (newTab) => {
  const tab = await newTab();
  await tab.start("&scene=life");
  await tab.page.evaluate((text) => navigator.clipboard.writeText(text), ACORN);
  await tab.press("Control+v");
  await tab.expect(/opened a pattern of 7 cells/);
  for (let gear = 0; gear < 40 && !tab.log.some((line) => line.includes("speed 2^40")); gear++) await tab.press("+");
  await tab.press("n");
  await tab.expect(new RegExp(`leapt to generation ${2 ** 40}`));
  const expected = terminal("life - --generations 2^40 --census", ACORN);
  assert.deepEqual(terminal("life - --census", await tab.copied("Control+c")), expected);
  await tab.press("c");
  await tab.expect(new RegExp(`counted ${Object.keys(expected.census).length} kinds`));
  await tab.picture("census");
});

visit("new text has all its letters from its first frame", DESKTOP, async (newTab) => {
  const tab = await newTab();
  await tab.page.addInitScript(() => {
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (draw) =>
      request((time) => {
        draw(time);
        window.afterFrame?.();
      });
  });
  await tab.start("&scene=life");
  await tab.page.evaluate(() => {
    const footOfBoard = Object.assign(document.createElement("canvas"), { width: 940, height: 50 });
    window.pictures = [];
    window.afterFrame = () => {
      footOfBoard.getContext("2d").drawImage(document.querySelector("canvas"), -320, -585);
      window.pictures.push(footOfBoard.toDataURL());
    };
  });
  // Poll by a timer, since the canvas is blank in any frame that the game did not ask for.
  const until = (condition) => tab.page.waitForFunction(condition, null, { polling: 100 });
  await until(() => window.pictures.length > 0);
  // Pointing at a cell brings up a line about it.
  await tab.page.mouse.move(700, 300);
  await until(() => window.pictures.filter((picture) => picture !== window.pictures[0]).length > 3);
  assert.equal(await tab.page.evaluate(() => new Set(window.pictures).size), 2);
});

visit("where the clipboard is closed to the page, a box stands in for it", DESKTOP, async (newTab) => {
  const tab = await newTab();
  await tab.page.addInitScript(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await tab.start("&scene=life");
  await tab.press("Shift+L");
  assert.ok((await tab.page.getByLabel("copy it from this box").inputValue()).startsWith(`${address}#open-1.`));
  await tab.page.getByRole("button", { name: "Done" }).click();
  assert.ok(!tab.log.some((line) => line.includes("Copied")));
  await tab.click(540, 22);
  await tab.page.getByLabel("paste over it").fill(ACORN);
  await tab.page.getByRole("button", { name: "Done" }).click();
  await tab.expect(/opened a pattern of 7 cells/);
});

visit("full storage and forbidden storage get a message, and the game goes on", DESKTOP, async (newTab) => {
  const full = await newTab();
  await full.start("&scene=ant");
  await full.page.evaluate(fillStorage);
  await full.press("m");
  await full.expect(/notice: .*storage is full/);
  await full.picture("ant");
  await full.press("+");
  await full.expect(/speed/);
  await full.page.close();

  const forbidden = await newTab();
  await forbidden.page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("no", "SecurityError"); } });
  });
  await forbidden.start("&scene=traffic");
  await forbidden.expect(/notice: Storage is forbidden/);
  await forbidden.picture("traffic");
  await forbidden.press("m", "+");
  await forbidden.expect(/speed/);
});

visit("on a tablet, fingers solve a puzzle, draw, zoom and type, and the canvas follows the screen", TABLET, async (newTab) => {
  const tab = await newTab();
  await tab.start("&scene=puzzles");
  await tab.touch([[79, 123]]);
  await tab.touch([[496, 358]]);
  await tab.picture("tablet");
  await tab.touch([[496, 358]]);
  await tab.expect(/put down a block/);
  await tab.touch([[217, 703]]);
  await tab.expect(/the run of first-light has ended: Ok/);

  await tab.start("&scene=life");
  await tab.press("Control+a", "Delete", "d");
  const stroke = async () => {
    await tab.touch([[600, 400]], [[650, 400]], [[720, 400]]);
    const length = Number((await tab.copied("Control+c")).match(/^(\d+)o!$/m)[1]);
    await tab.press("Control+z");
    return length;
  };
  const before = await stroke();
  await tab.touch(...[40, 41, 60, 80, 100].map((reach) => [[660 - reach, 400], [660 + reach, 400]]));
  assert.ok((await stroke()) < before);

  const rule = tab.page.getByLabel("Rule");
  await tab.touch([[200, 368]]);
  assert.equal(await rule.inputValue(), "B3/S23");
  await rule.fill("B36/S23");
  await tab.picture("typing");
  await tab.page.getByRole("button", { name: "Done" }).tap();
  await tab.frames(6);
  assert.match(await tab.copied("Control+c"), /rule = B36\/S23/);
  await tab.touch([[200, 368]]);
  assert.equal(await rule.inputValue(), "B36/S23");
  await rule.fill("B2/S");
  await tab.press("Enter");
  await tab.frames(6);
  assert.match(await tab.copied("Control+c"), /rule = B2\/S:/);

  await tab.page.setViewportSize({ width: 820, height: 1180 });
  await tab.page.waitForFunction(() => document.querySelector("#game").height === 2360);
  await tab.frames(6);
  await tab.picture("upright");
});

visit("a missing WebGL2 and a crash are told in plain words", DESKTOP, async (newTab) => {
  const old = await newTab();
  await old.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await old.page.goto(address);
  await old.page.getByText("The game needs WebGL2").waitFor();

  const tab = await newTab();
  await tab.start("&scene=life");
  await tab.page.evaluate(() => {
    dispatchEvent(new PromiseRejectionEvent("unhandledrejection", { promise: Promise.resolve(), reason: new Error() }));
  });
  assert.ok(await tab.page.locator("#cover").isHidden(), "a stray rejection is no crash");
  await tab.page.evaluate(() => dispatchEvent(new ErrorEvent("error", { error: new WebAssembly.RuntimeError("<b>") })));
  await tab.page.getByText("The game has crashed").waitFor();
  await tab.page.getByText("RuntimeError: <b>").waitFor();
  await tab.picture("crash");
});

visit("a graphics error is told in plain words", DESKTOP, async (newTab) => {
  const tab = await newTab();
  await tab.page.addInitScript(claimTextureLimit, 2048);
  await tab.start("&scene=ant");
  // Without the page's own limit, the canvas becomes too large for a texture.
  await tab.page.evaluate(() => (document.querySelector("main").style = "width: 3000px"));
  await tab.page.getByText("The graphics system has failed").waitFor();
  tab.errors.length = 0;
});

/** Runs in a page, and makes its graphics report the texture limit of a modest phone. */
function claimTextureLimit(limit) {
  const { getParameter } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getParameter = function (name) {
    return name === this.MAX_TEXTURE_SIZE ? limit : getParameter.call(this, name);
  };
}

const PHONE = { ...DESKTOP, viewport: { width: 412, height: 300 }, deviceScaleFactor: 3.5 };

visit("a dense screen with a small texture limit works, at any size", PHONE, async (newTab) => {
  const tab = await newTab();
  await tab.page.addInitScript(claimTextureLimit, 2048);
  await tab.start("&scene=life");
  await tab.page.setViewportSize({ width: 800, height: 450 });
  await tab.frames(6);
  const canvas = await tab.page.locator("#game").evaluate((it) => [it.width, it.getBoundingClientRect().width]);
  assert.ok(canvas[0] <= 2048 && Math.abs(canvas[1] - 800) < 1, String(canvas));
  // The click is beyond the canvas's own width, so it lands on the board only if the pointer is scaled too.
  await tab.press("Control+a", "Delete", "d");
  await tab.click(520, 230);
  await tab.picture("dense");
  assert.match(await tab.copied("Control+c"), /^o!$/m);
});

visit("a host that unpacks the game works, and so does an update behind a cache", DESKTOP, async (newTab, t) => {
  const host = await serveCopy(t, (name) => ({
    "Cache-Control": "max-age=86400",
    ...(name.endsWith(".bin") && { "Content-Encoding": "gzip" }),
  }));
  const before = await newTab(host.address);
  // A page that is not served securely has no copy of its own, and only the browser's cache.
  await before.page.context().addInitScript(() => delete Navigator.prototype.serviceWorker);
  await before.start("&scene=ant");
  await before.page.close();

  const old = pretendUpdate(host.folder, "game-new");
  const updated = await newTab(host.address);
  await updated.start("&scene=ant");
  const loaded = await updated.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.ok(loaded.some((name) => name.endsWith("game-new/beaconfall.bin")) && !loaded.join().includes(old));
});

visit("where only the input event itself may open or copy, a button of the page does", DESKTOP, async (newTab) => {
  const tab = await newTab();
  await tab.page.addInitScript(() => {
    const isInEvent = () => window.event?.type === "click";
    const { click } = HTMLInputElement.prototype;
    const write = navigator.clipboard.writeText.bind(navigator.clipboard);
    Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
    HTMLInputElement.prototype.showPicker = HTMLInputElement.prototype.click = function () {
      if (isInEvent()) click.call(this);
    };
    navigator.clipboard.writeText = (text) => (isInEvent() ? write(text) : Promise.reject(new Error("not allowed")));
  });
  await tab.start("&scene=life");
  await tab.press("Shift+L");
  await tab.picture("one-more-click");
  assert.ok(!tab.log.some((line) => line.includes("Copied")));
  await tab.page.getByRole("button", { name: "Copy" }).click();
  await tab.expect(/Copied a link/);
  assert.match(await tab.page.evaluate(() => navigator.clipboard.readText()), /#open-1/);
  await tab.press("Shift+O");
  const choose = tab.page.getByRole("button", { name: "Choose a file" });
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), choose.click()]);
  await chooser.setFiles({ name: "acorn.rle", mimeType: "text/plain", buffer: Buffer.from(ACORN) });
  await tab.expect(/opened a pattern of 7 cells/);
});

visit("drawings cannot take the room for stars, and none is said to be kept that is not", DESKTOP, async (newTab) => {
  const tab = await newTab();
  await tab.page.addInitScript(() => (navigator.storage.persist = async () => (window.hasAsked = true)));
  await tab.start("&scene=life");
  await tab.click(800, 370);
  await tab.page.waitForFunction(() => Object.keys(localStorage).some((key) => key.includes("drawing-")));
  assert.ok(await tab.page.evaluate(() => window.hasAsked));
  await tab.page.evaluate(fillStorage);
  await tab.press("Control+a", "r");
  await tab.expect(/not among Your drawings/);
  assert.ok(!tab.log.some((line) => line.includes("is kept")));
  await tab.picture("full");
  const [question] = await Promise.all([tab.page.waitForEvent("dialog"), tab.page.close({ runBeforeUnload: true })]);
  assert.equal(question.type(), "beforeunload");
  await question.accept();

  const later = await newTab();
  await later.start("&scene=puzzles");
  await solveFirstPuzzle(later);
  await later.page.waitForFunction(hasFirstStars);
});
