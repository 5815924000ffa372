/** `npm run site [-- --effort fast]` compiles the service to WebAssembly, and writes the site to `target/site`. */

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { ROOT, SERVICE, assemble, filesIn } from "./assemble.js";

const TARGET = "wasm32-unknown-unknown";
const BUILDS = join(ROOT, "target/wasm");
const SITE = join(ROOT, "target/site");
const EFFORTS = ["fast", "normal"];
/** Compressed, as hosts send it. */
const MAX_BYTES = 2_000_000;

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

/**
 * @param {string} program
 * @param {string[]} words
 * @param {Record<string, string>} variables
 */
function run(program, words, variables = {}) {
  const env = { ...process.env, CARGO_TARGET_DIR: BUILDS, ...variables };
  const { status, error } = spawnSync(program, words, { cwd: ROOT, env, stdio: "inherit" });
  if (status !== 0) fail(error ? `cannot run ${program}: ${error.message}` : `${program} failed`);
}

/** The tool must be of the same version as the crate, so the site has its own copy. */
function installBindgen() {
  const version = readFileSync(join(ROOT, "Cargo.lock"), "utf8").match(/name = "wasm-bindgen"\s+version = "(.*)"/)?.[1];
  const folder = join(BUILDS, `bindgen-${version}`);
  const program = join(folder, "bin/wasm-bindgen");
  const wanted = [`wasm-bindgen-cli@${version}`, "--bin", "wasm-bindgen", "--debug", "--root", folder];
  if (spawnSync(program, ["--version"]).error) run("cargo", ["install", ...wanted], { CARGO_PROFILE_DEV_DEBUG: "0" });
  return program;
}

function compile() {
  const features = ["--no-default-features", "--features", "site"];
  // Without the second flag, the builder's own folders would show in the site's messages of failure.
  const home = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
  const flags = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${home}=cargo`];
  const variables = { CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  run("cargo", ["build", "--locked", "--bin", "site", "--profile", "site", "--target", TARGET, ...features], variables);
  const output = ["--target", "web", "--out-dir", SERVICE, "--out-name", "service", "--remove-name-section"];
  run(installBindgen(), [join(BUILDS, TARGET, "site/site.wasm"), ...output]);
}

const { effort } = parseArgs({ options: { effort: { type: "string", default: "normal" } } }).values;
if (!EFFORTS.includes(effort)) fail(`the effort is ${EFFORTS.join(" or ")}`);
const libraries = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" }).stdout;
if (!libraries || !existsSync(libraries.trim())) fail(`this needs Rust for WebAssembly: rustup target add ${TARGET}`);
compile();
assemble(SITE, effort);
const bytes = filesIn(SITE).reduce((sum, path) => sum + gzipSync(readFileSync(join(SITE, path))).length, 0);
console.log(`Wrote target/site: ${(bytes / 1e6).toFixed(2)} MB with gzip.`);
if (bytes > MAX_BYTES) fail(`the site is over its limit of ${MAX_BYTES / 1e6} MB`);
