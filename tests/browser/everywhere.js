// The same two visits in Chromium, Firefox and WebKit, through WebDriver. The current folder has
// puzzle.html with its template's files, and the editor as hexisle.html.
import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { firstLevelOf, look, playOrders, pressButton, until } from "./hands.js";

const output = (command) => execSync(command).toString().trim();
const TAB = "\uE004";
const CONTROL = "\uE009";

const browsers = {
  Chromium: {
    driver: "chromedriver",
    options: {
      "goog:chromeOptions": {
        binary: output("command -v chromium"),
        args: ["--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"].concat(
          process.getuid() === 0 ? "--no-sandbox" : [],
        ),
      },
    },
  },
  Firefox: {
    driver: "geckodriver",
    options: { "moz:firefoxOptions": { binary: output("realpath $(command -v firefox-esr)"), prefs: { "webgl.force-enabled": true } } },
  },
  WebKit: { driver: "WebKitWebDriver", options: {} },
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** An alert makes the next command fail. An error in the page puts the page into its state "error". */
async function withBrowser({ driver, options }, visit) {
  const port = await freePort();
  const server = spawn(driver, [`--port=${port}`], { stdio: "ignore" });
  const headers = { "Content-Type": "application/json" };
  const send = async (path, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, headers, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  };
  let session;
  try {
    await until("the driver", () => send("/status", undefined, "GET").catch(() => null));
    session = `/session/${(await send("/session", { capabilities: { alwaysMatch: options } })).sessionId}`;
    await send(`${session}/window/rect`, { width: 860, height: 700 });
    const evaluate = (script) => send(`${session}/execute/sync`, { script, args: [] });
    const act = (type, actions) => send(`${session}/actions`, { actions: [{ id: type, type, actions }] });
    await visit({
      evaluate,
      open: (name) => send(`${session}/url`, { url: pathToFileURL(name).href }),
      async tap(x, y) {
        const [width, height] = await evaluate("return [innerWidth, innerHeight]");
        const move = { type: "pointerMove", x: Math.round(x * width), y: Math.round(y * height) };
        await act("pointer", [move, { type: "pause", duration: 200 }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }]);
      },
      press(...keys) {
        const strokes = (type) => keys.map((value) => ({ type, value }));
        return act("key", [...strokes("keyDown"), ...strokes("keyUp").reverse()]);
      },
    });
  } finally {
    if (session) await send(session, undefined, "DELETE");
    server.kill();
  }
}

async function winThePuzzle(hand) {
  await hand.open("puzzle.html");
  await pressButton(hand, "Play");
  await playOrders(hand, firstLevelOf(await readFile("puzzle/win.script", "utf8")));
  assert.equal((await look(hand)).state, "victory");
}

async function editAndSave(hand) {
  await hand.open("hexisle.html");
  await until("the editor", async () => (await look(hand)).state === "editing");
  // Each browser puts a download somewhere else, so its bytes are taken on the way.
  await hand.evaluate("window.download = (name, bytes) => (window.saved = Array.from(bytes))");
  const rocksSaved = async () => {
    await hand.press(CONTROL, "s");
    await writeFile("saved.zip", Buffer.from(await until("a zip", () => hand.evaluate("return window.saved"))));
    await hand.evaluate("window.saved = null");
    return output("unzip -p saved.zip my-game.toml").split("rows =")[1].match(/ x\b/g).length;
  };
  await hand.press(TAB);
  const before = await rocksSaved();
  await hand.press("7");
  await hand.tap(0.5, 0.2);
  assert.equal(await rocksSaved(), before + 1);
  assert.equal((await look(hand)).state, "editing");
}

for (const [name, browser] of Object.entries(browsers)) {
  test(`in ${name}, a game is won, and the editor edits and saves, both from disk`, () =>
    withBrowser(browser, async (hand) => {
      await winThePuzzle(hand);
      await editAndSave(hand);
    }));
}
