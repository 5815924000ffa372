/** Puts the static site together from the page, the site's own files and the compiled service. */

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
/** Where `build.js` leaves the service and the JavaScript that calls it. */
export const SERVICE = join(ROOT, "target/wasm/service");

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; object-src 'none'";
/** What the site's page has and the server's hasn't. */
const HEAD = [
  `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />`,
  '<link rel="manifest" href="manifest.json" />',
  '<link rel="apple-touch-icon" href="icon.png" />',
];

/**
 * Their paths from `folder`, as an address has them.
 * @param {string} folder
 */
export function filesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((it) => it.isFile());
  return files.map((it) => relative(folder, join(it.parentPath, it.name)).replaceAll(sep, "/")).sort();
}

/**
 * @param {string} path
 * @param {(text: string) => string} change
 */
function edit(path, change) {
  writeFileSync(path, change(readFileSync(path, "utf8")));
}

/**
 * The page's files go in a folder that is named for their content, so that no cache can mix two versions.
 * @param {string} site The folder to write, in place of all that it has.
 * @param {string} effort
 */
export function assemble(site, effort) {
  const assets = join(site, "assets");
  const isServed = { recursive: true, filter: (/** @type {string} */ path) => !path.endsWith(".ts") };
  rmSync(site, { recursive: true, force: true });
  mkdirSync(site, { recursive: true });
  cpSync(join(ROOT, "src/bin/battleship/server/assets"), assets, isServed);
  cpSync(join(ROOT, "site/assets"), assets, isServed);
  cpSync(SERVICE, join(assets, "workers"), isServed);
  for (const name of ["offline.js", "manifest.json", "icon.png"]) cpSync(join(ROOT, "site", name), join(site, name));
  edit(join(assets, "workers/settings.js"), (text) => text.replace("normal", effort));
  renameSync(join(assets, "index.html"), join(site, "index.html"));
  edit(join(site, "index.html"), (text) => text.replace("<title>", `${HEAD.join("\n    ")}\n    <title>`));

  const hash = createHash("sha256");
  for (const path of filesIn(site)) hash.update(path).update(readFileSync(join(site, path)));
  const version = hash.digest("hex").slice(0, 12);
  renameSync(assets, join(site, version));
  edit(join(site, "index.html"), (text) => text.replaceAll('"/assets/', `"${version}/`));
  const kept = filesIn(site).filter((path) => path !== "offline.js" && path !== "index.html");
  edit(join(site, "offline.js"), (text) =>
    text.replace('VERSION = ""', `VERSION = "${version}"`).replace("([])", `(${JSON.stringify(kept)})`),
  );
}
