/**
 * `BACKEND=site` runs the tests on the static site in place of the server, and `BROWSER=firefox` in Firefox in place of
 * Chromium. Playwright can't drive the extended support release 140.
 */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium, firefox } from "playwright-core";
import { assemble } from "../../site/assemble.js";

export const IS_SITE = process.env.BACKEND === "site";
export const IS_FIREFOX = process.env.BROWSER === "firefox";
/** Options of a test. */
export const NEEDS_SERVER = { skip: IS_SITE && "it needs a server" };
export const NEEDS_SITE = { skip: !IS_SITE && "it is about the static site" };
export const NEEDS_TOUCH = { skip: IS_FIREFOX && "Firefox can't be driven by touch" };

export const BINARY = process.env.BATTLESHIP ?? "target/debug/battleship";
export const LAPTOP = { viewport: { width: 1280, height: 768 } };
export const PHONE = {
  viewport: { width: Number(process.env.PHONE_WIDTH ?? 390), height: process.env.PHONE_WIDTH ? 667 : 800 },
  colorScheme: "dark",
  ...(!IS_FIREFOX && { hasTouch: true, isMobile: true }),
};

const SIZES = [LAPTOP.viewport, { width: 390, height: 800 }, { width: 375, height: 667 }];

const SUB_PATH = "/class/7b/";
/** Like many hosts, this one knows no type for WebAssembly. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

function findProgram(...names) {
  const paths = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  return paths.find(existsSync) ?? assert.fail(`install ${names[0]}, and put it on the PATH`);
}

export function launch() {
  if (IS_FIREFOX) return firefox.launch({ channel: "moz-firefox", executablePath: findProgram("firefox") });
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
  return chromium.launch({ executablePath: findProgram("chromium", "chromium-browser", "google-chrome"), args });
}

/** Each of these two gives its address, and what stops it. */
export async function runServer(data, port, flags) {
  const server = spawn(BINARY, ["serve", "--port", port, "--data", data, ...flags]);
  const [url] = await once(createInterface(server.stdout), "line");
  return { url, stop: () => server.kill("SIGKILL") && once(server, "exit") };
}

export async function hostFiles(folder, port) {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const file = join(folder, pathname.slice(SUB_PATH.length) || "index.html");
    if (!pathname.startsWith(SUB_PATH) || !existsSync(file)) return response.writeHead(404).end();
    const headers = { "content-type": TYPES[extname(file)] ?? "application/octet-stream", "cache-control": "no-store" };
    return response.writeHead(200, headers).end(readFileSync(file));
  });
  await once(server.listen(Number(port), "127.0.0.1"), "listening");
  const stop = () => once(server.close(), "close", server.closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, stop };
}

/** @param {string} path As the server has it, without the first slash. */
function addressOf(path, url) {
  if (!IS_SITE || !path || URL.canParse(path)) return new URL(path, url).href;
  return `${url}?page=${path.replace(/^([^#?]*)\?/, "$1&")}`;
}

/** A back end and a browser that last as long as the test. Any error in a page fails the test. */
export async function stage(test, flags = []) {
  const data = mkdtempSync(join(tmpdir(), "battleship-"));
  const browser = await launch();
  const faults = [];
  let backend, url;
  if (IS_SITE) assemble(data, "fast");
  const start = async () => {
    const port = url ? new URL(url).port : "0";
    backend = await (IS_SITE ? hostFiles(data, port) : runServer(data, port, ["--effort", "fast", ...flags]));
    url = backend.url;
  };
  const kill = async () => {
    await backend?.stop();
    backend = null;
  };
  await start();
  test.after(async () => {
    await Promise.all([browser.close(), kill()]);
    rmSync(data, { recursive: true });
    assert.deepEqual(faults, []);
  });
  const isOwn = (address) => address.startsWith(url) || /^(blob|data):/.test(address);
  const openIn = async (context, path = "") => {
    const page = await context.newPage();
    page.setDefaultTimeout(30_000);
    page.on("pageerror", (error) => error.name === "AbortError" || faults.push(error.message));
    page.on("console", (message) => /Content.Security/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
    await page.goto(addressOf(path, url));
    return page;
  };
  const open = async (device, path) => openIn(await browser.newContext(device), path);
  return { open, openIn, browser, start, kill, data, url };
}

/** Checks that nothing spills or is cut off. If `SCREENSHOTS` names a folder, it gets a picture at each size and theme. */
export async function look(page, name) {
  const own = page.viewportSize();
  // In Firefox, Playwright adds a style for a picture, which the page's policy refuses.
  const folder = !IS_FIREFOX && process.env.SCREENSHOTS;
  for (const size of folder ? [...SIZES.filter((it) => it.width !== own.width), own] : [own]) {
    if (folder) await page.setViewportSize(size);
    for (const colorScheme of folder ? ["light", "dark"] : []) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: join(folder, `${name}-${size.width}-${colorScheme}.png`), animations: "disabled" });
    }
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= size.width, name);
    const cutOff = (all) => all.filter((it) => it.scrollHeight > it.clientHeight + 2).map((it) => it.textContent);
    assert.deepEqual(await page.locator(".status").evaluateAll(cutOff), [], name);
  }
}

/** Asserts that all of an element is on the screen. */
export async function assertInView(locator) {
  const { y, height } = await locator.boundingBox();
  assert.ok(y >= 0 && y + height <= locator.page().viewportSize().height, `${locator} is from ${y} to ${y + height}`);
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const see = (page, text) => page.locator("main").getByText(text).filter({ visible: true }).first().waitFor();
export const cell = (page, side, name) => page.locator(`.ocean.${side} [aria-label^="${name},"]`);

export async function chooseMode(page, mode) {
  const others = page.locator(".other-games");
  if (!(await others.evaluate((it) => it.open))) await others.locator("summary").click();
  await page.locator(`[name=mode][value=${mode}]`).check();
}

export async function newGame(page, mode, rules, name = "") {
  await chooseMode(page, mode);
  await page.locator(`[name=rules][value=${rules}]`).check();
  if (name) await page.locator("input[type=text]").first().fill(name);
  await look(page, "other-games");
  await page.locator(".sides .primary").click();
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
