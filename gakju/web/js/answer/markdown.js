// Reads the Markdown that tools/answer/render/markdown.py writes, and no other: there are no links, images or HTML in it.
//
// Blocks:  { type: "heading", level, spans }  { type: "paragraph", spans }  { type: "quote", blocks }
//          { type: "list", items: spans[] }   { type: "table", rows: spans[][] }
// Spans:   { type: "text" | "predicate" | "confidence", text }  { type: "strong" | "em", spans }
//          { type: "footnote", n }  { type: "label", kind, text }

const TABLE_RULE = /^\|[\s|:-]*---[\s|:-]*$/;
const ESCAPED = /\\([!-/:-@[-`{-~])/g;
const SPAN = new RegExp(
  [
    ESCAPED, // matched only to be passed over
    /\*\*(?<strong>(?:\\.|[^\\*])+)\*\*/,
    /\*(?<em>(?:\\.|[^\\*])+)\*/,
    / ?\[(?<footnote>\d+)\]/,
    / ?\[(?<kind>Source|Web|Graph|Chunk): (?<label>(?:\\.|[^\\\]])*)\]/,
    /--\[(?<predicate>(?:\\.|[^\\\]])*)\]-->/,
    /\[Confidence: (?<confidence>[\d.]+)\]/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);

/** The answer's blocks, without the heading that only repeats the question or the status. */
export function parseAnswer(markdown) {
  return parseBlocks(markdown).filter((block, index) => index > 0 || block.level !== 2);
}

export const isTableRule = (line) => TABLE_RULE.test(line);

function parseBlocks(markdown) {
  return markdown
    .split(/\n{2,}/)
    .filter((block) => block.trim())
    .map(parseBlock);
}

function parseBlock(block) {
  const lines = block.trim().split("\n");
  const heading = /^(#{2,3}) (.*)$/.exec(block);
  if (heading) return { type: "heading", level: heading[1].length, spans: parseSpans(heading[2]) };
  const all = (start) => lines.every((line) => line.startsWith(start));
  if (all(">")) return { type: "quote", blocks: parseBlocks(lines.map((line) => line.slice(2)).join("\n")) };
  if (all("- ")) return { type: "list", items: lines.map((line) => parseSpans(line.slice(2))) };
  if (all("|")) return { type: "table", rows: lines.filter((line) => !isTableRule(line)).map(parseRow) };
  return { type: "paragraph", spans: parseSpans(lines.join(" ")) };
}

// A bar that belongs to the text is escaped, so it never follows a space.
const parseRow = (row) =>
  row
    .slice(1, -2)
    .split(" |")
    .map((cell) => parseSpans(cell.trim()));

const unescaped = (text) => text.replace(ESCAPED, "$1");

function parseSpans(text) {
  const spans = [];
  let start = 0;
  const textUpTo = (end) => end > start && spans.push({ type: "text", text: unescaped(text.slice(start, end)) });
  for (const found of text.matchAll(SPAN)) {
    const span = spanOf(found.groups);
    if (!span) continue;
    textUpTo(found.index);
    spans.push(span);
    start = found.index + found[0].length;
  }
  textUpTo(text.length);
  return spans;
}

function spanOf({ strong, em, footnote, kind, label, predicate, confidence }) {
  if (strong || em) return { type: strong ? "strong" : "em", spans: parseSpans(strong ?? em) };
  if (footnote) return { type: "footnote", n: Number(footnote) };
  if (kind) return { type: "label", kind, text: unescaped(label) };
  if (predicate) return { type: "predicate", text: unescaped(predicate) };
  return confidence ? { type: "confidence", text: confidence } : null;
}

/** The blocks without their `[Source: ...]` labels, for an answer whose footnotes say the same. */
export function withoutLabels(blocks) {
  const strip = (spans) => spans.filter((span) => span.type !== "label");
  return blocks
    .map((block) => {
      if (block.type === "quote") return { ...block, blocks: withoutLabels(block.blocks) };
      if (block.type === "table") return { ...block, rows: block.rows.map((row) => row.map(strip)) };
      if (block.type !== "paragraph") return block;
      const spans = strip(block.spans);
      return { ...block, spans, wasLabelled: spans.length < block.spans.length };
    })
    .filter((block) => block.spans?.length !== 0);
}
