// Puts the offline app together from web/ and the compiled module. `packaging/build web` compiles it first.
// Usage: node packaging/web.js COMPILED FOLDER

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const WEB = fileURLToPath(new URL("../web", import.meta.url));
/** Types, the pages that the module holds, and what serves only a server's pages. */
const LEFT_OUT = /\.d\.ts$|\.html$|service-worker\.js$|^js\/site\/retry\.js$/;

/** @typedef {Map<string, Buffer | string>} Files */

/** @type {(content: Buffer | string) => string} */
const integrity = (content) => `sha256-${createHash("sha256").update(content).digest("base64")}`;

/** @type {(name: string) => string} */
const source = (name) => readFileSync(join(WEB, name), "utf8");

/** @type {(compiled: string) => Files} */
function staticFiles(compiled) {
  const names = readdirSync(WEB, { recursive: true, encoding: "utf8" }).sort();
  const wanted = names.filter((name) => !LEFT_OUT.test(name) && statSync(join(WEB, name)).isFile());
  /** @type {Files} */
  const files = new Map(wanted.map((name) => [name, readFileSync(join(WEB, name))]));
  files.set("js/transport.js", 'export * from "../offline/transport.js";\n');
  for (const name of ["whist.js", "whist_bg.wasm"])
    files.set(`offline/${name}`, readFileSync(join(compiled, name)));
  return files;
}

/**
 * Links that fetch all of the table's style sheets and modules at once, rather than one import after another.
 * @param {Files} files
 */
function tablePreloads(files) {
  const named = new Set(source("table.html").match(/(?<=\{\{static\}\}\/)[^"]+/g));
  for (const name of named) {
    for (const [, path = ""] of String(files.get(name)).matchAll(/^(?:import|export|\}).* "(\.\S+\.js)";$/gm))
      named.add(join(dirname(name), path));
  }
  const kind = (/** @type {string} */ name) =>
    name.endsWith(".js") ? '"modulepreload"' : '"preload" as="style"';
  return [...named].map((name) => `<link rel=${kind(name)} href="{{static}}/${name}">`).join("");
}

/**
 * @param {string} compiled The folder that `whist-bindgen` wrote.
 * @param {string} folder Emptied first.
 * @param {Record<string, string>} [changes] To files of `web/`, with which a test makes another build.
 * @returns {Promise<string>} The build's name.
 */
export async function assemble(compiled, folder, changes = {}) {
  const files = new Map([...staticFiles(compiled), ...Object.entries(changes)]);
  const templates = {
    page: source("offline/index.html").replace("{{table files}}", tablePreloads(files)),
    worker: source("offline/service-worker.js"),
  };
  const contents = [...files].map(([name, content]) => [name, integrity(content)]);
  const build = createHash("sha256")
    .update(JSON.stringify([contents, templates]))
    .digest("hex")
    .slice(0, 12);

  const game = await import(
    `data:text/javascript,${encodeURIComponent(String(files.get("offline/whist.js")))}`
  );
  game.initSync({ module: files.get("offline/whist_bg.wasm") });
  /** @type {Files} */
  const app = new Map([...files].map(([name, content]) => [`static/${build}/${name}`, content]));
  app.set("manifest.webmanifest", game.manifest(build));
  const hashes = Object.fromEntries([...app].map(([name, content]) => [name, integrity(content)]));
  app.set(
    "service-worker.js",
    game.fill(templates.worker, build).replace("{{files}}", JSON.stringify(hashes)),
  );
  app.set("index.html", game.fill(templates.page, build));

  rmSync(folder, { recursive: true, force: true });
  for (const [name, content] of app) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return build;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [compiled, folder] = process.argv.slice(2);
  if (!compiled || !folder) throw new Error("usage: node packaging/web.js COMPILED FOLDER");
  await assemble(compiled, folder);
}
