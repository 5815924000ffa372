import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assemble } from "../../site/assemble.js";
import {
  BINARY,
  IS_FIREFOX,
  LAPTOP,
  NEEDS_SITE,
  cell,
  look,
  newGame,
  placeAtRandom,
  press,
  see,
  stage,
} from "./harness.js";

const NEEDS_CHROMIUM = { skip: NEEDS_SITE.skip || (IS_FIREFOX && "it uses Chromium's own protocol") };
const follow = (page, name) => page.locator("nav").getByRole("link", { name }).click();
const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

async function fire(page, name) {
  await see(page, "Your turn");
  await cell(page, "other", name).click();
  await page.locator(".log li").getByText(`${name}: You`).waitFor();
}

test("two tabs play the same game and separate ones, and lose nothing", NEEDS_SITE, async (t) => {
  const { open, openIn } = await stage(t);
  const first = await open(LAPTOP);
  const second = await openIn(first.context());
  await newGame(second, "computer", "russian", "Bo");
  await newGame(first, "computer", "classic", "Ada");
  await placeAtRandom(first);
  await placeAtRandom(second);
  await fire(first, "A0");
  await fire(second, "J9");
  await follow(second, "My games");
  await second.getByRole("link", { name: "Ada against" }).click();
  await fire(second, "B1");
  await first.locator(".log li").getByText("B1: You").waitFor();
  await fire(first, "C2");
  await see(first, "Your turn");
  await second.reload();
  await see(second, "Your turn");
  assert.equal(await second.locator(".log li").count(), 6);
  await follow(first, "My games");
  await first.getByRole("link", { name: "Bo against" }).click();
  await see(first, "J9: You");
});

test("the computer remembers over a reload, until it is told to forget", NEEDS_SITE, async (t) => {
  const page = await (await stage(t)).open(LAPTOP);
  for (let game = 0; game < 2; game++) {
    await newGame(page, "computer", "classic");
    await placeAtRandom(page);
    await fire(page, "A0");
    await press(page, "Resign this game");
    await press(page, "Resign");
    await see(page, "shots hit");
    await follow(page, "Play");
    await page.reload();
  }
  await see(page, "A game with someone on another device needs a server.");
  await follow(page, "My games");
  const records = [];
  for (const game of [0, 1]) {
    await page.locator(".games a").nth(game).click();
    await see(page, "shots hit");
    records.push(await recordOf(page));
    await follow(page, "My games");
  }
  assert.equal(records.filter((it) => /^memory /m.test(it)).length, 1);
  await look(page, "site-games");
  await press(page, "Forget me…");
  await press(page, "Forget me");
  await see(page, "No games yet");
  await page.reload();
  await see(page, "No games yet");
});

async function recordOf(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download record")]);
  return readFileSync(await download.path(), "utf8");
}

test("a game that an earlier version stored opens", NEEDS_SITE, async (t) => {
  const page = await (await stage(t)).open(LAPTOP, "history");
  await see(page, "No games yet");
  const text = readFileSync("tests/fixtures/saved-game-1.json", "utf8");
  await page.evaluate(async (text) => {
    const opening = indexedDB.open("battleship");
    await new Promise((opened) => (opening.onsuccess = opened));
    const transaction = opening.result.transaction("games", "readwrite");
    transaction.objectStore("games").put({ id: "damaged", text: "{", revision: 1 });
    transaction.objectStore("games").put({ id: JSON.parse(text).header.id, text, revision: 2 });
    await new Promise((written) => (transaction.oncomplete = written));
  }, text);
  await page.reload();
  await page.getByRole("link", { name: "Ada against" }).click();
  await see(page, "A0: You");
  await fire(page, "B1");
});

