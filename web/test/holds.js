// Measures the longest that work holds a frame: SITE=FOLDER node test/holds.js

import { launch, serve, Tab } from "./tab.js";

const { server, address } = await serve(process.env.SITE);
const browser = await launch();

/** A wrapping soup, as RLE. */
function soup(side) {
  let state = 1;
  const cell = () => ((state = (state * 48271) % 2147483647) % 100 < 37 ? "o" : "b");
  const rows = Array.from({ length: side }, () => Array.from({ length: side }, cell).join(""));
  return `x = ${side}, y = ${side}, rule = B3/S23:T${side},${side}\n${rows.join("$\n")}!`;
}

async function measure(title, steps) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  const tab = await Tab.open(context, address);
  await steps(tab);
  const figures = (pattern) => tab.log.flatMap((line) => line.match(pattern)?.[1] ?? []).map(Number);
  const rates = figures(/([\d.]+) frames a second/).sort((a, b) => a - b);
  console.log(`${title}: ${Math.max(...figures(/held a frame for (\d+)/))} ms, ${rates[rates.length >> 1]} frames a second`);
  await context.close();
}

async function openFile(tab, text) {
  await tab.page.setInputFiles("input[type=file]", { name: "a.rle", mimeType: "text/plain", buffer: Buffer.from(text) });
  await tab.expect(/opened a pattern/);
}

async function openSoup(tab) {
  await tab.start("&scene=life");
  await openFile(tab, soup(1024));
  // Reload, so that the measurements below leave out the reading of the file.
  await tab.page.waitForTimeout(2000);
  await tab.page.reload();
  await tab.loaded();
  tab.log.length = 0;
}

await measure("A duel of classics", async (tab) => {
  await tab.start("&scene=duel&seed=4");
  await tab.page.waitForTimeout(20_000);
});

await measure("Master against master in standard, and a GIF of it", async (tab) => {
  await tab.start("&seed=1");
  await tab.press("Escape", "Enter");
  for (const [x, y] of [[807, 370], [447, 198], [807, 370], [591, 477]]) await tab.click(x, y);
  await tab.press("Enter");
  await tab.expect(/began master against master/);
  await tab.press(..."+++");
  await tab.page.waitForTimeout(20_000);
  await tab.download(() => tab.press("Shift+G", "Enter"));
});

await measure("Running a 1024x1024 soup, Identify and a GIF", async (tab) => {
  await openSoup(tab);
  await tab.press(" ", "i");
  await tab.page.waitForTimeout(20_000);
  await tab.download(() => tab.press("Shift+G", "Enter"));
});

await browser.close();
server.close();
