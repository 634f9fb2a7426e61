// The built site in headless Chromium. The game's debug log says what it is doing, and the tests wait on that.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

const SUB_PATH = "/some/where/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png", ".jpg": "image/jpeg" };
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);
export const SOFTWARE_GRAPHICS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

/** A plain static host on loopback, with the site under a sub-path. `headers` gives any more for a file's name. */
export async function serve(folder, headers = () => ({})) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    const name = path.slice(SUB_PATH.length) || "index.html";
    const file = path.startsWith(SUB_PATH) && (await readFile(join(folder, name)).catch(() => null));
    if (!file) return response.writeHead(404).end();
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, "Content-Length": file.length, ...headers(name) }).end(file);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, address: `http://127.0.0.1:${server.address().port}${SUB_PATH}` };
}

export function chromiumPath() {
  return process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
}

/** Starts Chromium. The whole browser gets the pixel ratio, since an emulated one is only half applied to a canvas. */
export function launch(pixelRatio = 1) {
  const args = [...SOFTWARE_GRAPHICS, `--force-device-scale-factor=${pixelRatio}`];
  return chromium.launch({ executablePath: chromiumPath(), args });
}

/** A browser logs an error for each WebSocket that it cannot open, which a test may have meant to happen. */
export function isFailedSocket(error) {
  return error.startsWith("WebSocket connection");
}

export class Tab {
  log = [];
  errors = [];
  #seen = 0;

  static async open(context, address) {
    const tab = Object.assign(new Tab(), { address, page: await context.newPage() });
    const { page, log, errors } = tab;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("console", (message) => {
      (message.type() === "error" || /^%cERROR/.test(message.text()) ? errors : log).push(message.text());
    });
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("request", (request) => request.url().includes(new URL(address).host) || errors.push(request.url()));
    return tab;
  }

  /** `rest` is more of the query, and any fragment. */
  async start(rest = "") {
    await this.page.goto(`${this.address}?log${rest}`);
    await this.loaded();
  }

  async loaded() {
    await this.page.locator("#cover").waitFor({ state: "hidden" });
    await this.frames(4);
  }

  /** Waits for a line that comes after the last one waited for, and returns the match. */
  async expect(pattern) {
    for (let waited = 0; waited < PATIENCE_MS && this.errors.every(isFailedSocket); waited += 50) {
      const index = this.log.findIndex((line, index) => index >= this.#seen && pattern.test(line));
      if (index >= 0) {
        this.#seen = index + 1;
        await this.frames(4);
        return this.log[index].match(pattern);
      }
      await sleep(50);
    }
    assert.fail(`the log never said ${pattern}\n${[...this.log.slice(-15), ...this.errors].join("\n")}`);
  }

  /** Waits for an asynchronous condition, and returns its first value that is true. */
  async until(condition) {
    for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(30)) {
      const value = await condition();
      if (value) return value;
    }
    assert.fail(`it never became true: ${condition}`);
  }

  frames(count) {
    return this.page.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    }, count);
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(3);
    }
  }

  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.frames(3);
    await this.page.mouse.click(x, y);
    await this.frames(3);
  }

  /** Each step lists the fingers that are down, as `[x, y]`. They are all lifted at the end. */
  async touch(...steps) {
    const session = await this.page.context().newCDPSession(this.page);
    const send = (type, fingers) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
    // The start is not awaited, since a finger that rests through a slow frame would not count as a tap.
    const start = send("touchStart", steps[0]);
    for (const fingers of steps.slice(1)) await this.frames(2).then(() => send("touchMove", fingers));
    await Promise.all([start, send("touchEnd", [])]);
    await this.frames(4);
  }

  /** Has the page mirror the game's widgets, as a screen reader would, so that they can be found by name. */
  async mirror() {
    await this.page.getByRole("button", { name: "screen reader" }).dispatchEvent("click");
    await this.frames(4);
  }

  /** Returns the name and the middle of each widget whose name matches, as they are now. */
  find(pattern) {
    return this.page.evaluate((pattern) => {
      const found = Array.from(document.querySelectorAll("#widgets > *")).filter((it) => pattern.test(it.textContent));
      return found.map((it) => {
        const { x, y, width, height } = it.getBoundingClientRect();
        return { name: it.textContent, at: [x + width / 2, y + height / 2] };
      });
    }, pattern);
  }

  /** Waits for a widget, and returns its middle. A string must be its whole name. */
  async place(name) {
    await this.page.locator("#widgets").getByText(name, { exact: true }).first().waitFor();
    await this.frames(2);
    return (await this.find(name instanceof RegExp ? name : new RegExp(`^${name}$`)))[0].at;
  }

  /** Waits for a sign or a notice, as a screen reader is told it. */
  hear(pattern) {
    return this.page.locator("#spoken").getByText(pattern).first().waitFor({ state: "attached" });
  }

  async tap(...names) {
    for (const name of names) await this.touch([await this.place(name)]);
  }

  /** Returns the name and the bytes of what `act` downloads. */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  async copied(key) {
    await this.press(key);
    await this.expect(/Copied/);
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Keeps a picture, if PICTURES names a folder. */
  async picture(name) {
    if (process.env.PICTURES) await this.page.screenshot({ path: join(process.env.PICTURES, `${name}.png`) });
  }
}
