import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import {
  BINARY,
  LAPTOP,
  NEEDS_SERVER,
  PHONE,
  cell,
  dragTo,
  look,
  newGame,
  placeAtRandom,
  press,
  see,
  stage,
} from "./harness.js";

const labels = (page, selector) => page.locator(selector).evaluateAll((all) => all.map((it) => it.ariaLabel));
const cellsOf = async (page, ship) =>
  (await labels(page, `.own [aria-label*="${ship}"]`)).map((it) => it.split(",")[0]);

/** Fires at the hottest cell until the game ends or `turns` are played. */
async function followTheHeat(page, turns) {
  for (let turn = 0; turn < turns; turn++) {
    await page.locator('.armed [aria-label$="%"], .turns').first().waitFor({ state: "attached" });
    const hot = await labels(page, '.armed [aria-label$="%"]');
    if (hot.length === 0) return;
    const chance = (label) => parseInt(label.split(", ").at(-1));
    const name = hot.reduce((best, label) => (chance(label) > chance(best) ? label : best)).split(",")[0];
    const shots = await page.locator(".log li:not(.theirs)").count();
    await cell(page, "other", name).dispatchEvent("click");
    await page.locator(".log li:not(.theirs)").nth(shots).or(page.locator(".turns")).waitFor({ state: "attached" });
  }
}

test("a whole game against the computer, from placing to the review", async (t) => {
  const page = await (await stage(t)).open(LAPTOP);
  await newGame(page, "computer", "v2", "Ada");

  await dragTo(page, page.getByRole("button", { name: "Destroyer" }), cell(page, "own", "C2"));
  await page.mouse.up();
  await see(page, "Destroyer ×2");
  await cell(page, "own", "C3").click();
  await page.locator('.own [aria-label="B3, destroyer"]').waitFor();
  await page.locator(".ghost").waitFor({ state: "detached" });
  assert.deepEqual(await cellsOf(page, "destroyer"), ["B3", "C3", "D3"]);
  await dragTo(page, page.getByRole("button", { name: "Carrier" }), cell(page, "own", "B3"));
  await see(page, "The carrier overlaps your destroyer at B3.");
  await look(page, "placing");
  await page.mouse.up();
  assert.deepEqual(await cellsOf(page, "carrier"), []);
  await page.getByRole("button", { name: "Submarine" }).press("Enter");
  for (const key of ["PageDown", "Home", "r", "Enter"]) await page.keyboard.press(key);
  await see(page, "Submarine ×1");
  assert.deepEqual(await cellsOf(page, "submarine"), ["S0", "T0"]);
  await press(page, "Random");
  await see(page, "Carrier ×0");
  await press(page, "Ready");

  await press(page, "Scan (3)");
  await cell(page, "other", "E4").hover();
  await page.locator(".diamond.preview").waitFor();
  await look(page, "scanning");
  await cell(page, "other", "E4").click();
  await see(page, "Scan at E4");
  await press(page, "Move (3)");
  const [from] = await cellsOf(page, "submarine");
  await cell(page, "own", from).press("Enter");
  const confirm = page.getByRole("button", { name: /^Move to/ });
  for (const label of await labels(page, '.own [aria-label$="water"]')) {
    await cell(page, "own", label.split(",")[0]).click();
    if ((await page.locator(".ghost.illegal").count()) === 0 && (await confirm.isVisible())) break;
  }
  await look(page, "moving");
  await confirm.click();
  await see(page, "Move (2)");

  await press(page, "AI's view");
  await see(page, "Its secret scans are left out.");
  await press(page, "My odds");
  await followTheHeat(page, 45);
  await see(page, /Exact: counted|Estimated, to within/);
  await look(page, "battle");
  await page.reload();
  await followTheHeat(page, 400);

  await see(page, /The last ship sank after \d+ shots/);
  await see(page, /shots hit, where the odds gave/);
  await look(page, "finale");
  assert.equal((await labels(page, '.other [aria-label*="carrier"]')).length >= 14, true);
  await page.locator(".turns button").nth(30).click();
  await see(page, /Turn \d+, You: fire/);
  const account = await page.locator(".status p").textContent();
  await page.reload();
  await see(page, account);
  await look(page, "review");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download record")]);
  assert.match(execFileSync(BINARY, ["replay", await download.path()]).toString(), /Player . wins!\n$/);
  await page.getByRole("link", { name: "My games" }).click();
  await see(page, /^(Won|Lost)$/);
  await look(page, "history");
});

