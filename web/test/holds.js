// Times long work, and measures the longest that it holds a frame: SITE=FOLDER node test/holds.js

import { launch, serve, Tab } from "./tab.js";

const { server, address } = await serve(process.env.SITE);
const browser = await launch();

/** A soup as RLE, which wraps unless it is on the open plane. */
function soup(side, isOnPlane = false) {
  let state = 1;
  const cell = () => ((state = (state * 48271) % 2147483647) % 100 < 37 ? "o" : "b");
  const rows = Array.from({ length: side }, () => Array.from({ length: side }, cell).join(""));
  return `x = ${side}, y = ${side}, rule = B3/S23${isOnPlane ? "" : `:T${side},${side}`}\n${rows.join("$\n")}!`;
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

await measure("Searching Life", async (tab) => {
  await tab.start("&scene=life");
  await tab.press("q", "Enter");
  await tab.page.waitForTimeout(20_000);
  console.log(`  In 20 s: ${tab.log.findLast((line) => /searched/.test(line))?.match(/\d+ soups/)}`);
});

for (const side of [300, 950]) {
  await measure(`Studying a soup of ${side}x${side} on the open plane`, async (tab) => {
    const timed = async (title, step, done) => {
      const start = performance.now();
      await step();
      if (done) await tab.expect(done);
      console.log(`  ${title}: ${Math.round(performance.now() - start)} ms`);
    };
    const key = (name) => () => tab.page.keyboard.press(name);
    await tab.start("&scene=life");
    await timed("Open", () => openFile(tab, soup(side, true)));
    await timed("Census of the soup", key("c"), /counted/);
    await timed("Identify", key("i"), /identified/);
    await timed("GIF of 120 generations", () => tab.download(() => tab.press("Shift+G", "Enter")));
    await timed("Run until settled", key("u"), /leapt to|does not settle/);
    await tab.page.waitForTimeout(5000);
    await timed("Census of the ash", key("c"), /counted/);
  });
}

await browser.close();
server.close();
