import { readFileSync } from "node:fs";
import { domainToASCII, fileURLToPath } from "node:url";
import { build } from "esbuild";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const read = (path) => readFileSync(`${root}/${path}`, "utf8").replaceAll("\r\n", "\n");
export const SPECIFIERS = ["@hermes/plugin-sdk", "react", "react/jsx-runtime"];

function packageVersion() {
  const file = "../packages/search-sources/src/search_sources/__init__.py";
  const found = /^__version__\s*=\s*"([^"]+)"/m.exec(read(file));
  if (!found) throw new Error(`${file} has no __version__`);
  return found[1];
}

/** A module of one string, kept as a template literal so that its lines stay lines. */
const textModule = (text) => ({
  contents: `export default \`\n${text.replace(/[\\`$]/g, "\\$&")}\`;`,
});

const inlineText = {
  name: "inline-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, ({ path }) =>
      textModule(readFileSync(path, "utf8").replaceAll("\r\n", "\n")),
    );
    bundler.onResolve({ filter: /^top-level-domains$/ }, ({ path }) => ({
      path,
      namespace: "iana",
    }));
    bundler.onLoad({ filter: /./, namespace: "iana" }, () => {
      const names = JSON.parse(read("node_modules/tlds/index.json")).map(domainToASCII);
      return textModule(`${names.join(" ")} `.replace(/(.{1,99}) /g, "$1\n"));
    });
  },
};

/** The text of plugin.js, as the sources give it now. */
export async function bundle() {
  const version = packageVersion();
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ["src/plugin.tsx"],
    bundle: true,
    write: false,
    format: "esm",
    target: "es2022",
    charset: "utf8",
    external: SPECIFIERS,
    define: { PLUGIN_VERSION: JSON.stringify(version) },
    plugins: [inlineText],
    banner: {
      js: `// search-sources ${version} for Hermes Desktop. MIT licence.\n// Generated: edit desktop/src and run "npm run build".`,
    },
  });
  return outputFiles[0].text.replaceAll("/* @__PURE__ */ ", "");
}
