import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { LAPTOP, NEEDS_TOUCH, PHONE, assertInView, dragTo, look, press, see, stage } from "./harness.js";

const at = (page, row, column, state = "") => page.locator(`[aria-label^="Row ${row}, column ${column}, ${state}"]`);
const marked = (page, state) => page.locator(`[role=gridcell][aria-label*="${state}"]`).count();
const SMALL = "201\n1110\n11\n<000\n0000\n0000";
const HARD = "10x10f4,4,3,2,1:1,3,0,2,1,4,1,4,0,4,5,0,1,2,3,2,1,3,2,1,zmWkByBaSW";
const link = (puzzle) => `puzzle#${encodeURIComponent(puzzle)}`;

async function paste(page, text) {
  if (!(await page.locator("textarea").count())) await press(page, "Paste one…");
  await page.locator("textarea").fill(text);
  await press(page, "Play it");
}

/** Goes through a whole hint, and says whether the puzzle is then solved. */
async function takeHint(page, onFrame = async () => {}) {
  const forward = page.locator(".hint .primary");
  await forward.click();
  await see(page, "Where to look");
  while ((await forward.textContent()) !== "Apply hint") {
    await forward.dispatchEvent("click");
    await onFrame();
  }
  await forward.click();
  await page.locator(".solitaire:not([data-checking])").waitFor();
  return page.locator(".solved").isVisible();
}

test("a pasted puzzle is marked, undone, reloaded, shared and solved", async (t) => {
  const { open, kill, start } = await stage(t);
  const page = await open(LAPTOP, "puzzle");
  await paste(page, SMALL.replace("0000", "0x00"));
  await page.locator("dialog").getByText("line 5, column 2").waitFor();
  await look(page, "pasting");
  await paste(page, SMALL);
  await see(page, "Solitaire, 3×4, easy");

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
  await see(page, "Look around the ship at r1c1");
  assert.equal(await marked(page, "decided"), 0);
  await press(page, "Show the step");
  await at(page, 1, 2, "ship, pencil, decided").waitFor();
  await press(page, "Apply hint");
  await at(page, 3, 3).press("s");
  await see(page, "Solved!");

  const friend = await open(LAPTOP, "puzzle");
  await paste(friend, await page.getByLabel("Link to this puzzle").inputValue());
  await see(friend, "Solitaire, 3×4");
  await at(friend, 3, 3).click();
  await press(friend, "Water");
  await dragTo(friend, at(friend, 3, 1), at(friend, 3, 4));
  await friend.mouse.up();
  await at(friend, 3, 4, "water").waitFor();
  assert.doesNotMatch(await at(friend, 3, 3).getAttribute("aria-label"), /water/);
  await press(friend, "Solve");
  await at(friend, 1, 2, "blank").waitFor();
  await press(friend, "Show it");
  await at(friend, 3, 3, "submarine").waitFor();
  assert.equal(await friend.locator("main h1").textContent(), "The solution");

  await kill();
  await at(page, 3, 3).click();
  await see(page, "Solitaire, 3×4");
  await start();
});

test("a flawed puzzle is named on pasting, and still gets the steps that are forced", async (t) => {
  const page = await (await stage(t)).open(LAPTOP, "puzzle");
  await paste(page, "111\n201\n11\n<00\n000\n000");
  await page
    .locator("dialog")
    .getByText(/no solution: row 1.*look swapped/)
    .waitFor();
  await look(page, "swapped");
  await press(page, "Swap the row and column counts");
  await see(page, "Solitaire, 3×3, easy");

  await paste(page, "101\n101\n2\n000\n000\n000");
  await page.locator("dialog").getByText("It has 2 solutions").waitFor();
  await press(page, "Play it anyway");
  await see(page, "This puzzle is ambiguous");
  await takeHint(page);
  await at(page, 2, 2, "water").waitFor();

  await paste(page, readFileSync("fuzz/seeds/links/penpa", "utf8"));
  await page.locator("dialog").getByText("This link has no fleet").waitFor();
  assert.equal(await page.getByLabel("The fleet").inputValue(), "3,2,1");
  await look(page, "fleet");
  await press(page, "Play it");
  await see(page, "Solitaire, 6×6");

  await paste(page, readFileSync("tests/fixtures/cases/penpa-shaded.txt", "utf8"));
  await page.locator("dialog").getByText("shading at row 1, column 1").waitFor();
});