test("two browsers play on through a restart, and have a rematch", NEEDS_SERVER, async (t) => {
  const { open, kill, start } = await stage(t);
  const host = await open(LAPTOP);
  const name = "<img src=x onerror=a()>";
  await newGame(host, "invite", "v2", name);
  const link = await host.getByLabel("Invitation link").inputValue();
  await look(host, "inviting");
  const guest = await open(PHONE, link);
  await see(guest, `${name} invites you to play`);
  await look(guest, "invited");
  await guest.getByLabel("Your name").fill("Grace");
  await press(guest, "Join the game");
  await guest.getByRole("button", { name: "Carrier" }).tap();
  await cell(guest, "own", "D3").tap();
  await see(guest, "Carrier ×1");
  await look(guest, "placing");
  await press(guest, "Random");
  await see(guest, "Submarine ×0");
  await Promise.all([placeAtRandom(host), press(guest, "Ready")]);

  const exchange = async (target) => {
    await see(host, "Your turn");
    await cell(host, "other", target).press("Enter");
    await see(guest, new RegExp(`${name.replace(/[()]/g, ".")} .* at ${target}!`));
    await cell(guest, "other", target).tap();
    await look(guest, "aiming");
    await cell(guest, "other", target).tap();
    await see(host, new RegExp(`Grace .* at ${target}!`));
  };
  await exchange("A0");
  await kill();
  await host.locator("#offline").waitFor();
  await start();
  await exchange("B1");
  await guest.reload();
  await exchange("C2");
  await host.locator("#offline").waitFor({ state: "hidden" });
  assert.equal(await host.getByText("Heat map").count(), 0);
  assert.equal(await guest.locator("main img").count(), 0);

  await press(guest, "Resign this game");
  await look(guest, "resigning");
  await press(guest, "Resign");
  await see(host, "You won!");
  await press(host, "Rematch");
  await see(guest, "shots hit");
  await look(guest, "review");
  await press(guest, "Accept rematch");
  await Promise.all([see(host, "Place your fleet against Grace"), see(guest, "Place your fleet")]);
});

for (const device of [LAPTOP, PHONE]) {
  test(`two people draft on one device ${device.viewport.width} wide, and see only their own ships`, async (t) => {
    const page = await (await stage(t)).open(device);
    await newGame(page, "local", "draft-hard");
    for (const player of ["Player A", "Player B"]) {
      await see(page, `Pass the device to ${player}`);
      assert.equal(await page.locator(".hull").count(), 0);
      await look(page, "hand-over");
      await press(page, "Show my ocean");
      await press(page, "One carrier more");
      await see(page, "Draft: 5 of 26 cells");
      await look(page, "drafting");
      await placeAtRandom(page);
    }
    await press(page, "Show my ocean");
    await see(page, "Player A, your turn");
    assert.ok((await labels(page, '.own [aria-label$="barrel"]')).length > 0);
    await page.waitForTimeout(600);
    await cell(page, "other", "F5").press("Enter");
    await see(page, "F5: You");
    await look(page, "shared");
    await page.waitForTimeout(600);
    await press(page, "Hand over to Player B");
    await press(page, "Show my ocean");
    await see(page, /Player A .* at F5/);
  });

  test(`two computers are watched to the end, ${device.viewport.width} wide`, async (t) => {
    const page = await (await stage(t)).open(device);
    await newGame(page, "watch", "classic");
    await press(page, "Brisk");
    await page.locator(".log li").nth(10).waitFor({ state: "attached" });
    await press(page, "Pause");
    await look(page, "watching");
    await page.reload();
    await press(page, "Play");
    await press(page, "Flat out");
    await see(page, /AI( \d)? won/);
  });
}

for (const device of [LAPTOP, PHONE]) {
  test(`a volley is marked, changed, and told only when it is fired, ${device.viewport.width} wide`, async (t) => {
    const page = await (await stage(t)).open(device);
    await newGame(page, "computer", "salvo");
    await placeAtRandom(page);
    await see(page, "Mark 5 cells");
    // A press just after the screen has changed is ignored.
    while (!(await page.locator(".reticle.marked").count())) await cell(page, "other", "A0").click();
    for (const name of ["B1", "C2", "B1", "D3", "E4"]) await cell(page, "other", name).click();
    await see(page, "4 of 5 shots marked");
    await page.reload();
    await cell(page, "other", "F5").click();
    await look(page, "volley");
    await cell(page, "other", "G6").click();
    await page.getByText("All 5 shots are marked").waitFor();
    const shot = async () => (await labels(page, ".other [role=gridcell]")).filter((it) => /miss|hit|sunk/.test(it));
    assert.deepEqual(await shot(), []);
    await press(page, "Fire 5 shots");
    await page.locator(".log li.theirs").waitFor({ state: "attached" });
    assert.deepEqual(
      (await shot()).map((it) => it.split(",")[0]),
      ["A0", "C2", "D3", "E4", "F5"],
    );
    await look(page, "volley-fired");
  });
}

test("the start offers a game that is in play, and one is called off while ships are placed", async (t) => {
  const page = await (await stage(t)).open(PHONE);
  await press(page, "Play the computer");
  await see(page, "Place your fleet");
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await see(page, "Resume");
  await look(page, "resume");
  await page.getByText("Resume").click();
  await press(page, "Call this game off");
  await press(page, "Call it off");
  await see(page, "called off");
  await look(page, "called-off");
  await page.getByRole("link", { name: "My games" }).click();
  await see(page, "Called off");
});
