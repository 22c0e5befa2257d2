import { writeFileSync } from "node:fs";
import { bundle, root } from "./bundle.mjs";

writeFileSync(`${root}/plugin.js`, await bundle());
