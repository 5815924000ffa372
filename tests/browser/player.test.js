import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import {
  BINARY,
  LAPTOP,
  NEEDS_SERVER,
  PHONE,
  cell,
  chooseMode,
  look,
  newGame,
  placeAtRandom,
  press,
  see,
  stage,
} from "./harness.js";

const myGames = (page) => page.getByRole("link", { name: "My games" }).click();

async function privateLink(page) {
  await myGames(page);
  await page.getByText("Show my private link").click();
  return page.getByLabel("Your private link").inputValue();
}

async function battle(open, name = "Ada") {
  const host = await open(LAPTOP);
  await newGame(host, "invite", "classic", name);
  const guest = await open(PHONE, await host.getByLabel("Invitation link").inputValue());
  await press(guest, "Join the game");
  await Promise.all([placeAtRandom(host), placeAtRandom(guest)]);
  await see(host, "Your turn");
  return [host, guest];
}

test(
  "a private link carries a player to another device, until it is replaced or they are forgotten",
  NEEDS_SERVER,
  async (t) => {
    const { open } = await stage(t);
    const laptop = await open(LAPTOP);
    const addresses = [];
    laptop.on("request", (request) => addresses.push(request.url()));
    await newGame(laptop, "local", "classic", "W".repeat(24));
    await press(laptop, "Show my ocean");
    await placeAtRandom(laptop);
    await press(laptop, "Show my ocean");
    await placeAtRandom(laptop);
    await press(laptop, "Show my ocean");
    await press(laptop, "Resign this game");
    await press(laptop, "Resign");
    await see(laptop, "Player B won");
    const link = await privateLink(laptop);
    await look(laptop, "private-link");

    const phone = await open(PHONE);
    await newGame(phone, "computer", "classic", "Bo");
    await see(phone, "Place your fleet");
    await phone.goto(link);
    await look(phone, "link-opened");
    await press(phone, "Use this link here");
    await see(phone, "Bo against");
    await see(phone, "Player B won");
    await look(phone, "my-games");

    await press(laptop, "Replace the link…");
    await press(laptop, "Replace it");
    await see(laptop, "Bo against");
    await phone.reload();
    await phone.locator("#toast").getByText("replaced on another device").waitFor();
    await see(phone, "No games yet");
    await see(await open(PHONE, link), "This private link has been replaced");

    const renewed = await privateLink(laptop);
    await press(laptop, "Forget me…");
    await press(laptop, "Forget me");
    await see(laptop, "No games yet");
    await see(await open(PHONE, renewed), "No games yet");
    assert.ok(!addresses.some((it) => it.includes(link.split("#")[1])));
  },
);

test(
  "the seats that a browser kept before it had a key are its player's, each in its own row",
  NEEDS_SERVER,
  async (t) => {
    const page = await (await stage(t)).open(LAPTOP);
    await page.evaluate(async () => {
      const post = async (path, body) => (await fetch(path, { method: "POST", body: JSON.stringify(body) })).json();
      const host = await post("/api/games", { mode: "invite", rules: "classic", name: "Ada" });
      const guest = await post(`/api/games/${host.game}/seats`, { name: "Bo" });
      const tickets = [guest, host].map(({ game, tokens }) => ({ game, tokens }));
      localStorage.setItem("battleship-1:tickets", JSON.stringify(tickets));
    });
    for (const [you, opponent] of [
      ["Ada", "Bo"],
      ["Bo", "Ada"],
    ]) {
      await myGames(page);
      await page.getByRole("link", { name: `${you} against ${opponent}` }).click();
      await see(page, `Place your fleet against ${opponent}`);
    }
  },
);

test("the player at risk is warned, and a closed invitation says so", NEEDS_SERVER, async (t) => {
  const { open } = await stage(t, ["--patience", "6"]);
  const [slow, waits] = await battle(open);
  await see(slow, /In 0:\d\d they may claim the win/);
  await see(waits, /In 0:\d\d you may claim the win/);
  const [warning, status] = await Promise.all([".absence", ".status"].map((it) => waits.locator(it).boundingBox()));
  assert.equal(warning.y, status.y, "on a phone it lies over the status line, and moves nothing");
  await look(slow, "at-risk");
  await look(waits, "may-claim");

  const host = await open(LAPTOP);
  await newGame(host, "invite", "classic", "Cy");
  const invitation = await host.getByLabel("Invitation link").inputValue();
  await press(host, "Close this game");
  await press(host, "Close it");
  await see(host, "This game was closed");
  await see(await open(PHONE, invitation), "Cy has closed this invitation");
});

test("after a restore, a page shows the game as the server has it", NEEDS_SERVER, async (t) => {
  const { open, start, kill, data } = await stage(t);
  const [host, guest] = await battle(open);
  const backup = join(data, "backup");
  execFileSync(BINARY, ["backup", backup, "--data", data]);
  await cell(host, "other", "E4").click();
  await see(guest, "Your turn");
  await myGames(guest);
  await press(guest, "Replace the link…");
  await press(guest, "Replace it");
  await guest.locator("#toast").getByText("You have a new private link").waitFor();
  await guest.getByRole("link", { name: "against Ada" }).click();
  await see(guest, "Your turn");
  await kill();
  execFileSync(BINARY, ["restore", backup, "--data", data]);
  await start();
  await see(host, "Your turn");
  await see(guest, "Ada's turn");
  assert.equal(await host.locator(".log li").count(), 0);
});

test("a late answer to one press of Show my ocean doesn't lift the next player's cover", NEEDS_SERVER, async (t) => {
  const page = await (await stage(t)).open(LAPTOP);
  await newGame(page, "local", "classic");
  await see(page, "Pass the device to Player A");
  const held = [];
  await page.route(/games\/\w+\?since/, (route) => (held.length < 2 ? held.push(route) : route.continue()));
  await press(page, "Show my ocean");
  await press(page, "Show my ocean");
  await placeAtRandom(page);
  await see(page, "Pass the device to Player B");
  for (const route of held) {
    const finished = page.waitForEvent("requestfinished", (it) => it === route.request());
    await Promise.all([route.continue(), finished]);
  }
  await page.getByRole("button", { name: "Show my ocean" }).click({ trial: true });
  assert.equal(held.length, 2);
  await see(page, "Pass the device to Player B");
});

test("a page's clock stands still while the server is down, and goes on from there", NEEDS_SERVER, async (t) => {
  const { open, start, kill } = await stage(t);
  const host = await open(LAPTOP);
  await host.clock.install();
  await chooseMode(host, "invite");
  await host.getByLabel("Turn clock").selectOption("180");
  await newGame(host, "invite", "classic");
  const guest = await open(PHONE, await host.getByLabel("Invitation link").inputValue());
  await press(guest, "Join the game");
  await Promise.all([placeAtRandom(host), placeAtRandom(guest)]);
  await see(host, "Your turn");
  await kill();
  await host.locator("#offline").waitFor();
  const stopped = await host.getByRole("timer").textContent();
  await host.clock.runFor(20_000);
  assert.equal(await host.getByRole("timer").textContent(), stopped);
  await start();
  await host.getByRole("timer").filter({ hasNotText: stopped }).waitFor();
  assert.match(await host.getByRole("timer").textContent(), /^(3:00|2:[45]\d)$/);
});
