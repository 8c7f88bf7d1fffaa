// Chromium, a server for the current folder, and a player's hands.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

/** What is served in place of a file of that name. Null makes it missing. */
export const served = new Map();
const types = { ".html": "text/html", ".css": "text/css" };
const server = createServer(async (request, response) => {
  const name = basename(request.url.split("?")[0]) || "index.html";
  const bytes = served.has(name) ? served.get(name) : await readFile(name).catch(() => null);
  response.writeHead(bytes ? 200 : 404, { "content-type": types[extname(name)] ?? "text/plain" }).end(bytes);
}).listen(0, "127.0.0.1");
await once(server, "listening");
export const url = `http://127.0.0.1:${server.address().port}/`;

const browser = await chromium.launch({
  executablePath: execSync("command -v chromium").toString().trim(),
  chromiumSandbox: process.getuid() !== 0,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
});
after(async () => {
  await browser.close();
  server.close();
});

/** A new browser profile. With no GPU, half the pixels each way is four times the frames.
 * With $SPEEDUP, a page's clock runs that many times slower, so it gets the frames of a faster machine. */
export async function newProfile(options) {
  const profile = await browser.newContext({ deviceScaleFactor: 0.5, ...options });
  profile.setDefaultTimeout(Number(process.env.PATIENCE ?? 180) * 1000);
  await profile.addInitScript((speedup) => {
    const [realNow, began] = [Date.now, Date.now()];
    Date.now = () => began + (realNow() - began) / speedup;
  }, Number(process.env.SPEEDUP ?? 1));
  return profile;
}

/** A test with a new browser profile. Unless it `fails` on purpose, its page may log no error.
 * If it goes wrong, a screenshot is left in the folder that $SHOTS names. */
export function scenario(name, { fails, ...options }, body) {
  test(name, async () => {
    const context = await newProfile({ viewport: { width: 480, height: 360 }, ...options });
    const [page, errors] = [await context.newPage(), []];
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    try {
      await body(page);
    } catch (error) {
      if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${name}.png` });
      throw error;
    } finally {
      served.clear();
      await context.close();
      if (!fails) assert.deepEqual(errors, []);
    }
  });
}

export const frames = (page, count) =>
  page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);

export const stateOf = (page) => page.getAttribute("body", "data-state");

export async function reaches(page, state) {
  await page.waitForFunction((state) => [state, "error"].includes(document.body?.dataset.state), state);
  assert.equal(await stateOf(page), state, await page.textContent("#status p"));
}

export async function press(page, ...chords) {
  for (const chord of chords) {
    await page.keyboard.press(chord);
    await frames(page, 5);
  }
}

export async function click(page, x, y) {
  await page.mouse.move(x, y);
  await frames(page, 2);
  await page.mouse.click(x, y);
  await frames(page, 4);
}

export async function assertFails(page, address, words) {
  if (address) await page.goto(address);
  await reaches(page, "error");
  assert.match(await page.textContent("#status p"), words);
  assert.ok(await page.isVisible("#status button"));
}

export const refuseStorage = (page) =>
  page.addInitScript(() => {
    for (const store of ["localStorage", "indexedDB"]) Object.defineProperty(window, store, { get: () => decodeURI("%") });
  });

/** The share of the window that is magenta, which none of the built-in art is. */
export async function magentaShare(page) {
  return page.evaluate(async (bytes) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const pixels = new Uint32Array(canvas.getImageData(0, 0, picture.width, picture.height).data.buffer);
    return pixels.filter((pixel) => pixel === 0xffff00ff).length / pixels.length;
  }, [...(await page.screenshot())]);
}

/** For hands.js. */
export function handOn(page, device = "touchscreen") {
  const { width, height } = page.viewportSize();
  return {
    evaluate: (script) => page.evaluate(`(() => { ${script} })()`),
    tap: (x, y) => (device === "mouse" ? click(page, x * width, y * height) : page.touchscreen.tap(x * width, y * height)),
  };
}
