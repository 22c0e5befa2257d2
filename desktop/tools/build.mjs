import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { bundles, root } from "./bundle.mjs";

for (const { file, text } of await bundles()) {
  mkdirSync(dirname(`${root}/${file}`), { recursive: true });
  writeFileSync(`${root}/${file}`, text);
}
