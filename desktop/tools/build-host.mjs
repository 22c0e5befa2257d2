import { build } from "esbuild";
import { root } from "./bundle.mjs";

await build({
  absWorkingDir: root,
  entryPoints: ["host/main.tsx", "host/index.html"],
  outdir: "build",
  bundle: true,
  format: "esm",
  loader: { ".html": "copy", ".woff2": "file" },
  define: { "process.env.NODE_ENV": '"production"' },
  logLevel: "warning",
});
