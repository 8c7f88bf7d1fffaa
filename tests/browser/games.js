// The exported templates in the current folder.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { assertFails, click, frames, magentaShare, passTime, press, reaches, refuseStorage, scenario, served, stateOf, stopClock, url } from "./browser.js";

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

/** Where a cell is drawn, given the cell in the middle of the view and a cell's radius in pixels. */
function pixelOf(page, [q, r], [middleQ, middleR], radius) {
  const { width, height } = page.viewportSize();
  return [width / 2 + radius * 1.5 * (q - middleQ), height / 2 + radius * 3 ** 0.5 * (r - middleR + (q - middleQ) / 2)];
}

const savedGames = (page) => page.evaluate(() => Object.values(localStorage).map((text) => JSON.parse(text)));

for (const name of ["dungeon", "sea-battle", "tactics", "tower-defence"]) {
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

/** Its button is the last of a row, which is longer for a unit that has a choice of attacks. */
async function endTurn(page) {
  const round = await page.getAttribute("body", "data-turn");
  for (const x of [825, 750]) if ((await page.getAttribute("body", "data-turn")) === round) await click(page, x, 668);
}

scenario("tactics is won by mouse", { viewport: { width: 1200, height: 720 } }, async (page) => {
  const ready = () => page.waitForFunction(() => document.body.dataset.turn || document.body.dataset.state !== "playing");
  const missions = (await readFile("tactics/win.script", "utf8")).split(/# (?=\S+, round 1\n)/).slice(1);
  await page.goto(file("tactics"));
  for (const mission of missions) {
    await reaches(page, "title");
    await click(page, 600, 360);
    // The view starts on the first unit. Zoomed out, it has no need to move again.
    // At half the pixels, Chromium doubles a wheel's step.
    for (let notch = 0; notch < 4; notch++) await page.mouse.wheel(0, 60);
    await frames(page, 40);
    const level = await readFile(`tactics/${mission.split(",")[0]}`, "utf8");
    const [, firstQ, firstR] = level.match(/at = \[(-?\d+), (-?\d+)\].*team = "player"/);
    for (const [, order, q, r] of mission.matchAll(/^(select|go|attack|end) ?(-?\d+)?,?(-?\d+)?$/gm)) {
      const zoom = 32 / 1.25 ** 4;
      await ready();
      if (order !== "end") await click(page, ...pixelOf(page, [q, r], [firstQ, firstR], zoom));
      else await endTurn(page);
    }
    await reaches(page, "victory");
    await frames(page, 40);
    if (mission !== missions.at(-1)) await click(page, 555, 122);
  }
  assert.equal(missions.length, 2);
});

scenario("tower defence is won by touch alone on a phone", phone, async (page) => {
  const buttons = { archers: 150, cannon: 260, frost: 370, barricade: 480 };
  const tap = async (x, y) => {
    await page.touchscreen.tap(x, y);
    await frames(page, 3);
  };
  await stopClock(page);
  await page.goto(file("tower-defence"));
  await reaches(page, "title");
  await tap(320, 180);
  await reaches(page, "playing");
  // A script's first order comes after one tick, which also brings a message to tap away.
  await passTime(page, 0.02);
  await tap(320, 260);
  const script = await readFile("tower-defence/win.script", "utf8");
  for (const [, seconds, kind, q, r] of script.matchAll(/^(?:wait (\d+)|build (\w+) (\d+),(-?\d+))$/gm)) {
    if (seconds) {
      await passTime(page, seconds);
      continue;
    }
    const cell = pixelOf(page, [q, r], [11, 0], 16);
    // A tap on what is still chosen would put it away, so choose something else first.
    // A second tap on a cell confirms the first.
    for (const [x, y] of [[buttons.barricade, 320], [buttons[kind], 320], cell, cell]) await tap(x, y);
  }
  assert.equal(await stateOf(page), "victory");
});

scenario("one tap is one command, and hiding the tab pauses and keeps the game", phone, async (page) => {
  await start(page, `${url}dungeon.html`);
  await page.touchscreen.tap(390, 170);
  await frames(page, 5);
  await hide(page);
  assert.deepEqual([await stateOf(page), (await savedGames(page))[0].commands.length], ["paused", 1]);
});

scenario("progress follows the game and not its address", {}, async (page) => {
  await start(page, `${url}one/dungeon.html`);
  await hide(page);
  served.set("dungeon.html", await readFile("sea-battle.html"));
  await start(page, `${url}one/dungeon.html`);
  await reaches(page, "playing");
  served.set("moved.html", dungeon);
  await start(page, `${url}two/moved.html`);
  await reaches(page, "paused");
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
  await click(page, 200, 180);
  await press(page, "Space", "ArrowDown");
  await hide(game);
  const commands = (await savedGames(game))[0].commands.map(([, command]) => Object.keys(command)[0]);
  assert.deepEqual([commands, await page.evaluate(() => scrollY)], [["dodge", "steer", "steer"], 0]);
});

scenario("each way to fail shows its cause", { fails: true }, async (page) => {
  for (const [text, words] of [
    [dungeon.slice(0, -100_000), /cut off|damaged/],
    [dungeon.replaceAll("format = 2", "format = 9"), /format 9/],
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
