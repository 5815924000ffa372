import assert from "node:assert/strict";
import { test } from "node:test";
import { LAPTOP, PHONE, assertInView, cell, look, press, see, stage } from "./harness.js";

const entries = async (page) => (await page.locator(".entries .entry").allTextContents()).reverse();

async function enter(page, name, result) {
  await cell(page, "other", name).click();
  await press(page, result);
}

async function chooseRules(page, rules, button) {
  await page.getByLabel("Rules", { exact: true }).selectOption(rules);
  await page.getByRole("button", { name: button, exact: true }).waitFor();
}

for (const device of [LAPTOP, PHONE]) {
  test(`a wrong entry is named, and any can be undone or corrected, ${device.viewport.width} wide`, async (t) => {
    const page = await (await stage(t)).open(device, "advice");
    await enter(page, "A0", "Hit");
    await enter(page, "A1", "Miss");
    await see(page, "Fire at B0");
    assert.match(await page.locator('[role=gridcell][tabindex="0"]').getAttribute("aria-label"), /^B0,/);
    await press(page, "Miss");
    await see(page, "These entries can't all be true: hit A0; miss A1; miss B0.");
    await look(page, "advice-refused");
    await press(page, "Undo");
    assert.deepEqual(await entries(page), ["hit A0", "miss A1"]);
    await press(page, "Redo");
    await press(page, "miss B0");
    await press(page, "Sunk");
    await cell(page, "other", "A0").and(page.locator('[aria-label*="sunk, destroyer"]')).waitFor();
    await page.reload();
    await see(page, /^Fire at/);
    await look(page, "advice");
    await press(page, "Remove miss A1");
    assert.deepEqual(await entries(page), ["hit A0", "sunk B0"]);
  });
}

test("entries and undos are taken while it thinks, and no advice moves a tapped cell", async (t) => {
  const page = await (await stage(t)).open(PHONE, "advice");
  await chooseRules(page, "v2", "Carrier");
  await assertInView(cell(page, "other", "T9"));
  await assertInView(page.locator(".tools"));
  await cell(page, "other", "T9").click({ trial: true });
  // In one go, so that no answer can come between.
  const clickAll = (labels) =>
    page.evaluate((labels) => {
      const buttons = [...document.querySelectorAll(".tools button")];
      for (const label of labels) {
        const target = document.querySelector(`[aria-label^="${label},"]`);
        const { x, y } = target?.getBoundingClientRect() ?? {};
        if (target) target.dispatchEvent(new MouseEvent("click", { bubbles: true, clientX: x + 5, clientY: y + 5 }));
        else buttons.find((it) => it.textContent === label).click();
      }
    }, labels);
  await clickAll(["A0", "C2", "E4", "G6", "I8"].flatMap((name) => [name, "Miss"]).concat("Miss", "K0"));
  await see(page, /^(Fire at|Scan) /);
  await press(page, "Carrier");
  assert.deepEqual(await entries(page), ["miss A0", "miss C2", "miss E4", "miss G6", "miss I8", "hit K0 carrier"]);
  await see(page, /^(Fire at|Scan) /);
  await look(page, "advice-v2");
  await clickAll(["Undo", "Undo", "Undo", "Undo"]);
  assert.deepEqual(await entries(page), ["miss A0", "miss C2"]);

  await enter(page, "J5", "Scan…");
  await page.getByLabel("Submarines").fill("9");
  await page.getByLabel("Carriers").fill("2");
  await press(page, "Enter");
  await see(page, "An entry is wrong");
  await page.locator(".entries .entry").first().click();
  await press(page, "Scan…");
  await page.getByLabel("Submarines").evaluate((it) => (it.value = "1"));
  await press(page, "Enter");
  await see(page, /^(Fire at|Scan) /);
  assert.equal((await entries(page)).at(-1), "scan J5 s=1 d=0 b=0 c=2");
});

test("two tabs add to one list", async (t) => {
  const { open, openIn } = await stage(t);
  const first = await open(LAPTOP, "advice");
  const second = await openIn(first.context(), "advice");
  await cell(first, "other", "B1").click();
  await enter(second, "A0", "Miss");
  await first.getByRole("button", { name: "miss A0", exact: true }).waitFor();
  await press(first, "Miss");
  await second.getByRole("button", { name: "miss B1", exact: true }).waitFor();
  assert.deepEqual(await entries(second), ["miss A0", "miss B1"]);
});

