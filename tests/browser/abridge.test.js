import assert from "node:assert/strict";
import { test } from "node:test";
import { abridged } from "../../src/bin/battleship/server/assets/js/game/abridge.js";

const ENDING = { whole: "", cut: "The log has more." };

test("accounts that fit are given whole", () => {
  assert.equal(abridged([], ENDING), "");
  assert.equal(
    abridged(["A0: Hit! You sank a submarine!", "B1: Miss."], ENDING),
    "A0: Hit! You sank a submarine! B1: Miss.",
  );
});

test("a long blast is cut to its first sentence, and the other turn is kept", () => {
  const blast = `A0: A barrel blew up! ${"You hit a ship at B1! ".repeat(6).trim()}`;
  assert.equal(abridged([blast, "B1: Miss."], ENDING), "A0: A barrel blew up! B1: Miss. The log has more.");
});

test("the ending counts towards the length", () => {
  const advice = "x".repeat(110);
  assert.equal(abridged(["Hit! You sank a submarine!"], { whole: advice, cut: advice }), `Hit! ${advice}`);
});
