// Checks the committed plugin.js, or the file named, against the sources and the lint.
import { readFileSync } from "node:fs";
import { bundle, root } from "./bundle.mjs";
import { lint } from "./lint.mjs";

const text = readFileSync(process.argv[2] ?? `${root}/plugin.js`, "utf8").replaceAll("\r\n", "\n");
const faults = lint(text).map((fault) => `plugin.js:${fault}`);
if (text !== (await bundle())) faults.push('plugin.js is stale: run "npm run build" in desktop/');

for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
