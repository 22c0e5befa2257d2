const PATHS = {
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM10.4 10.4 13.5 13.5",
  globe:
    "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2ZM2 8h12M8 2c-3.2 3.3-3.2 8.7 0 12M8 2c3.2 3.3 3.2 8.7 0 12",
  read: "M8 4.2C6.5 3 4.3 2.8 2 3.2v9c2.3-.4 4.5-.2 6 1 1.5-1.2 3.7-1.4 6-1v-9C11.7 2.8 9.5 3 8 4.2Zm0 0v9",
  listed: "M6 4.5h7.5M6 8h7.5M6 11.5h7.5M2.5 4.5H3M2.5 8H3M2.5 11.5H3",
  caution: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2ZM8 5v3.5M8 10.9v.1",
  ask: "M4 2.5h8a2 2 0 0 1 2 2v5a2 2 0 0 1-2 2H7.5l-3 2.5v-2.5H4a2 2 0 0 1-2-2v-5a2 2 0 0 1 2-2ZM8 5v4M6 7h4",
  conversation:
    "M4 2.5h8a2 2 0 0 1 2 2v5a2 2 0 0 1-2 2H7.5l-3 2.5v-2.5H4a2 2 0 0 1-2-2v-5a2 2 0 0 1 2-2ZM5.5 7h5M8.7 5.2 10.5 7 8.7 8.8",
  copy: "M7 5.5h5A1.5 1.5 0 0 1 13.5 7v5a1.5 1.5 0 0 1-1.5 1.5H7A1.5 1.5 0 0 1 5.5 12V7A1.5 1.5 0 0 1 7 5.5ZM2.5 10V4A1.5 1.5 0 0 1 4 2.5h6",
  check: "m3 8.5 3.2 3.2L13 4.8",
  trash: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9M6.7 7.2v3.6M9.3 7.2v3.6",
  close: "m4 4 8 8M12 4l-8 8",
  next: "m6 4 4 4-4 4",
  down: "m4 6 4 4 4-4",
  history: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2ZM8 4.8V8l2.2 1.4",
  calendar:
    "M4 3.5h8A1.5 1.5 0 0 1 13.5 5v7a1.5 1.5 0 0 1-1.5 1.5H4A1.5 1.5 0 0 1 2.5 12V5A1.5 1.5 0 0 1 4 3.5ZM2.5 7h11M5.5 2v3M10.5 2v3",
  link: "m6.3 9.7 3.4-3.4M7 4.5l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1",
  person: "M8 2.5a2.6 2.6 0 1 0 0 5.2 2.6 2.6 0 0 0 0-5.2ZM3 13.5c.6-4.4 9.4-4.4 10 0",
  plug: "M6 2v3M10 2v3M4 5h8v2.5a4 4 0 0 1-8 0ZM8 11.5V14",
  back: "M13 8H3.5M7.5 4l-4 4 4 4",
  filter: "M2.5 4.5h11M4.5 8h7M6.5 11.5h3",
  eye: "M1.5 8C4 3 12 3 14.5 8 12 13 4 13 1.5 8ZM8 6.2a1.8 1.8 0 1 0 0 3.6 1.8 1.8 0 0 0 0-3.6Z",
  terminal: "m3 4.5 3.5 3.5L3 11.5M8.5 11.5H13",
  file: "M4 2h5l3.5 3.5V14H4ZM9 2v3.5h3.5",
};

export type GlyphName = keyof typeof PATHS;

export function Glyph({ name }: { name: GlyphName }) {
  return (
    <svg className={`ssrc-glyph ssrc-glyph-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
