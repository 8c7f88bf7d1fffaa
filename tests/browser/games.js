// The exported templates in the current folder.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { assertFails, click, frames, handOn, magentaShare, press, reaches, refuseStorage, scenario, served, stateOf, url } from "./browser.js";
import { calmLook, firstLevelOf, playOrders, pressButton, ready } from "./hands.js";

const file = (name) => pathToFileURL(`${name}.html`).href;
const phone = { viewport: { width: 640, height: 360 }, hasTouch: true, isMobile: true };
const dungeon = await readFile("dungeon.html", "utf8");

async function start(page, address) {
  await page.goto(address);
  await reaches(page, "title");
  await press(page, "Enter");
}

const hide = (page) =>
  page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });

const savedOrders = (page) =>
  page.evaluate(() => JSON.parse(JSON.parse(Object.values(localStorage).find((text) => text.includes("replay"))).replay).commands);

for (const name of ["sea-battle", "tactics", "tower-defence"]) {
  scenario(`${name} plays from disk, with no request`, {}, async (page) => {
    const requests = [];
    page.on("request", (request) => !/^(data|blob):/.test(request.url()) && requests.push(request.url()));
    await start(page, file(name));
    await reaches(page, "playing");
    await press(page, "Control+q", "Escape");
    assert.deepEqual([await stateOf(page), requests], ["paused", [file(name)]]);
  });
}

scenario("a game's own picture shows, and its music and a built-in sound play", {}, async (page) => {
  await page.addInitScript(() => {
    const start = AudioBufferSourceNode.prototype.start;
    window.heard = [];
    AudioBufferSourceNode.prototype.start = function () {
      heard.push(this.loop ? `${Math.round(this.buffer.duration)} s of music` : "an effect");
      start.call(this);
    };
  });
  await start(page, file("dressed"));
  await press(page, "1");
  await page.waitForFunction(() => heard.includes("2 s of music") && heard.includes("an effect"));
  assert.ok((await magentaShare(page)) > 0.02);
});

for (const name of ["puzzle", "roguelike", "skirmish"]) {
  scenario(`the first level of the ${name} is won by touch on an upright phone`, { ...phone, viewport: { width: 360, height: 640 } }, async (page) => {
    await page.goto(file(name));
    await pressButton(handOn(page), "Play");
    await playOrders(handOn(page), firstLevelOf(await readFile(`${name}/win.script`, "utf8")));
    assert.equal(await stateOf(page), "victory");
  });
}

scenario("a gamepad starts the puzzle and wins its first level", {}, async (page) => {
  await page.addInitScript(() => {
    window.held = -1;
    navigator.getGamepads = () => [{ axes: [0, 0], buttons: Array.from({ length: 16 }, (_, index) => ({ pressed: index === held })) }];
  });
  await page.goto(file("puzzle"));
  await reaches(page, "title");
  const [a, up] = [0, 12];
  for (const button of [a, up, up, up]) {
    await ready(handOn(page));
    await page.evaluate(async (button) => {
      held = button;
      await new Promise(requestAnimationFrame);
      held = -1;
    }, button);
  }
  await reaches(page, "victory");
});

scenario("a sound that the browser cannot decode is decoded by the game", {}, async (page) => {
  await page.addInitScript(() => {
    AudioContext.prototype.decodeAudioData = () => Promise.reject(new Error("not this format"));
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () {
      if (this.loop) window.musicSeconds = Math.round(this.buffer.duration);
      start.call(this);
    };
  });
  await start(page, file("dressed"));
  await page.waitForFunction(() => window.musicSeconds === 2);
});

scenario("one tap is one command, and hiding the tab pauses and keeps the game", phone, async (page) => {
  await start(page, `${url}dungeon.html`);
  await ready(handOn(page));
  await page.touchscreen.tap(390, 170);
  await frames(page, 10);
  await hide(page);
  assert.deepEqual([await stateOf(page), (await savedOrders(page)).length], ["paused", 1]);
});

scenario("progress follows the game and not its address", {}, async (page) => {
  await start(page, `${url}one/dungeon.html`);
  await press(page, "Space", "ArrowDown");
  await hide(page);
  served.set("dungeon.html", await readFile("sea-battle.html"));
  await start(page, `${url}one/dungeon.html`);
  await press(page, "1");
  await hide(page);
  served.set("moved.html", dungeon);
  await page.goto(`${url}two/moved.html`);
  await pressButton(handOn(page, "mouse"), "Continue");
  await reaches(page, "playing");
});

scenario("a game runs where storage is refused", {}, async (page) => {
  await refuseStorage(page);
  await start(page, file("dungeon"));
  await hide(page);
  await reaches(page, "paused");
});

scenario("in a frame, a click gives the game the keys, and the outer page stays put", {}, async (page) => {
  served.set("outer.html", '<link rel="icon" href="data:,"><body style="height: 3000px"><input><br><iframe src="dungeon.html" width="400" height="300"></iframe>');
  await page.goto(`${url}outer.html`);
  const game = page.frames()[1];
  await reaches(game, "title");
  await page.fill("input", "hello");
  await calmLook({ evaluate: (script) => game.evaluate(`(() => { ${script} })()`) });
  await click(page, 200, 180);
  // The first Space reads what is said.
  await press(page, "Space", "Space", "ArrowDown");
  await hide(game);
  const commands = (await savedOrders(game)).map(([, command]) => Object.keys(command)[0]);
  assert.deepEqual([commands, await page.evaluate(() => scrollY)], [["dodge", "steer", "steer"], 0]);
});

scenario("each way to fail shows its cause", { fails: true }, async (page) => {
  for (const [text, words] of [
    [dungeon.slice(0, -100_000), /cut off|damaged/],
    [dungeon.replace(/"first":"[^"]*"/, '"first":"nowhere.toml"'), /damaged/],
  ]) {
    served.set("broken.html", text);
    await assertFails(page, `${url}broken.html`, words);
  }
  await start(page, file("dungeon"));
  await page.evaluate(() => gl.getExtension("WEBGL_lose_context").loseContext());
  await assertFails(page, null, /graphics/);
  await start(page, file("dungeon"));
  // Rust panics when it is asked for more bytes than there can be.
  await page.evaluate(() => setTimeout(() => wasm_exports.allocate_vec_u8(-1)));
  await assertFails(page, null, /crashed: panicked/);
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await assertFails(page, file("dungeon"), /WebGL/);
});
