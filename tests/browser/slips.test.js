import assert from "node:assert/strict";
import { test } from "node:test";
import { LAPTOP, PHONE, cell, look, newGame, placeAtRandom, press, see, stage } from "./harness.js";

const ownShots = (page) => page.locator(".log li:not(.theirs)").count();
const toast = (page, text) => page.locator("#toast").getByText(text).waitFor();

test("with a mouse and keys, no slip costs a turn", async (t) => {
  const page = await (await stage(t)).open(LAPTOP);
  await newGame(page, "computer", "v2");
  await see(page, "Nobody is told when a ship sinks");
  await page.getByRole("button", { name: "Destroyer" }).click();
  await cell(page, "own", "C2").hover();
  await page.keyboard.press("r");
  await see(page, "down at C2V");
  await page.keyboard.press("Escape");
  await page.locator(".ghost").waitFor({ state: "detached" });
  await look(page, "rules");
  await placeAtRandom(page);

  await see(page, "Your turn");
  await press(page, "Move (3)");
  const ship = page.locator('.own [aria-label*="carrier"]').first();
  for (let times = 0; times < 2; times++) await ship.press("Enter");
  await see(page, "this move will change nothing");
  await press(page, "Resign this game");
  await page.goBack();
  await page.locator("dialog").waitFor({ state: "detached" });

  await newGame(page, "computer", "classic");
  await placeAtRandom(page);
  await see(page, "Your turn");
  await cell(page, "other", "E4").dblclick({ delay: 150 });
  await page.locator(".log .theirs").waitFor();
  await cell(page, "other", "E4").click();
  await toast(page, "E4 has been shot");
  assert.equal(await ownShots(page), 1);
  await page.reload();
  await page.locator(".other [role=gridcell]:focus").waitFor();

  const failure = { status: 500, json: { error: { code: "failed", message: "no" } } };
  await page.route(/heat/, (route) => route.fulfill(failure), { times: 1 });
  await press(page, "AI's view");
  await page.locator(".own .chance").first().waitFor();
  await page.getByText("How to play").click();
  await page.getByLabel("Number the columns from 1").check();
  await see(page, /^E5: You/);
  await cell(page, "other", "J10").waitFor();
});

test("on a phone, Fire uses the aim, and the review comes into view", async (t) => {
  const page = await (await stage(t)).open(PHONE);
  await newGame(page, "computer", "v2");
  await placeAtRandom(page);
  await see(page, "Your turn");
  await cell(page, "other", "C3").tap();
  await look(page, "aimed");
  await press(page, "Fire");
  await page.locator(".log li").getByText("C3: You").waitFor({ state: "attached" });
  await press(page, "Resign this game");
  await press(page, "Resign");
  await see(page, "You resigned.");
  await page.locator(".turns button").first().tap();
  await see(page, /Turn 1, You: fire C3, a (miss|hit)/);
  assert.ok((await page.locator(".ocean.other").boundingBox()).y >= 0);
});

for (const device of [LAPTOP, PHONE]) {
  test(`advice is given by tapping cells, ${device.viewport.width} wide`, async (t) => {
    const page = await (await stage(t)).open(device, "advice");
    const enter = async (name, result) => {
      await see(page, /^Fire at/);
      await cell(page, "other", name).click();
      await press(page, result);
    };
    await enter("A0", "Hit");
    await enter("A1", "Miss");
    await see(page, "Fire at B0");
    await press(page, "Miss");
    await see(page, "These entries can't all be true: hit A0; miss A1; miss B0.");
    await look(page, "advice-refused");
    await press(page, "Sunk");
    await cell(page, "other", "A0").and(page.locator('[aria-label*="sunk, destroyer"]')).waitFor();
    await page.reload();
    await see(page, /^Fire at/);
    await look(page, "advice");
    await press(page, "Undo");
    await see(page, "Fire at B0");
    await page.getByRole("button", { name: "Undo" }).dblclick({ delay: 150 });
    await see(page, /^Fire at/);
    assert.deepEqual(await page.locator(".log li").allTextContents(), ["hit A0"]);
  });
}

test("advice asks what a barrel's blast hit, and takes the rest as misses", async (t) => {
  const page = await (await stage(t)).open(PHONE, "advice");
  await page.getByLabel("Rules").selectOption("draft-easy");
  await page.getByRole("button", { name: "Barrel" }).waitFor();
  await see(page, /^Fire at/);
  await cell(page, "other", "A0").click();
  await press(page, "Barrel");
  await see(page, "Enter what the blast hit");
  await look(page, "advice-blast");
  await press(page, "The rest missed");
  await see(page, /^Fire at/);
  assert.equal(await page.locator(".log li").count(), 9);
});
