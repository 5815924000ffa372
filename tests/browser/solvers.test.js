import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, assertInView, look, press, see, stage } from "./harness.js";

const PROJECTOR = { viewport: { width: 1280, height: 720 } };
const panel = (page, side) => page.locator(".search").nth(side);
const counters = (page, side) => panel(page, side).locator(".counters dd").allTextContents();
const nodes = async (page, side) => Number((await counters(page, side))[0].replace(",", ""));

test("two searches step together, and the screen says why AC-3 needs fewer nodes", async (t) => {
  const page = await (await stage(t)).open(PROJECTOR, "solvers");
  await see(page, "gold nodes beforehand, by following each pruning");
  const start = await panel(page, 1).innerText();
  await press(page, "Step");
  await panel(page, 1).getByText("Only propagation finds this").waitFor();
  assert.ok((await panel(page, 1).locator(".queue li").count()) > 0);
  await look(page, "solvers-pruning");
  await press(page, "Step back");
  assert.equal(await panel(page, 1).innerText(), start);

  await press(page, "Next assignment");
  assert.deepEqual([await nodes(page, 0), await nodes(page, 1)], [1, 1]);
  while (!(await panel(page, 0).innerText()).includes("AC-3 never comes here")) await page.keyboard.press("n");
  await look(page, "solvers-foreseen");

  await press(page, "End");
  for (const side of [0, 1]) await panel(page, side).getByText("Solved").waitFor();
  assert.ok((await nodes(page, 1)) < (await nodes(page, 0)));
  assert.equal((await counters(page, 0))[4], "0");
  await look(page, "solvers-end");

  await press(page, "Play");
  await panel(page, 0).getByText("Prune").first().waitFor();
  await press(page, "Pause");
  const paused = await panel(page, 0).innerText();
  await page.waitForTimeout(700);
  assert.equal(await panel(page, 0).innerText(), paused);
});

test("a long search is cut and says so, and a pasted puzzle is watched or refused", async (t) => {
  const page = await (await stage(t)).open(PHONE, "solvers");
  await page.getByLabel("Puzzle").selectOption({ label: "ladder/12x12-expert" });
  await panel(page, 0).getByLabel("Method").selectOption("min-conflicts");
  await panel(page, 1).getByLabel("Variables").selectOption("cells");
  await see(page, "the totals can't be compared");
  await see(page, "Each cell of the board shows");
  await press(page, "End");
  await panel(page, 0).getByText("too long to show").waitFor();
  await look(page, "solvers-cut");
  await page.evaluate(() => scrollTo(0, 0));
  for (const side of [0, 1]) await assertInView(panel(page, side).locator(".search-board"));

  await press(page, "Paste…");
  await page.locator("textarea").fill(`${"?".repeat(16)}\n${"?".repeat(16)}\n1 1`);
  await press(page, "Watch it");
  await page.locator("dialog").getByText("This puzzle is ambiguous").waitFor();
  await press(page, "Watch it anyway");
  await page.locator("dialog").getByText("up to 15 rows").waitFor();
  await page.locator("textarea").fill("201\n1110\n11\n<000\n0000\n0000");
  await press(page, "Watch it");
  await page.locator("dialog").waitFor({ state: "detached" });
  await page.reload();
  assert.equal(await panel(page, 0).getByLabel("Method").inputValue(), "min-conflicts");
  assert.equal(await page.getByLabel("Puzzle").locator(":checked").textContent(), "pasted 3x4");
  await press(page, "End");
  await panel(page, 1).getByText("Solved").waitFor();
});

test("the address has the settings, and the screen says where and how two searches differ", async (t) => {
  const { open } = await stage(t);
  const teacher = await open(PROJECTOR, "solvers");
  await panel(teacher, 1).getByLabel("Method").selectOption("forward-checking");
  await see(teacher, "The second search:");
  await press(teacher, "First difference");
  await teacher.locator("#toast").getByText("make the same assignments").waitFor();
  await panel(teacher, 1).getByLabel("lcv").check();
  await see(teacher, "take a different value next.");

  const pupil = await open(PROJECTOR, teacher.url());
  assert.equal(await pupil.locator(".summary").textContent(), await teacher.locator(".summary").textContent());
  await press(pupil, "First difference");
  const [left, right] = await pupil.locator(".caption h3").allTextContents();
  assert.equal(left.split(" = ")[0], right.split(" = ")[0]);
  assert.notEqual(left, right);
  await pupil.waitForURL(/step=/);
  await pupil.reload();
  await see(pupil, right);
  assert.deepEqual(await pupil.locator(".caption h3").allTextContents(), [left, right]);
  await press(pupil, "Rewind");
  while (!(await panel(pupil, 0).innerText()).match(/Dead end|Solved/)) await press(pupil, "Next assignment");
  await panel(pupil, 0).getByText("Dead end").waitFor();
});
