// Puts the offline app together from web/ and the compiled module. `packaging/build web` compiles it first.
// Usage: node packaging/web.js COMPILED FOLDER

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { build as esbuild } from "esbuild";

const WEB = fileURLToPath(new URL("../web", import.meta.url));
const PAGES = fileURLToPath(new URL("../crates/pages/src", import.meta.url));
const TABLE_STYLES = "css/table-page.css";
const SERVERS_ONLY = /^(css|js)[\\/]club/;

/** @typedef {Map<string, Buffer | string>} Files */

/** @type {(content: Buffer | string) => string} */
const integrity = (content) => `sha256-${createHash("sha256").update(content).digest("base64")}`;

/** @type {(name: string) => string} */
const source = (name) => readFileSync(join(WEB, name), "utf8");

/** @type {(folder: string) => string[]} */
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(folder, name)).isFile())
    .sort();

/**
 * Each request through a service worker costs milliseconds, so the modules are joined. Those that a page names
 * keep their addresses.
 * @param {Files} sources
 */
async function bundle(sources) {
  const pages = [
    ...filesIn(PAGES).map((name) => readFileSync(join(PAGES, name))),
    ...["table.html", "replay.html", "learn.html"].map(source),
  ];
  const named = (pages.join().match(/js\/[\w/-]+\.js(?=")/g) ?? []).filter((name) => sources.has(name));
  const { outputFiles, metafile } = await esbuild({
    entryPoints: [...new Set(named), "offline/main.js", "offline/worker.js"],
    absWorkingDir: WEB,
    outdir: ".",
    outbase: ".",
    // As deep as the modules that find files from their own address.
    chunkNames: "js/[name]-[hash]",
    format: "esm",
    target: "safari16.4",
    bundle: true,
    splitting: true,
    minify: true,
    metafile: true,
    write: false,
    plugins: [
      {
        name: "sources",
        setup(build) {
          build.onResolve({ filter: /./ }, ({ importer, path }) => ({
            path: join(dirname(importer), path),
            namespace: "web",
          }));
          build.onLoad({ filter: /./ }, ({ path }) => ({ contents: sources.get(path) }));
        },
      },
    ],
  });
  /** @type {Files} */
  const modules = new Map(outputFiles.map((file) => [relative(WEB, file.path), file.text]));
  const table = metafile.outputs["js/table/main.js"]?.imports.map(({ path }) => path) ?? [];
  return { modules, ofTable: ["js/table/main.js", ...table] };
}

/**
 * @param {string} compiled
 * @param {Record<string, string>} changes
 */
async function staticFiles(compiled, changes) {
  const wanted = filesIn(WEB).filter((name) => !SERVERS_ONLY.test(name));
  /** @type {Files} */
  const sources = new Map(wanted.map((name) => [name, readFileSync(join(WEB, name))]));
  sources.set("js/transport.js", 'export * from "../offline/transport.js";');
  sources.set("js/club/tonight.js", 'export * from "../../offline/tonight.js";');
  for (const name of ["whist.js", "whist.bin"])
    sources.set(`offline/${name}`, readFileSync(join(compiled, name)));
  for (const [name, content] of Object.entries(changes)) sources.set(name, content);

  const { modules, ofTable } = await bundle(sources);
  const others = [...sources].filter(
    ([name]) => !/\.(js|ts|html)$/.test(name) || name === "offline/too-old.js",
  );
  const files = new Map([...others, ...modules]);
  const sheets = source("table.html").match(/css\/[\w-]+\.css/g) ?? [];
  files.set(TABLE_STYLES, sheets.map((name) => sources.get(name)).join("\n"));
  const links = ofTable.map((name) => `<link rel="modulepreload" href="{{static}}/${name}">`);
  links.push(`<link rel="preload" as="style" href="{{static}}/${TABLE_STYLES}">`);
  return { files, preloads: links.join("") };
}

/**
 * @param {string} compiled The folder that `whist-bindgen` wrote.
 * @param {string} folder Emptied first.
 * @param {Record<string, string>} [changes] To files of `web/`, with which a test makes another build.
 * @returns {Promise<string>} The build's name.
 */
export async function assemble(compiled, folder, changes = {}) {
  const { files, preloads } = await staticFiles(compiled, changes);
  const templates = {
    page: source("offline/index.html").replace("{{table files}}", preloads),
    worker: source("offline/service-worker.js"),
  };
  const contents = [...files].map(([name, content]) => [name, integrity(content)]);
  const build = createHash("sha256")
    .update(JSON.stringify([contents, templates]))
    .digest("hex")
    .slice(0, 12);

  const game = await import(
    `data:text/javascript,${encodeURIComponent(readFileSync(join(compiled, "whist.js"), "utf8"))}`
  );
  game.initSync({ module: readFileSync(join(compiled, "whist_bg.wasm")) });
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