test("a sinking is drawn whole, and after the last one nothing more is asked", async (t) => {
  const page = await (await stage(t)).open(LAPTOP, "advice");
  for (const [row, length] of Object.entries({ A: 4, C: 5, E: 3, G: 3, I: 2 })) {
    for (let column = 0; column < length; column++)
      await enter(page, row + column, column + 1 < length ? "Hit" : "Sunk");
    if (row !== "A") continue;
    await see(page, "Which ship sank at A3?");
    assert.equal(await page.locator('[role=gridcell][aria-label*="sunk, battleship"]').count(), 4);
    assert.match(await page.locator(".fleets tr", { hasText: "Battleship" }).textContent(), /0\/1 afloat/);
    await look(page, "advice-doubt");
    await press(page, "Battleship");
    assert.equal((await entries(page)).at(-1), "sunk A3 battleship");
  }
  await see(page, "Every ship is sunk");
  await cell(page, "other", "J9").click();
  assert.ok(await page.getByRole("button", { name: "Miss", exact: true }).isDisabled());
  await look(page, "advice-over");
});

test("a blast is outlined, takes the rest as misses, and is undone as one", async (t) => {
  const page = await (await stage(t)).open(PHONE, "advice");
  await chooseRules(page, "draft-easy", "Barrel");
  await enter(page, "H7", "Miss");
  await enter(page, "A0", "Barrel");
  await see(page, "Enter what the blast hit");
  await page.locator(".blast.open").waitFor();
  await look(page, "advice-blast");
  await enter(page, "B1", "Sunk");
  await enter(page, "B2", "Hit");
  await press(page, "The rest missed");
  await see(page, /^Fire at/);
  assert.equal((await entries(page)).length, 10);
  await press(page, "barrel A0");
  await press(page, "Miss");
  assert.deepEqual(await entries(page), ["miss H7", "miss A0"]);
  await press(page, "miss H7");
  await press(page, "Barrel");
  await press(page, "The rest missed");
  assert.equal((await entries(page)).indexOf("miss A0"), 9);
  for (let change = 0; change < 3; change++) await press(page, "Undo");
  assert.deepEqual(await entries(page), ["miss H7"]);
});

test("by keyboard, a result's button keeps the focus", async (t) => {
  const page = await (await stage(t)).open(LAPTOP, "advice");
  await page.getByRole("button", { name: "Miss", exact: true }).focus();
  for (let shot = 0; shot < 3; shot++) {
    await see(page, /^Fire at/);
    await page.keyboard.press("Enter");
  }
  assert.equal(new Set(await entries(page)).size, 3);
});

test("under salvo rules a volley is advised, with a shot for each ship afloat", async (t) => {
  const page = await (await stage(t)).open(LAPTOP, "advice");
  await chooseRules(page, "salvo", "I lost a ship");
  await see(page, /^Fire at (\w\d, ){4}\w\d$/);
  await press(page, "I lost a ship");
  await see(page, /^Fire at (\w\d, ){3}\w\d$/);
  await press(page, "Hit");
  await see(page, /^Fire at (\w\d, ){2}\w\d$/);
  await look(page, "advice-salvo");
});

test("a volley's results are taken as fast as they are pressed, each at its own cell", async (t) => {
  const page = await (await stage(t)).open(LAPTOP, "advice");
  await chooseRules(page, "salvo", "I lost a ship");
  await see(page, /^Fire at/);
  const cells = (await page.locator(".status h1").textContent()).match(/\w\d/g);
  const results = ["Miss", "Miss", "Hit", "Miss", "Miss"];
  await page.evaluate((labels) => {
    const buttons = [...document.querySelectorAll(".tools button")];
    for (const [index, label] of labels.entries())
      buttons.find((it) => it.textContent === label).dispatchEvent(new MouseEvent("click", { detail: index + 1 }));
  }, results);
  assert.deepEqual(
    await entries(page),
    cells.map((name, index) => `${results[index].toLowerCase()} ${name}`),
  );
});

test("a result that is entered again counts once, and a hit can become the sinking", async (t) => {
  const page = await (await stage(t)).open(LAPTOP, "advice");
  for (const [name, result] of [
    ["C4", "Hit"],
    ["C3", "Hit"],
    ["C3", "Hit"],
    ["C4", "Sunk"],
  ])
    await enter(page, name, result);
  await see(page, /^Fire at/);
  assert.deepEqual(await entries(page), ["hit C3", "sunk C4"]);
  await press(page, "Undo");
  assert.deepEqual(await entries(page), ["hit C4", "hit C3"]);
});
