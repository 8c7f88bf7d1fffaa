// Plays a built site in headless Chromium: node play.js SITE REPLAY HASH
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { chromium } from "playwright-core";

const [site, replay, hash] = process.argv.slice(2);
const types = { ".html": "text/html", ".wasm": "application/wasm" };
const server = createServer(async (request, response) => {
  const name = basename(request.url.split("?")[0]) || "index.html";
  const bytes = await readFile(name === "won.replay" ? replay : join(site, name)).catch(() => null);
  response.writeHead(bytes ? 200 : 404, { "content-type": types[extname(name)] ?? "text/plain" }).end(bytes);
}).listen(0, "127.0.0.1");
await once(server, "listening");
const url = `http://127.0.0.1:${server.address().port}/`;

const browser = await chromium.launch({
  executablePath: execSync("command -v chromium").toString().trim(),
  chromiumSandbox: process.getuid() !== 0,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
});
const page = await browser.newPage({ viewport: { width: 800, height: 600 } });
page.setDefaultTimeout(120_000);
const errors = [];
page.on("pageerror", (error) => errors.push(error));
page.on("console", (message) => message.type() === "error" && errors.push(message.text()));

const frames = (count) =>
  page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);

async function visit(query = "") {
  await page.goto(url + query);
  await page.waitForFunction(() => globalThis.wasm_exports);
  await frames(5);
}

async function press(keys) {
  await page.keyboard.press(keys);
  await frames(4);
}

async function downloadedBy(keys) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(keys)]);
  return readFile(await download.path(), "utf8");
}

try {
  await visit();
  await press("Tab");
  await press("7");
  await page.mouse.click(400, 200);
  await page.waitForFunction(() => Object.keys(localStorage).some((key) => key.endsWith("work")));
  await press("Tab");
  await page.mouse.click(450, 330);
  await frames(20);
  const game = JSON.parse(await downloadedBy("F8"));
  const start = await readFile(join(site, "level.toml"), "utf8");
  const rocks = (level) => level.split("rows =")[1].match(/ x\b/g).length;
  assert.equal(rocks(game.level), rocks(start) + 1, "one rock is painted");
  assert.ok(game.ticks > 0 && game.commands.some(([, command]) => command.go), "the hero walks");

  await visit();
  assert.equal(await downloadedBy("Control+s"), game.level, "the painting outlasts a reload");

  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press("Control+o")]);
  const mine = start.replace("sea_cost = 4", "sea_cost = 9");
  await chooser.setFiles({ name: "mine.toml", mimeType: "text/plain", buffer: Buffer.from(mine) });
  await frames(10);
  assert.equal(await downloadedBy("Control+s"), mine, "a picked level opens");

  await page.setViewportSize({ width: 400, height: 300 });
  const ended = page.waitForEvent("console", (message) => message.text().includes("replay ended"));
  await visit("?replay=won.replay");
  await press("f");
  assert.ok((await ended).text().includes(hash), "the hash is the native one");
  assert.deepEqual(errors, []);
} catch (cause) {
  throw new Error(`the page's first error: ${errors[0]?.stack ?? errors[0]}`, { cause });
} finally {
  await browser.close();
  server.close();
}
