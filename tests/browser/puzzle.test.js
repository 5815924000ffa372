import assert from "node:assert/strict";
import { test } from "node:test";
import { LAPTOP, PHONE, dragTo, look, press, see, stage } from "./harness.js";

const at = (page, row, column, state = "") => page.locator(`[aria-label^="Row ${row}, column ${column}, ${state}"]`);

test("a pasted puzzle is marked, undone, reloaded, shared and solved", async (t) => {
  const { open } = await stage(t);
  const page = await open(LAPTOP, "puzzle");
  await press(page, "Paste one…");
  await page.locator("textarea").fill("201\n1110\n11\n<000\n0x00\n0000");
  await press(page, "Play it");
  await page.locator("dialog").getByText("line 5, column 2").waitFor();
  await look(page, "pasting");
  await page.locator("textarea").fill("201\n1110\n11\n<000\n0000\n0000");
  await press(page, "Play it");
  await see(page, "Solitaire, 3×4");

  await dragTo(page, at(page, 2, 1), at(page, 2, 4));
  await page.mouse.up();
  await page.getByLabel("Fill row 2: count 0, broken").waitFor();
  assert.equal(await page.locator('[aria-label^="Row 2,"][aria-label*="blank"]').count(), 0);
  await press(page, "Hint");
  await see(page, "row 2, column 1 is a mistake");
  await page.keyboard.press("Control+z");
  await at(page, 2, 1, "blank").waitFor();
  await press(page, "Redo");
  await press(page, "Undo");
  await page.getByLabel("Fill row 2").click();
  await page.reload();
  await at(page, 2, 4, "water").waitFor();

  await press(page, "Hint");
  await at(page, 1, 1, "left end, given, reason").waitFor();
  await press(page, "Apply hint");
  await at(page, 3, 3).press("s");
  await see(page, "Solved!");

  const friend = await open(LAPTOP, await page.getByLabel("Link to this puzzle").inputValue());
  await at(friend, 3, 3, "blank").waitFor();
  await press(friend, "Solve");
  await at(friend, 3, 3, "submarine").waitFor();
});

for (const device of [LAPTOP, PHONE]) {
  test(`hints alone finish a generated puzzle, ${device.viewport.width} wide`, async (t) => {
    const page = await (await stage(t)).open(device, "puzzle");
    await page.getByLabel("Size").selectOption("10");
    await page.getByLabel("Grade").selectOption("medium");
    await press(page, "New puzzle");
    await see(page, "Solitaire, 10×10");
    for (let step = 0; await page.getByRole("button", { name: "Hint", exact: true }).isEnabled(); step++) {
      await press(page, "Hint");
      await see(page, "Apply hint");
      if (step === 12) await look(page, "hint");
      const checked = page.waitForResponse(/check/);
      await press(page, "Apply hint");
      if ((await (await checked).json()).solved) break;
    }
    await see(page, "Solved!");
    await look(page, "solved");
  });
}
