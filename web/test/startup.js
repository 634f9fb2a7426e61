// Measures the start on a phone's line, and what fewer pixels save: SITE=FOLDER node test/startup.js

import { launch, serve, Tab } from "./tab.js";

const { server, address } = await serve(process.env.SITE);
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** 10 megabits a second, with a round trip of 150 ms. */
const LINE = { offline: false, latency: 150, downloadThroughput: 1.25e6, uploadThroughput: 1.25e5 };

const browser = await launch();
const tab = await Tab.open(await browser.newContext(PHONE), address);
await (await tab.page.context().newCDPSession(tab.page)).send("Network.emulateNetworkConditions", LINE);
await tab.start();
const [paint, ready] = await tab.page.evaluate(() => [performance.getEntriesByType("paint")[0].startTime, performance.now()]);
console.log(`The beacon blinks after ${Math.round(paint)} ms, and the menu shows after ${Math.round(ready)} ms`);
await browser.close();

const denseBrowser = await launch(3);
const dense = await Tab.open(await denseBrowser.newContext({ ...PHONE, deviceScaleFactor: 3 }), address);
await dense.start("&scene=duel&seed=4");
for (let round = 0; round < 4; round++) {
  const start = performance.now();
  await dense.frames(12);
  const width = await dense.page.locator("#game").evaluate((canvas) => canvas.width);
  console.log(`A pixel ratio of ${width / 390}: ${(12_000 / (performance.now() - start)).toFixed(1)} frames a second`);
}
await denseBrowser.close();
server.close();
