// Loads a plugin as Desktop does: its text, with imports pointed at our modules, from a blob URL.
import type { Dispose, PluginContext } from "@hermes/plugin-sdk";
import * as react from "react";
import * as jsxRuntime from "react/jsx-runtime";
import { createContext } from "./context";
import { sdk } from "./sdk";
import { options } from "./state";

interface Plugin {
  id: string;
  register(ctx: PluginContext): void;
}

const MODULES = { "@hermes/plugin-sdk": sdk, react, "react/jsx-runtime": jsxRuntime };
Object.assign(globalThis, { standInModules: MODULES });

const blobUrl = (code: string) =>
  URL.createObjectURL(new Blob([code], { type: "text/javascript" }));

/** Real modules, so that naming an export that this Desktop lacks fails the load. */
const shims = new Map(
  Object.entries(MODULES).map(([specifier, module]) => {
    const names = Object.keys(module).filter((name) => name !== "default");
    return [specifier, blobUrl(`export const {${names}} = standInModules["${specifier}"];`)];
  }),
);

const ids = (options.get("plugins") ?? "search-sources").split(",");
let plugins: Plugin[] = [];
const disposers: Dispose[] = [];

export function disable() {
  for (const dispose of disposers.splice(0)) dispose();
}

/** Registers the same module again. */
export function enable() {
  disable();
  for (const plugin of plugins) plugin.register(createContext(plugin.id, disposers));
}

async function evaluate(id: string): Promise<Plugin> {
  const text = await (await fetch(`/desktop-plugins/${id}/plugin.js`)).text();
  // As loose as the oldest loader: strings and comments count.
  const linked = text.replace(/((?:from|import)\s*)(["'])([^"']+)\2/g, (_, word, _quote, name) => {
    if (!shims.has(name)) throw new Error(`unsupported import: ${name}`);
    return `${word}"${shims.get(name)}"`;
  });
  return (await import(blobUrl(linked))).default;
}

/** Evaluates new modules, as saving their files does. */
export async function reload() {
  plugins = await Promise.all(ids.map(evaluate));
  enable();
}
