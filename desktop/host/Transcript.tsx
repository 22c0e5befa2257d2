import type { DirectiveProps } from "@hermes/plugin-sdk";
import { useStore } from "@nanostores/react";
import MarkdownIt from "markdown-it";
import type { ComponentType } from "react";
import { Boundary } from "./Boundary";
import * as state from "./state";

const markdown = new MarkdownIt({ linkify: true }).disable("image");
const DIRECTIVE = /^::([a-z][a-z0-9-]{0,63})(?:\{([^{}]{0,1024})\})?$/;
const ATTRIBUTE = /([A-Za-z][\w-]{0,63})=(?:"([^"]*)"|'([^']*)')/g;

type Tokens = ReturnType<typeof markdown.parse>;

function blocksOf(text: string): Tokens[] {
  const blocks: Tokens[] = [];
  for (const token of markdown.parse(text, {})) {
    if (token.level === 0 && token.nesting >= 0) blocks.push([]);
    blocks.at(-1)?.push(token);
  }
  return blocks;
}

/** Markdown runs first, and only a whole paragraph without markup can be a directive. */
function Block({ tokens, streaming }: { tokens: Tokens; streaming: boolean }) {
  const [open, inline] = tokens;
  const plain = open?.type === "paragraph_open" && inline?.children?.length === 1;
  const [source, name, body = ""] = (plain && DIRECTIVE.exec(inline.content)) || [];
  const claim = Object.values(useStore(state.contributions))
    .filter((contribution) => contribution.area === "transcript.directives")
    .map(({ data }) => data as { name: string; render: ComponentType<DirectiveProps> })
    .find((data) => data.name === name);

  if (source && claim) {
    const pairs = [...body.matchAll(ATTRIBUTE)].map((m) => [m[1]?.toLowerCase(), m[2] ?? m[3]]);
    // The key mounts it anew when the reply ends, as Desktop may.
    return (
      <Boundary key={String(streaming)} fallback={source}>
        <claim.render attrs={Object.fromEntries(pairs)} source={source} streaming={streaming} />
      </Boundary>
    );
  }
  const html = markdown.renderer.render(tokens, markdown.options, {});
  // biome-ignore lint/security/noDangerouslySetInnerHtml: markdown-it escapes raw HTML.
  return <div className="prose" dangerouslySetInnerHTML={{ __html: html }} />;
}

export function Transcript() {
  return useStore(state.messages).map(({ role, text, streaming = false }) => (
    <div key={text} className={role}>
      {role === "user"
        ? text
        : blocksOf(text).map((tokens) => (
            <Block key={String(tokens[0]?.map)} tokens={tokens} streaming={streaming} />
          ))}
    </div>
  ));
}
