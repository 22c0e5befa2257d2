// The words of a query, and where they stand in a text.

/** From, and up to, in UTF-16 units. */
export type Range = [number, number];

const VISIBLE_WIDTH = 70;
const UNSPACED = "\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{scx=Thai}";
const UNSPACED_RUN = new RegExp(`([${UNSPACED}]+)`, "u");
const IN_WORD = new RegExp(`(?![${UNSPACED}])[\\p{L}\\p{N}]`, "u");
const SEPARATORS = /[\s"“”„«»‹›「」『』《》〈〉【】（），。、；：？！・]+/;
const EDGE_PUNCTUATION = /^['([]+(?=[\p{L}\p{N}])|(?<=[\p{L}\p{N}])[')\],.;:?!]+$/gu;
// A term this short stands for a whole word; a longer one may be a word's start.
const SHORT = 2;

/** Ignores case, accents, full-width forms and the style of quotes and dashes. */
export const fold = (text: string) =>
  text
    .replace(/[‘’‛ʼ´`′]/g, "'")
    .replace(/[‐-―−]/g, "-")
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .replaceAll("ς", "σ")
    .replaceAll("ß", "ss");

/** Folded. A run of Chinese or Japanese is one term, apart from any letters beside it. */
export const termsOf = (query: string): string[] =>
  query
    .split(SEPARATORS)
    .flatMap((word) => word.split(UNSPACED_RUN))
    .map((word) => fold(word).replace(EDGE_PUNCTUATION, ""))
    .filter(Boolean);

const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

/** What a text must hold to match a term: the term, or each word of an unspaced one. */
export const wordsOf = (term: string): string[] =>
  UNSPACED_RUN.test(term) ? [...segmenter.segment(term)].map((word) => word.segment) : [term];

/** The folded text, and for each of its units where that came from. */
function foldWithOrigins(text: string): [string, Range[]] {
  const origins: Range[] = [];
  let folded = "";
  for (const { 0: letter, index } of text.matchAll(/\P{M}\p{M}*/gu)) {
    folded += letter < "\x80" && letter !== "`" ? letter.toLowerCase() : fold(letter);
    while (origins.length < folded.length) origins.push([index, index + letter.length]);
  }
  return [folded, origins];
}

export function* occurrences(text: string, part: string): Generator<Range> {
  for (let at = text.indexOf(part); part && at >= 0; at = text.indexOf(part, at + 1)) {
    yield [at, at + part.length];
  }
}

function placesOf(term: string, text: string): Range[] {
  if (UNSPACED_RUN.test(term)) {
    // The backends match such text by pairs of characters.
    const letters = [...term];
    const pairs = letters.slice(1).map((letter, index) => letters[index] + letter);
    return (pairs.length ? pairs : letters).flatMap((pair) => [...occurrences(text, pair)]);
  }
  const isInside = (at: number) => IN_WORD.test(text[at - 1] ?? "") && IN_WORD.test(text[at] ?? "");
  return [...occurrences(text, term)].filter(
    ([start, end]) => !isInside(start) && (term.length > SHORT || !isInside(end)),
  );
}

/** In order, with those that touch made one. */
export function joined(ranges: Range[]): Range[] {
  const apart: Range[] = [];
  for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const previous = apart.at(-1);
    if (previous && start <= previous[1]) previous[1] = Math.max(previous[1], end);
    else apart.push([start, end]);
  }
  return apart;
}

export function findTerms(text: string, terms: string[]): Range[] {
  if (!terms.length) return [];
  const [folded, origins] = foldWithOrigins(text);
  return joined(
    terms
      .flatMap((term) => placesOf(term, folded))
      .map(([start, end]) => [origins[start]?.[0] ?? 0, origins[end - 1]?.[1] ?? 0]),
  );
}

/** Skips ahead when the first term would fall outside the two lines that a card shows. */
export function fromFirstTerm(text: string, terms: string[]): string {
  const before = text.slice(0, findTerms(text, terms)[0]?.[0] ?? 0);
  // Chinese characters are twice as wide, and have no spaces to cut at.
  const width = before.replace(/[^\p{Script=Latin}\p{ASCII}]/gu, "ww").length;
  if (width <= VISIBLE_WIDTH) return text;
  const lead = /(?<= )[\p{Script=Latin}\p{ASCII}]{12,30}$|.{0,12}$/u.exec(before)?.[0] ?? "";
  return `…${lead}${text.slice(before.length)}`;
}
