// Runs a Rust test program that was built for WebAssembly. It cannot print: a failed test is a trap.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exitCode = instance.exports.main(0, 0);
console.log(`tests ended with status ${process.exitCode}`);
