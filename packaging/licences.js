// Prints Whist's licence, then those of the libraries that are linked into it for one target.
// Usage: node packaging/licences.js TARGET [PACKAGE]

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** @typedef {{name: string, version: string, license: string, authors: string[], source: ?string, manifest_path: string}} Crate */

const [target = "", program = "whist"] = process.argv.slice(2);

/** @param {string[]} args */
const cargo = (...args) =>
  execFileSync("cargo", [...args, "--locked"], { encoding: "utf8", maxBuffer: 2 ** 26 });

const tree = cargo(
  "tree",
  "-p",
  program,
  "--target",
  target,
  "--edges=normal,no-proc-macro",
  "--prefix=none",
);
const linked = new Set(tree.match(/^\S+ v\S+/gm));
/** @type {Crate[]} */
const crates = JSON.parse(cargo("metadata", "--format-version=1", "--filter-platform", target)).packages;

/** Many libraries share a text word for word. @type {Map<string, string[]>} */
const usersOfText = new Map();
const summary = [];
for (const { name, version, license, authors, source, manifest_path } of crates) {
  if (!source || !linked.has(`${name} v${version}`)) continue;
  summary.push(`${name} ${version}: ${license}${authors.length ? `, by ${authors.join(", ")}` : ""}`);
  const folder = dirname(manifest_path);
  for (const file of readdirSync(folder, { withFileTypes: true })) {
    if (!file.isFile() || !/^(licen[cs]e|copying|copyright|notice|unlicense)/i.test(file.name)) continue;
    const text = readFileSync(join(folder, file.name), "utf8").replaceAll("\r", "").trim();
    usersOfText.set(text, [...(usersOfText.get(text) ?? []), name]);
  }
}

const sqlite = tree.includes("libsqlite3-sys") ? ", SQLite (in the public domain)" : "";
const sections = [
  `Whist\n\n${readFileSync(new URL("../LICENSE", import.meta.url), "utf8").trim()}`,
  `Whist contains Rust's standard library (MIT OR Apache-2.0)${sqlite} and these libraries.` +
    `\nThe texts of their licences follow.\n\n${summary.join("\n")}`,
  ...[...usersOfText].map(([text, users]) => `${[...new Set(users)].join(", ")}\n\n${text}`),
];
console.log(sections.join(`\n\n${"=".repeat(80)}\n`));