test("tabs share their marks, and unplayed puzzles push none out", async (t) => {
  const first = await (await stage(t)).open(LAPTOP, link(HARD));
  await see(first, "expert");
  const second = await first.context().newPage();
  await second.goto(first.url());
  await at(first, 1, 1).click();
  await at(second, 1, 5).click();
  await at(first, 1, 5, "ship").waitFor();
  await at(second, 1, 1, "ship").waitFor();
  for (let count = 0; count < 13; count++) {
    const url = second.url();
    await press(second, "New puzzle");
    await second.waitForURL((it) => it.href !== url);
    await see(second, "Solitaire, 8×8, easy");
  }
  await second.getByRole("link", { name: "10×10 expert" }).click();
  await at(second, 1, 1, "ship").waitFor();
  assert.equal(await second.locator(".saves li").count(), 1);
});

test("a finger marks by a tap or a held drag, and never by a swipe or a pinch", NEEDS_TOUCH, async (t) => {
  const page = await (await stage(t)).open(PHONE, link(HARD));
  const screen = await page.context().newCDPSession(page);
  const middle = async (row, column) => {
    const { x, y, width, height } = await at(page, row, column).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const touch = (type, ...points) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((it, id) => ({ ...it, id })) });
  const blanks = async () => marked(page, "blank");
  const [top, low, side] = [await middle(1, 1), await middle(3, 1), await middle(3, 5)];
  const before = await blanks();

  await Promise.all([touch("touchStart", top), touch("touchMove", low), touch("touchEnd")]);
  await Promise.all([touch("touchStart", top), touch("touchStart", top, side), touch("touchEnd")]);
  assert.equal(await blanks(), before);
  await touch("touchStart", top);
  await at(page, 1, 1, "ship").waitFor();
  await touch("touchMove", low);
  await touch("touchEnd");
  assert.equal(await blanks(), before - 3);

  await press(page, "Undo");
  await press(page, "Hint");
  await press(page, "Show the step");
  const place = await middle(3, 5);
  await page.touchscreen.tap(place.x, place.y);
  await at(page, 3, 5, "ship").waitFor();
  assert.deepEqual([await blanks(), await middle(3, 5)], [before - 1, place]);
});

test("every count is on a narrow screen, and on a low one", async (t) => {
  const page = await (await stage(t)).open(PHONE, "puzzle");
  await page.getByLabel("Size").selectOption("15");
  await press(page, "New puzzle");
  await see(page, "15×15");
  for (const [width, height] of [
    [320, 568],
    [740, 340],
  ]) {
    await page.setViewportSize({ width, height });
    await look(page, "counts");
    const right = await page.getByLabel("Fill row 15").boundingBox();
    const bottom = await page.getByLabel("Fill column 15").boundingBox();
    assert.ok(right.x + right.width <= width && bottom.y + bottom.height <= height, `${width} wide`);
  }
});

for (const device of [LAPTOP, PHONE]) {
  test(`hints lead through a hard puzzle, with its proofs in pencil, ${device.viewport.width} wide`, async (t) => {
    const page = await (await stage(t)).open(device, link(HARD));
    const seen = new Set();
    const lookOnce = async () => {
      const kind = await page.evaluate(() => {
        if (document.querySelector(".hint.contradiction")) return "contradiction";
        return ["step", "supposing", "nested"][Math.min(2, document.querySelectorAll(".suppositions li").length)];
      });
      if (seen.has(kind)) return;
      seen.add(kind);
      assert.ok((await marked(page, "pencil")) > 0);
      await look(page, `hint-${kind}`);
      await assertInView(page.locator(".hint h2"));
    };
    while (!seen.has("contradiction")) assert.ok(!(await takeHint(page, lookOnce)));
    assert.ok(seen.has("supposing"));
    if (device === PHONE) return;
    while (!(await takeHint(page, lookOnce)));
    await see(page, "Solved!");
    await look(page, "solved");
  });
}

