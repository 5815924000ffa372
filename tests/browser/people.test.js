import assert from "node:assert/strict";
import { test } from "node:test";
import {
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

const LONG_NAME = "W".repeat(24);
const seeButton = (page, name) => page.getByRole("button", { name, exact: true }).waitFor();

async function resign(page) {
  await press(page, "Resign this game");
  await press(page, "Resign");
}

test(
  "a quick match is a button away, never with oneself, and is claimed when the other leaves",
  NEEDS_SERVER,
  async (t) => {
    const { open } = await stage(t, ["--patience", "4"]);
    const host = await open(LAPTOP);
    await newGame(host, "quick", "classic", LONG_NAME);
    await see(host, "Looking for an opponent");
    await host.goBack();
    await newGame(host, "quick", "classic", LONG_NAME);
    await see(host, "Looking for an opponent");

    const guest = await open(PHONE);
    await seeButton(guest, `${LONG_NAME} is waiting: Classic`);
    await look(guest, "offered");
    await press(guest, `${LONG_NAME} is waiting: Classic`);
    await Promise.all([placeAtRandom(host), placeAtRandom(guest)]);
    await see(guest, `${LONG_NAME}'s turn`);
    await host.close();
    await see(guest, `${LONG_NAME} has left the game.`);
    await seeButton(guest, "Call it off");
    await look(guest, "deserted");
    await press(guest, "Claim the win");
    await see(guest, "the win was claimed");
    await look(guest, "claimed");
  },
);

test("on a phone, the board stays where it is while a guest comes and goes", NEEDS_SERVER, async (t) => {
  const { open } = await stage(t, ["--patience", "4"]);
  const host = await open(PHONE);
  await newGame(host, "invite", "classic");
  const place = () => host.locator(".ocean.own").boundingBox();
  const before = await place();

  const guest = await open(LAPTOP, await host.getByLabel("Invitation link").inputValue());
  await guest.getByLabel("Your name").fill(LONG_NAME);
  await press(guest, "Join the game");
  await see(host, `${LONG_NAME} has joined`);
  assert.deepEqual(await place(), before);
  await look(host, "joined");

  await guest.close();
  await seeButton(host, "Call it off");
  assert.deepEqual(await place(), before);
  await look(host, "left-while-placing");
});

test("a lost reply, a failed poll and a late guest cost nobody the game", NEEDS_SERVER, async (t) => {
  const { open } = await stage(t, ["--public-url", "https://games.example.org"]);
  const host = await open(LAPTOP);
  await chooseMode(host, "invite");
  await host.getByLabel("Turn clock").selectOption("180");
  await newGame(host, "invite", "classic");
  assert.match(await host.getByLabel("Invitation link").inputValue(), /^https:\/\/games\.example\.org\/join\//);
  await press(host, "Close this game");

  const guest = await open(PHONE, host.url());
  const loseReply = async (route) => {
    await route.fetch();
    await route.abort();
  };
  await see(guest, "Each turn may take 180 seconds");
  await guest.route("**/seats", loseReply, { times: 1 });
  await press(guest, "Join the game");
  await see(guest, "Place your fleet");
  await press(host, "Close it");
  await host.locator("dialog").getByText("Someone has just joined").waitFor();
  await press(host, "Cancel");

  const failure = { status: 500, json: { error: { code: "failed", message: "the disk is full" } } };
  await host.route(/after=/, (route) => route.fulfill(failure), { times: 1 });
  await placeAtRandom(host);
  await placeAtRandom(guest);
  await see(host, "Your turn");
  await host
    .getByRole("timer")
    .getByText(/^[23]:\d\d$/)
    .waitFor();
  await look(host, "clock");
});

test(
  "a rematch can be seen on a phone, withdrawn, and accepted after its offerer has left",
  NEEDS_SERVER,
  async (t) => {
    const { open } = await stage(t);
    const host = await open(LAPTOP);
    await newGame(host, "invite", "classic", "Ada");
    const guest = await open(PHONE, await host.getByLabel("Invitation link").inputValue());
    await press(guest, "Join the game");
    await Promise.all([placeAtRandom(host), placeAtRandom(guest)]);
    await see(guest, "Ada's turn");
    await press(host, "Resign this game");
    await resign(guest);
    await host.locator("dialog").waitFor({ state: "detached" });
    await press(host, "Rematch");
    await see(guest, "Ada offers a rematch");
    assert.ok((await guest.getByText("Ada offers a rematch").boundingBox()).y < 200);
    await look(guest, "rematch-offered");
    await press(host, "Withdraw the offer");
    await seeButton(guest, "Rematch");
    await press(host, "Rematch");
    await host.getByRole("link", { name: "Solitaire" }).click();
    await press(guest, "Accept rematch");
    await see(guest, "Place your fleet");
    await host.getByRole("link", { name: "My games" }).click();
    await see(host, "Resume");
  },
);

test("on one device, no doubled or held Enter gets through the cover", async (t) => {
  const page = await (await stage(t)).open(LAPTOP);
  await newGame(page, "local", "classic");
  for (let player = 0; player < 2; player++) {
    await press(page, "Show my ocean");
    await placeAtRandom(page);
  }
  await press(page, "Show my ocean");
  await page.waitForTimeout(600);
  await cell(page, "other", "A0").focus();
  for (let repeat = 0; repeat < 30; repeat++) await page.keyboard.down("Enter").then(() => page.waitForTimeout(30));
  await page.keyboard.up("Enter");
  await seeButton(page, "Hand over to Player B");
  for (let again = 0; again < 10; again++) await page.keyboard.press("Enter", { delay: 150 });
  await see(page, "Pass the device to Player B");
  assert.equal(await page.locator(".hull").count(), 0);

  await press(page, "Show my ocean");
  await see(page, "Player B, your turn");
  assert.equal(await page.locator(".log li").count(), 1);
  await page.goBack();
  await page.goForward();
  await see(page, "Pass the device to Player B");
});
