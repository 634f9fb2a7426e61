// What every test of the site begins with: the site on a host, and a browser of its own.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { launch, serve, Tab } from "./tab.js";

const PULSAR = readFileSync(new URL("../../tests/samples/board-v2-pulsar.json", import.meta.url), "utf8");

const host = await serve(process.env.SITE);
after(() => host.server.close());
export const { address } = host;

/** Runs in a page, and gives the Life scene a kept board that stands still, unless it has one. */
function keepBoard(board) {
  const key = "beaconfall/data/board.json";
  if (location.protocol === "http:" && !localStorage.getItem(key)) localStorage.setItem(key, board);
}

/** Adds a test with a browser of its own, which fails on any error in the console or any request to another host. */
export function visit(title, options, steps) {
  test(title, async (t) => {
    const browser = await launch(options.deviceScaleFactor);
    t.after(() => browser.close());
    const context = await browser.newContext(options);
    await context.addInitScript(keepBoard, PULSAR);
    const tabs = [];
    await steps(async (site = address) => tabs[tabs.push(await Tab.open(context, site)) - 1], t);
    assert.deepEqual(tabs.flatMap((tab) => tab.errors), []);
  });
}

/** Serves a copy of the site that a test may change. Returns its folder, its server and its address. */
export async function serveCopy(t, headers) {
  const folder = mkdtempSync(join(tmpdir(), "site-"));
  cpSync(process.env.SITE, folder, { recursive: true });
  const copy = await serve(folder, headers);
  t.after(() => copy.server.close(() => rmSync(folder, { recursive: true })));
  return { folder, ...copy };
}

/** Makes a copy of the site look like another build, and returns the name of the one that it was. */
export function pretendUpdate(folder, build) {
  const old = readFileSync(join(folder, "build.txt"), "utf8").trim();
  renameSync(join(folder, old), join(folder, build));
  for (const name of ["build.txt", "index.html"]) {
    writeFileSync(join(folder, name), readFileSync(join(folder, name), "utf8").replaceAll(old, build));
  }
  return old;
}
