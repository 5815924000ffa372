/**
 * Times the same requests on the static site and on the server, in one browser, and exits 1 if the site takes over
 * three times as long.
 *
 *     cargo build --release && npm run site
 *     BATTLESHIP=target/release/battleship node benches/site.js [SEED]
 */

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { hostFiles, launch, runServer } from "../tests/browser/harness.js";

const MAX_RATIO = 3;
const REPEATS = 3;
const seed = Number(process.argv[2] ?? 1);
const folder = mkdtempSync(join(tmpdir(), "battleship-"));
const run = (program, words) => execFileSync(program, words, { encoding: "utf8", stdio: "pipe" });

const browser = await launch();
const backends = [await runServer(folder, "0", ["--rate", "10000"]), await hostFiles("target/site", "0")];

/** Requests for advice at every tenth shot of a game, in which the opponent moves or scans twice if they may. */
async function positions(rules) {
  const headers = { "player-key": "k".repeat(32) };
  const post = async (path, body) =>
    (await fetch(`${backends[0].url}api/games${path}`, { method: "POST", headers, body: JSON.stringify(body) })).json();
  const { game } = await post("", { mode: "watch", rules, name: "density", opponent: "density" });
  let snapshot = { step: 0 };
  while (!snapshot.winner)
    snapshot = await post(`/${game}/actions?oceans=false`, { step: snapshot.step, action: "go" });
  const own = snapshot.log.filter((it) => it.seat === snapshot.seat && it.action.startsWith("fire"));
  const entries = own.flatMap((it) => it.reports);
  if (rules === "v2") for (const at of [20, 50]) entries.splice(at, 0, "special");
  const lengths = [...entries.keys()].filter((it) => it % 10 === 5 && it < 100);
  return lengths.map((length) => ["/advice", { rules, entries: entries.slice(0, length) }]);
}

const dense = run("python3", ["benches/make_set.py", "dense", "--seed", String(seed)])
  .trim()
  .split("\n\n");
const sets = {
  "Solving dense boards": dense.map((puzzle) => ["/puzzles/solve", { puzzle }]),
  "Making expert 10x10s": [...Array(20).keys()].map((it) => [
    "/puzzles/generate",
    { size: 10, grade: "expert", seed: 100 * seed + it },
  ]),
};
for (const rules of ["classic", "v1", "v2"]) sets[`Advice under ${rules}`] = await positions(rules);

/** Runs in the page. It gives the seconds of each request, or null for one that was cut off. */
async function secondsFor(requests) {
  const { request } = await import(new URL("api.js", document.querySelector("script").src));
  const seconds = [];
  for (const [path, body] of requests) {
    const started = performance.now();
    const isDone = await request(path, { body, signal: new AbortController().signal }).catch((error) => {
      if (error.code !== "too-hard") throw error;
    });
    seconds.push(isDone ? (performance.now() - started) / 1000 : null);
  }
  return seconds;
}

const pages = [];
for (const { url } of backends) {
  pages.push(await browser.newPage());
  await pages.at(-1).goto(url);
}
for (const [name, requests] of Object.entries(sets)) {
  const times = [[], []];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    for (const [side, page] of pages.entries()) times[side].push(await page.evaluate(secondsFor, requests));
  }
  const finished = [...requests.keys()].filter((index) => times.flat().every((run) => run[index] !== null));
  const total = (run) => finished.reduce((sum, index) => sum + run[index], 0);
  const [native, site] = times.map((runs) => runs.map(total).sort((a, b) => a - b)[(REPEATS - 1) / 2]);
  const ratio = `ratio ${(site / native).toFixed(2)}, ${requests.length - finished.length} cut off and left out`;
  console.log(`${name}: server ${native.toFixed(2)} s, site ${site.toFixed(2)} s, ${ratio}`);
  if (site > MAX_RATIO * native) process.exitCode = 1;
}
await Promise.all([browser.close(), ...backends.map((it) => it.stop())]);
rmSync(folder, { recursive: true });
