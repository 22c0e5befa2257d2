// Checks the committed files against the sources and the lint. A file named stands for plugin.js.
import { readFileSync } from "node:fs";
import { bundles, root } from "./bundle.mjs";
import { lint } from "./lint.mjs";

const faults = (await bundles()).flatMap(({ host, file, text }) => {
  const path = (file === "plugin.js" && process.argv[2]) || `${root}/${file}`;
  const committed = readFileSync(path, "utf8").replaceAll("\r\n", "\n");
  return [
    ...lint(committed, host).map((fault) => `${file}:${fault}`),
    ...(committed === text ? [] : [`${file} is stale: run "npm run build" in desktop/`]),
  ];
});

for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