test("dropped marks are gone, and a solution by hand counts after Solve and Clear", async (t) => {
  const page = await (await stage(t)).open(LAPTOP, link(SMALL));
  await at(page, 2, 2).click();
  await press(page, "Drop the 3×4 easy");
  await press(page, "Drop it");
  await at(page, 2, 2, "blank").waitFor();

  await press(page, "Solve");
  await press(page, "Show it");
  await see(page, "That is the fleet");
  await press(page, "Clear");
  await press(page, "Undo");
  await see(page, "That is the fleet");
  await press(page, "Redo");
  await at(page, 1, 2).click();
  await at(page, 3, 3).click();
  await see(page, "Well done");
  await press(page, "Next puzzle");
  await see(page, "Solitaire, 8×8");
});

test("H asks for a hint, which stays while it is copied out", async (t) => {
  const page = await (await stage(t)).open(LAPTOP, link(HARD));
  await see(page, "expert");
  await page.keyboard.press("h");
  await see(page, "Where to look");
  await page.keyboard.press("h");
  await see(page, "The step");
  const decided = await marked(page, "decided");
  assert.ok(decided > 1);
  for (let left = decided; left > 0; left--) {
    await see(page, "The step");
    const next = page.locator('[role=gridcell][aria-label*="pencil"]').first();
    await next.press((await next.getAttribute("aria-label")).includes("water") ? "w" : "s");
  }
  assert.equal(await page.locator(".hint h2").textContent(), "");
});

test("a check that runs out of time says so, and Cancel ends it", async (t) => {
  const page = await (await stage(t)).open(LAPTOP, link(SMALL));
  await press(page, "Paste one…");
  await press(page, "Use the example");
  await press(page, "Play it");
  await see(page, "Solitaire, 4×4");

  // These ships take nearly all the room, which no search settles in seconds.
  const slow = `${"?".repeat(45)}\n${"?".repeat(45)}\n0 0 0 0 0 151`;
  await paste(page, slow);
  await press(page, "Cancel");
  await page.locator("dialog").waitFor({ state: "detached" });
  await paste(page, slow);
  await page.locator("dialog").getByText("The check ran out of time").waitFor();
  await see(page, "Solitaire, 4×4");
});

test("a link opens with a full stop after it, and a mistyped one gets a page", async (t) => {
  const { open } = await stage(t);
  const endsInWater = `${SMALL.slice(0, -1)}.`;
  for (const path of [`${link(HARD)}.`, `${link(SMALL)}.`, link(endsInWater), "puzzle."]) {
    await see(await open(LAPTOP, path), /^Solitaire, /);
  }
  const page = await open(PHONE, "puzle");
  await see(page, "There is no such page");
  await look(page, "no-such-page");
});

for (const device of [LAPTOP, PHONE]) {
  test(`bent ships are pasted, struck off, shared, made and hinted, ${device.viewport.width} wide`, async (t) => {
    const { open } = await stage(t);
    const page = await open(device, "puzzle");
    await paste(page, "4 3 0 1\n2 1 1 2 2\n1 **/*. **/**\nF0000\n00000\n00000\n00000");
    await see(page, "Solitaire, 4×5");
    await page.getByLabel("Shape **/**: 0 of 1").waitFor();
    await takeHint(page);
    await at(page, 1, 2, "ship")
      .or(at(page, 1, 2, "right"))
      .waitFor();
    await page.keyboard.press("Control+z");
    await at(page, 1, 2, "blank").waitFor();
    while (!(await takeHint(page)));
    await page.getByLabel("Shape **/**: 1 of 1 ✓").waitFor();
    await look(page, "bent-solved");

    const friend = await open(device, await page.getByLabel("Link to this puzzle").inputValue());
    await see(friend, "Solitaire, 4×5");
    await friend.getByLabel("Ships").selectOption("tetrominoes");
    await friend.getByLabel("Grade").selectOption("hard");
    await press(friend, "New puzzle");
    await see(friend, "Solitaire, 8×8");
    assert.equal(await friend.getByLabel(/^Shape /).count(), 4);
    await look(friend, "bent");
    while (!(await takeHint(friend)));
    await look(friend, "bent-made");
  });
}
