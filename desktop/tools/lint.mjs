// What Desktop's loader and `hermes plugins validate` refuse, and our own rule on colours.
// Comments are not excused here, which is stricter than Hermes and simpler.
import { SPECIFIERS } from "./bundle.mjs";

const COLOUR = "has a colour that is not a --ui variable";
const RULES = {
  "changes a prototype":
    /\.prototype\.[\w$]+\s*=(?!=)|definePropert(y|ies)\(\s*[\w$.]+\.prototype|setPrototypeOf\(|\.__proto__\s*=/g,
  "evaluates code": /(?<![\w$.])eval\(|new\s+Function\(/g,
  "imports dynamically": /\bimport\s*\(/g,
  "makes a script element": /createElement\(\s*["'`]script|<script/g,
  "reaches into the app's page":
    /document\.(querySelector|getElement)|\.observe\(\s*document\.body|hermesDesktop/g,
  "writes markup": /innerHTML|outerHTML|insertAdjacentHTML/gi,
  [COLOUR]: /#[0-9a-f]{3,8}\b|\b(rgba?|hsla?|oklch)\(/gi,
};

// Older loaders take either word before a quote for an import, even inside a string.
const IMPORT = /(?:from|import)\s*(["'])([^"']+)\1/g;

/** Every fault in a built file, as `line: what is wrong`. The dashboard's defines the colours. */
export function lint(text, host) {
  const rules = Object.entries(RULES).filter(([fault]) => host === "desktop" || fault !== COLOUR);
  const at = (match, fault) => `${text.slice(0, match.index).split("\n").length}: ${fault}`;
  const imports = [...text.matchAll(IMPORT)].filter((match) => !SPECIFIERS.includes(match[2]));
  return [
    ...imports.map((match) => at(match, `reads as an import of ${JSON.stringify(match[2])}`)),
    ...rules.flatMap(([fault, pattern]) =>
      [...text.matchAll(pattern)].map((match) => at(match, fault)),
    ),
  ];
}
