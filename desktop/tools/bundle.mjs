import { existsSync, readdirSync, readFileSync } from "node:fs";
import { domainToASCII, fileURLToPath } from "node:url";
import { build } from "esbuild";
import { PLUGINS } from "./plugins.mjs";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const read = (path) => readFileSync(`${root}/${path}`, "utf8").replaceAll("\r\n", "\n");
export const SPECIFIERS = ["@hermes/plugin-sdk", "react", "react/jsx-runtime"];

function packageVersion(plugin) {
  const file = `${plugin.package}/__init__.py`;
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

const HOSTS = {
  desktop: {
    name: "Hermes Desktop",
    file: (plugin) => plugin.desktopFile ?? `${plugin.package}/desktop/plugin.js`,
    options: { format: "esm", external: SPECIFIERS },
  },
  dashboard: {
    name: "Hermes's web dashboard",
    file: (plugin) => `${plugin.package}/dashboard/index.js`,
    options: {
      format: "iife",
      alias: {
        react: "./tools/dashboard/react.cjs",
        "react/jsx-runtime": "./tools/dashboard/jsx-runtime.js",
      },
    },
  },
};

/** The licence of each npm package whose code is in a bundle, as comments. */
function licences({ inputs }) {
  const folders = Object.keys(inputs).flatMap((path) => /^node_modules\/[^/]+/.exec(path) ?? []);
  return [...new Set(folders)]
    .map((folder) => {
      const file = readdirSync(`${root}/${folder}`).find((name) => /^licen[cs]e/i.test(name));
      return `\n${`${folder}\n${read(`${folder}/${file}`).trim()}`.replace(/^/gm, "// ")}\n`;
    })
    .join("")
    .replaceAll(" \n", "\n");
}

async function bundle(plugin, host, entry) {
  const version = packageVersion(plugin);
  const { outputFiles, metafile } = await build({
    ...host.options,
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    write: false,
    metafile: true,
    target: "es2022",
    charset: "utf8",
    define: {
      BUILT_PLUGIN_ID: JSON.stringify(plugin.id),
      BUILT_PLUGIN_VERSION: JSON.stringify(version),
    },
    plugins: [inlineText],
    banner: {
      js: `// ${plugin.id} ${version} for ${host.name}. MIT licence.\n// Generated: edit desktop/src and run "npm run build".`,
    },
  });
  const text = outputFiles[0].text + licences(metafile);
  // Two plugins of different versions share a page, so each has the kit's classes to itself.
  return text.replaceAll("/* @__PURE__ */ ", "").replace(/\bssrc\b/g, plugin.prefix);
}

/** Each built file's host, path and text, as the sources give it now. */
export function bundles() {
  const targets = PLUGINS.flatMap((plugin) =>
    Object.keys(HOSTS).map((host) => ({ plugin, host, entry: `${plugin.sources}/${host}.tsx` })),
  );
  return Promise.all(
    targets
      .filter(({ entry }) => existsSync(`${root}/${entry}`))
      .map(async ({ plugin, host, entry }) => ({
        host,
        file: HOSTS[host].file(plugin),
        text: await bundle(plugin, HOSTS[host], entry),
      })),
  );
}
