import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const BINARY = process.env.BATTLESHIP ?? "target/debug/battleship";
export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true, colorScheme: "dark" };

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const paths = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((it) => join(it, name)),
  );
  return paths.find(existsSync) ?? assert.fail("install Chromium, and put it on the PATH");
}

/** A server and a browser that last as long as the test. Any error in a page fails the test. */
export async function stage(test, flags = []) {
  const data = mkdtempSync(join(tmpdir(), "battleship-"));
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  const faults = [];
  let server, url;
  const start = async () => {
    const port = url ? new URL(url).port : "0";
    server = spawn(BINARY, ["serve", "--port", port, "--data", data, "--effort", "fast", ...flags]);
    [url] = await once(createInterface(server.stdout), "line");
  };
  const kill = async () => {
    server.kill("SIGKILL");
    await once(server, "exit");
  };
  await start();
  test.after(async () => {
    await Promise.all([browser.close(), kill()]);
    rmSync(data, { recursive: true });
    assert.deepEqual(faults, []);
  });
  const open = async (device, path = "") => {
    const page = await (await browser.newContext(device)).newPage();
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content Security/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => request.url().includes(url) || faults.push(request.url()));
    await page.goto(new URL(path, url).href);
    return page;
  };
  return { open, start, kill, data };
}

/** Checks that nothing spills sideways, and keeps a picture if `SCREENSHOTS` names a folder. */
export async function look(page, name) {
  const { width } = page.viewportSize();
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${width}.png`) });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, name);
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const see = (page, text) => page.locator("main").getByText(text).first().waitFor();
export const cell = (page, side, name) => page.locator(`.ocean.${side} [aria-label^="${name},"]`);

export async function newGame(page, mode, rules, name = "") {
  await page.locator(`[name=mode][value=${mode}]`).check();
  await page.locator(`[name=rules][value=${rules}]`).check();
  if (name) await page.locator("input[type=text]").first().fill(name);
  await look(page, "home");
  await page.locator(".lobby .primary").click();
}

export async function placeAtRandom(page) {
  await press(page, "Random");
  await press(page, "Ready");
}

/** Presses on one element, and moves to another without letting go. */
export async function dragTo(page, from, to) {
  await from.hover();
  await page.mouse.down();
  await to.hover();
}
