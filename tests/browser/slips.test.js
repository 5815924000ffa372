import assert from "node:assert/strict";
import { test } from "node:test";
import {
  IS_SITE,
  LAPTOP,
  NEEDS_TOUCH,
  PHONE,
  assertInView,
  cell,
  look,
  newGame,
  placeAtRandom,
  press,
  see,
  stage,
} from "./harness.js";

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
  if (!IS_SITE) await page.route(/heat/, (route) => route.fulfill(failure), { times: 1 });
  await press(page, "AI's view");
  await page.locator(".own .chance").first().waitFor();
  await page.getByText("How to play").click();
  await page.getByLabel("Number the columns from 1").check();
  await see(page, /^E5: You/);
  await cell(page, "other", "J10").waitFor();
});

test("on a phone, Fire uses the aim, and the review comes into view", NEEDS_TOUCH, async (t) => {
  const page = await (await stage(t)).open(PHONE);
  await assertInView(page.getByRole("button", { name: "Play the computer" }));
  await look(page, "home");
  await press(page, "Play the computer");
  await placeAtRandom(page);
  await see(page, "Your turn");
  const parts = [".ocean.other", ".fleets", ".tools"].map((it) => page.locator(it));
  const boxes = () => Promise.all(parts.map((it) => it.boundingBox()));
  const before = await boxes();
  await cell(page, "other", "C3").tap();
  await look(page, "aimed");
  assert.deepEqual(await boxes(), before);
  for (const part of parts) await assertInView(part);
  await press(page, "Fire");
  await page.locator(".log li").getByText("C3: You").waitFor({ state: "attached" });
  await press(page, "Resign this game");
  await press(page, "Resign");
  await see(page, "You resigned.");
  await look(page, "finale");
  await page.locator(".turns button").first().tap();
  await see(page, /Turn 1, You: fire C3, a (miss|hit)/);
  assert.ok((await page.locator(".ocean.other").boundingBox()).y >= 0);
});
