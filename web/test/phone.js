// Uses the built site on an upright phone, by touch alone: SITE=FOLDER npm test

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { address, pretendUpdate, serveCopy, visit } from "./visit.js";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** A dragged piece is this far above the finger. */
const REACH = 48;
const MOST_SHOTS = 12;

async function open(newTab, rest, site) {
  const tab = await newTab(site);
  await tab.start(rest);
  await tab.mirror();
  return tab;
}

async function reload(tab) {
  await tab.page.reload();
  await tab.loaded();
  await tab.mirror();
}

async function carry(tab, card, [x, y]) {
  const from = await tab.place(card);
  await tab.touch([from], [[from[0], from[1] - 30]], [[x, y + REACH + 10]], [[x, y + REACH]]);
}

function hasCopy(tab) {
  const isActive = async () => Boolean((await navigator.serviceWorker.getRegistration())?.active);
  return tab.until(() => tab.page.evaluate(isActive));
}

function build(tab) {
  return tab.page.evaluate(() => document.documentElement.dataset.build);
}

function kept(tab, name) {
  return tab.page.evaluate((name) => JSON.parse(localStorage.getItem(`beaconfall/data/${name}`)), name);
}

/** Does what each step of the lesson says, until that offers to go on. */
async function takeLesson(tab) {
  const core = () => tab.place(/^Blue's core/);
  const answer = (mark) => () => tab.expect(/the lesson waits/).then(mark);
  // The trainer's ship waits in front of the middle core.
  const intruder = async () => (await tab.find(/^Red's core/))[1].at.map((pixels, axis) => pixels - 55 * axis);
  const steps = [
    ["Light ship", core],
    ["Light ship", answer(() => tab.place(/ship here meets/))],
    ["Block", answer(() => tab.place(/A block here stops/))],
    ["Purge", answer(intruder)],
    ["X66 ship", core],
    ["Pushalong ship", core],
  ];
  for (const [index, [card, findTarget]] of steps.entries()) {
    await tab.place(new RegExp(`^Step ${index + 1} of 6`));
    await carry(tab, card, await findTarget());
    await tab.picture(`phone-lesson-${index + 1}`);
    await tab.tap(/^(Next step|Start the campaign)$/);
  }
}

/**
 * Fires the heavy ship and the pushalong in turn at a core, as the briefing says, and returns whether that has won.
 * The match pauses itself for each move, so it goes the same way at any frame rate.
 */
async function playMission(tab) {
  const stop = () => tab.until(async () => (await tab.find(/^(Paused|Next mission|Try again)$/)).at(0));
  const isOver = async () => (await tab.find(/^(Next mission|Try again)$/)).at(0);
  for (let turn = 0; (await stop()) && !(await isOver()); turn++) {
    assert.ok(turn < MOST_SHOTS, "this seed no longer gives a quick win");
    await tab.tap(turn % 2 ? "Pushalong ship" : "Heavy ship");
    if (!(await tab.find(/^Aim it on the board$/)).length) await tab.tap("Run").then(stop);
    if (await isOver()) break;
    if (turn === 4) await tab.picture("phone-mission");
    await tab.tap(/^Blue's core/);
  }
  return (await isOver()).name === "Next mission";
}

visit("a rule is searched, and a find is opened", PHONE, async (newTab) => {
  const tab = await open(newTab, "&scene=life");
  await tab.tap("More", "Search");
  await tab.picture("phone-search-form");
  await tab.tap("Start the search");
  await tab.expect(/searched \d{3,} soups/);
  await tab.tap("Stop searching", "Spaceships");
  await tab.picture("phone-search");
  await tab.tap(/, Period 4, /);
  await tab.expect(/opened a pattern/);
  await tab.frames(20);
  await tab.picture("phone-find");
});

visit("fingers finish the lesson and win the first mission", PHONE, async (newTab) => {
  const tab = await open(newTab, "&seed=16");
  await tab.picture("phone-menu");
  await tab.tap("Play");
  await takeLesson(tab);
  await tab.picture("phone-map");
  await tab.tap("Close", "Menu", "Settings", "Pause when my ship is ready", "Close", "Menu", "Missions");
  await tab.tap("First blood", "Start");
  await tab.expect(/began person against rookie/);
  assert.ok(await playMission(tab));
  await tab.picture("phone-result");
  await tab.page.waitForFunction(() => localStorage.getItem("beaconfall/data/campaign.json")?.includes("first-blood"));
  assert.match(await tab.page.getByRole("log").textContent(), /You win/);
});

visit("fingers improve a design, which is there after a reload", PHONE, async (newTab, t) => {
  const tab = await open(newTab, "&scene=design");
  const wins = async () => {
    await tab.tap("Test");
    const start = Date.now();
    const [, wins] = await tab.expect(/the test won (\d+) of 200/);
    t.diagnostic(`the test took ${Date.now() - start} ms`);
    return Number(wins);
  };
  const before = await wins();
  await tab.tap("Add a rule", "When a dangerous ship is coming, meet it");
  assert.ok((await wins()) > before);
  await tab.hear(/Better than the last version/);
  await tab.picture("phone-design");
  await reload(tab);
  await tab.place(/dangerous ship is coming/);
});

visit("fingers solve a puzzle and draw, and both are there after a reload with no network", PHONE, async (newTab, t) => {
  const host = await serveCopy(t);
  const tab = await open(newTab, "", host.address);
  await tab.tap("Puzzles");
  await carry(tab, "Block", [195, 430]);
  await tab.expect(/put down a block/);
  await tab.picture("phone-puzzle");
  await tab.tap("Try it");
  await tab.place("Solved");

  await tab.tap("Menu", "Life sandbox", "Pattern and rule");
  await tab.place("48");
  await tab.tap("Pattern and rule");
  await tab.touch([[60, 560]], [[90, 560]], [[130, 560]]);
  await tab.picture("phone-life");
  await hasCopy(tab);
  host.server.close();
  host.server.closeAllConnections();
  await tab.page.context().setOffline(true);
  await reload(tab);
  await tab.tap("Pattern and rule");
  await tab.place("53");
  assert.equal((await kept(tab, "puzzles.json")).levels["first-light"].best, 1);
  // The page has asked the host for news, in vain.
  assert.deepEqual(tab.errors.splice(0).filter((error) => !error.includes("net::ERR_")), []);
});

visit("Back closes a card and leaves a scene, a reload keeps the place, and links are shared", PHONE, async (newTab) => {
  const tab = await newTab();
  await tab.page.addInitScript(() => (navigator.share = async (shared) => void (window.shared = shared)));
  await tab.page.goto(`${address}icon.svg`);
  await tab.start();
  await tab.mirror();
  await tab.tap("Puzzles", "More", "Share");
  assert.ok((await tab.page.evaluate(() => window.shared.url)).startsWith(`${address}#open-1.`));
  await tab.tap("Goals");
  await tab.page.evaluate(() => history.back());
  await tab.tap("Menu", "Close", "Menu", "All levels");
  await reload(tab);
  await tab.place("Today's puzzle");
  for (const place of [/showing puzzles under None/, /showing menu under None/]) {
    tab.log.length = 0;
    await tab.page.evaluate(() => history.back());
    await tab.place(/menu/.test(place.source) ? "Watch" : "Try it");
    assert.ok(tab.log.some((line) => place.test(line)));
  }
  await tab.page.locator("#widgets").getByRole("button", { name: "Today", exact: true }).dispatchEvent("click");
  await tab.tap("Today's duel");
  await tab.frames(30);
  await reload(tab);
  await tab.expect(/Paused where you left it/);
  await tab.page.evaluate(() => history.back());
  await tab.place("Continue");
  await tab.page.goBack();
  assert.ok(tab.page.url().endsWith("icon.svg"), "one more Back leaves the game");
});

visit("an update is taken up only when it is whole, not by a reload in a duel, and the copy ends with the site", PHONE, async (newTab, t) => {
  const host = await serveCopy(t);
  const tab = await open(newTab, "&scene=duel", host.address);
  await hasCopy(tab);
  const old = pretendUpdate(host.folder, "game-new");
  const game = join(host.folder, "game-new/beaconfall.bin");
  const whole = readFileSync(game);
  writeFileSync(game, whole.subarray(0, 1_000_000));
  const other = await open(newTab, "", host.address);
  assert.equal(await build(other), old);
  await other.page.close();
  assert.deepEqual(other.errors.splice(0).filter((error) => !/integrity|SRI/.test(error)), []);

  writeFileSync(game, whole);
  await reload(tab);
  assert.equal(await build(tab), old);
  const isStored = () => caches.match("game-new/beaconfall.bin").then(Boolean);
  await tab.until(() => tab.page.evaluate(isStored));
  await tab.page.close();
  const later = await open(newTab, "", host.address);
  assert.equal(await build(later), "game-new");
  const isDropped = (old) => caches.match(`${old}/beaconfall.bin`).then((found) => !found);
  await later.until(() => later.page.evaluate(isDropped, old));

  writeFileSync(join(host.folder, "build.txt"), "<p>No such page");
  writeFileSync(join(host.folder, "index.html"), "<link rel=icon href=icon.svg><p>Another site");
  await later.page.reload();
  await later.page.getByText("Another site").waitFor();
});

visit("the page moves while it loads, can be installed, and keeps clear of a notch", PHONE, async (newTab) => {
  const tab = await newTab();
  const { page } = tab;
  let goOn;
  const hasLooked = new Promise((resolve) => (goOn = resolve));
  await page.route("**/beaconfall.bin", (route) => hasLooked.then(() => route.continue()));
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setSafeAreaInsetsOverride", { insets: { top: 47, bottom: 34 } });
  await page.goto(`${address}?log`);
  const first = await page.locator("#beacon").screenshot();
  await tab.until(async () => !(await page.locator("#beacon").screenshot()).equals(first));
  await tab.picture("phone-loading");
  goOn();
  await tab.loaded();
  assert.deepEqual(await page.locator("#game").boundingBox(), { x: 0, y: 47, width: 390, height: 844 - 47 - 34 });
  await tab.mirror();
  await tab.tap("Life sandbox");
  await tab.expect(/showing life/);

  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  const picture = await page.locator("meta[property='og:image']").getAttribute("content");
  assert.equal((await page.request.get(new URL(picture, address).href)).headers()["content-type"], "image/jpeg");
});

visit("a dense screen that is slow gets fewer pixels, and the same layout", { ...PHONE, deviceScaleFactor: 3 }, async (newTab) => {
  const tab = await newTab();
  // Each frame waits for a time that goes by its pixels, however fast this machine is.
  await tab.page.addInitScript(() => {
    const request = requestAnimationFrame;
    let clock = 0;
    const tick = () => request(() => tick((clock += (document.querySelector("#game")?.width ?? 0) / 20)));
    tick();
    window.requestAnimationFrame = (draw) => request(() => draw(clock));
  });
  await tab.start("&scene=life");
  await tab.page.waitForFunction(() => document.querySelector("#game").width === 780);
  await tab.mirror();
  await tab.frames(30);
  assert.equal(await tab.page.locator("#game").evaluate((it) => it.width), 780);
  assert.equal(Math.round((await tab.place("Menu"))[0]), 28);
  await tab.tap("Menu");
  await tab.expect(/under Menu/);
  await tab.picture("phone-dense");
});