test("after one visit it works offline, and takes a new version when asked", NEEDS_SITE, async (t) => {
  const { open, start, kill, data, url } = await stage(t);
  const page = await open(LAPTOP);
  await isKept(page);
  await kill();
  await page.goto(`${url}mistyped`);
  await see(page, "There is no such page");
  await follow(page, "Solitaire");
  await see(page, "Solitaire, 8×8, easy");
  await follow(page, "Play");
  await newGame(page, "computer", "classic");
  await placeAtRandom(page);
  await fire(page, "A0");

  const version = () => page.locator("script").getAttribute("src");
  const old = await version();
  assemble(data, "normal");
  await start();
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await page.getByText("A new version is ready").waitFor();
  await look(page, "site-update");
  assert.equal(await version(), old);
  await Promise.all([page.waitForEvent("load"), press(page, "Reload")]);
  await see(page, "A0: You");
  assert.notEqual(await version(), old);
  assert.equal((await page.evaluate(() => caches.keys())).length, 1);
});

test("it can be installed", NEEDS_CHROMIUM, async (t) => {
  const page = await (await stage(t)).open(LAPTOP);
  await isKept(page);
  const { installabilityErrors } = await (
    await page.context().newCDPSession(page)
  ).send("Page.getInstallabilityErrors");
  // A test's window is a private one.
  const faults = installabilityErrors.map((it) => it.errorId).filter((it) => it !== "in-incognito");
  assert.deepEqual(faults, []);
});

test("with storage full, it says so, plays on, and stores the game once there is room", NEEDS_CHROMIUM, async (t) => {
  const { open, url } = await stage(t);
  const page = await open(LAPTOP);
  const session = await page.context().newCDPSession(page);
  const allow = (quotaSize) =>
    session.send("Storage.overrideQuotaForOrigin", { origin: new URL(url).origin, quotaSize });
  await allow(1);
  await page.reload();
  await newGame(page, "computer", "classic");
  await page.getByText("storage is full or switched off").waitFor();
  await placeAtRandom(page);
  await fire(page, "A0");
  await look(page, "site-full");
  await allow(1e9);
  await fire(page, "B1");
  await page.reload();
  await see(page, "A0: You");
});

test("with storage off, it says so, and all of a game works", NEEDS_CHROMIUM, async (t) => {
  const { browser, openIn } = await stage(t);
  const context = await browser.newContext({ ...LAPTOP, serviceWorkers: "block" });
  const deny = (name) => `Object.defineProperty(self, "${name}", { get() { throw new DOMException("denied"); } });`;
  await context.addInitScript(deny("localStorage") + deny("sessionStorage"));
  await context.route("**/store.js", async (route) =>
    route.fulfill({ contentType: "text/javascript", body: deny("indexedDB") + (await (await route.fetch()).text()) }),
  );
  const page = await openIn(context);
  await newGame(page, "computer", "classic");
  const warning = page.getByText("storage is full or switched off");
  await warning.waitFor();
  const place = () => page.locator("main").boundingBox();
  const before = await place();
  await press(page, "OK");
  assert.deepEqual(await place(), before, "the warning takes no room");
  await placeAtRandom(page);
  await fire(page, "A0");
  assert.ok(await warning.isHidden(), "it is given once");
  await press(page, "My odds");
  await see(page, "Chance of a new hit");
  await page.reload();
  await see(page, "There is no such game here");
});

test("the site's solver, with its own vector instructions, agrees with the command's", NEEDS_SITE, async (t) => {
  const page = await (await stage(t)).open(LAPTOP);
  const run = (words, input) => execFileSync(BINARY, words.split(" "), { input, encoding: "utf8", stdio: "pipe" });
  for (const size of ["6x6", "9x14", "16x11", "16x16"]) {
    const puzzles = run(`generate --size ${size} --grade hard --count 10 --seed 1`).trim().split("\n\n");
    const answers = await page.evaluate(async (puzzles) => {
      const { request } = await import(new URL("api.js", document.querySelector("script").src));
      const ask = (path, puzzle) => request(path, { body: { puzzle }, signal: new AbortController().signal });
      const answers = [];
      for (const it of puzzles)
        answers.push([(await ask("/puzzles/examine", it)).status, await ask("/puzzles/solve", it)]);
      return answers;
    }, puzzles);
    const solved = run("solve --json", puzzles.join("\n\n")).trim().split("\n");
    assert.deepEqual(
      answers,
      solved.map((it) => ["unique", { grid: JSON.parse(it).grid }]),
    );
  }
});
