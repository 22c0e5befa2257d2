// Text that leaves the pane. A title must stay a title wherever it is pasted.
import { withoutReferences } from "../kit/actions";
import type { Messages } from "./i18n/en";
import type { Address, Source } from "./records";

const percent = (character: string) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
const openable = <T extends Address>(items: T[]) => items.filter((item) => item.host);

const markdownText = (text: string) => text.replace(/[\\`*_[\]<>&~|$]/g, "\\$&");
const markdownUrl = (url: string) =>
  url.replace(/[()<>\\`|]/g, percent).replace(/&(?=#?\w+;)/g, "\\&");
const markdownLink = (text: string, url: string) => `[${markdownText(text)}](${markdownUrl(url)})`;

export function toMarkdown(sources: Source[], unchecked: Address[], t: Messages): string {
  const link = (source: Source) => markdownLink(source.title, source.url);
  const cited = openable(sources).filter((source) => source.cited);
  const others = openable(sources).filter((source) => !source.cited);
  const sections: [string, string[]][] = [
    [t.cited, cited.map((source, index) => `${index + 1}. ${link(source)}`)],
    [cited.length ? t.alsoFound : t.found, others.map((source) => `- ${link(source)}`)],
    [t.notChecked, openable(unchecked).map(({ url }) => `- ${markdownLink(url, url)}`)],
  ];
  return sections
    .filter(([, items]) => items.length)
    .map(([heading, items]) => `## ${heading}\n\n${items.join("\n")}\n`)
    .join("\n");
}

// Braces become commands, since BibTeX counts even escaped ones.
const TEX_COMMANDS: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "{": "\\textbraceleft{}",
  "}": "\\textbraceright{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
};
const texText = (text: string) =>
  text.replace(/[\\{}~^#$%&_]/g, (character) => TEX_COMMANDS[character] ?? `\\${character}`);

/** `accessed` is in Unix seconds; 0 when the pages were not all seen at one time. */
export function toBibtex(sources: Source[], accessed: number): string {
  const uses = new Map<string, number>();
  const entries = openable(sources).map((source) => {
    const site = source.domain.replace(/[^a-z0-9]+/g, "-");
    const use = (uses.get(site) ?? 0) + 1;
    uses.set(site, use);
    const lines = [
      `title = {{${texText(source.title)}}}`,
      `howpublished = {${texText(source.domain)}}`,
      `url = {${source.url.replace(/[\\{}^]/g, percent)}}`,
      ...(accessed ? [`urldate = {${localDate(accessed)}}`] : []),
    ];
    return `@misc{${site}-${use},\n${lines.map((text) => `  ${text},\n`).join("")}}\n`;
  });
  return entries.join("\n");
}

function localDate(seconds: number): string {
  const offset = new Date(seconds * 1000).getTimezoneOffset() * 60;
  return new Date((seconds - offset) * 1000).toISOString().slice(0, 10);
}

export const toQuestion = (source: Source, t: Messages) =>
  t.question(withoutReferences(source.title), withoutReferences(source.url, "%40"));
