// Tables. Cells hold only inline content and bars are backgrounds, so that a copy has a line a row.
//
// A column has a `head`, a `kind` (its class) and any of these functions of a row:
//   text: its words;  parts: its words as `contextOf` gives them;  to: where it leads, if anywhere;
//   aside: a small figure after them;  bar: [value, interval], as shares of the width;
//   shade: a background colour;  tip: a tooltip;  look: a further class, if any.

function drawTable({ columns, isChosen }, rows) {
  const heads = columns.map(({ head = "", kind }) => element("th", { className: kind, scope: "col" }, isolated(head)));
  const lines = rows.map((row) =>
    element("tr", { className: isChosen?.(row) ? "chosen" : "" }, columns.map((column) => drawCell(column, row))),
  );
  return element("table", {}, element("thead", {}, element("tr", {}, heads)), element("tbody", {}, lines));
}

function drawCell(column, row) {
  const cell = element("td", { className: column.kind });
  if (column.bar) {
    const [value, range] = column.bar(row);
    const shares = Object.entries({ value, low: range?.[0] ?? 0, high: range?.[1] ?? 0 });
    cell.style = shares.map(([name, share]) => `--${name}:${share.toFixed(4)}`).join(";");
    cell.classList.toggle("ranged", Boolean(range));
    return cell;
  }
  if (column.shade) cell.style.background = column.shade(row);
  if (column.look?.(row)) cell.classList.add(column.look(row));
  if (column.tip) cell.title = column.tip(row);
  const [before, marked, after] = partsOf(column, row).map((part) =>
    part.map(({ words, isTarget }) => (isTarget ? element("span", { className: "target" }, isolated(words)) : isolated(words))),
  );
  const content = element("span", {}, before, marked.length && element("mark", {}, marked), after);
  const [changes, aside] = [column.to?.(row), column.aside?.(row)];
  return filled(cell, [changes ? link(changes, content) : content, aside && element("small", {}, ` ${aside}`)]);
}

const partsOf = (column, row) => column.parts?.(row) ?? [[{ words: oneLine(column.text(row)) }], [], []];
const plainText = (parts) => parts.flat().map(({ words }) => words).join("");

function withAside(column, row) {
  const [parts, aside] = [partsOf(column, row), column.aside?.(row)];
  return aside ? parts.with(2, [...parts[2], { words: ` (${aside})` }]) : parts;
}

// What lies before a range, in it and after it, each as pieces of which one may be its target.
// That is up to so many characters either side, in whole words. It always reaches the target, and
// for a phrase or idiom stops where the sentence does.
function contextOf(range, before, after) {
  const { doc, target } = range;
  const [first, last] = [Math.min(range.start, (target ?? range).start), Math.max(range.end, (target ?? range).end)];
  const sentence = range.kind ? [sentences[sentenceAt(first) - 1], sentences[sentenceAt(last - 1)]] : [];
  const bounds = { start: Math.max(doc.start, sentence[0] ?? 0), end: Math.min(doc.end, sentence[1] ?? Infinity) };
  let from = Math.max(bounds.start, Math.min(range.start - before, target ? first - 12 : first));
  let to = Math.min(bounds.end, Math.max(range.end + after, target ? last + 12 : last));
  const [isCutBefore, isCutAfter] = [from > bounds.start, to < bounds.end];
  if (isCutBefore) from += text.slice(from, first).search(/\s|$/);
  if (isCutAfter) to = last + Math.max(0, text.slice(last, to).search(/\s\S*$/));
  const edges = [from, range.start, range.end, to];
  const parts = [0, 1, 2].map((i) => {
    const inner = [target?.start, target?.end].filter((at) => edges[i] < at && at < edges[i + 1]);
    const cuts = [edges[i], ...inner, edges[i + 1]];
    const pieces = cuts.slice(1).map((end, j) => ({ start: cuts[j], end }));
    return pieces.map((piece) => ({ words: textOf(piece), isTarget: target && overlaps(piece, target) })).filter(({ words }) => words);
  });
  if (isCutBefore) parts[0].unshift({ words: "…" });
  if (isCutAfter) parts[2].push({ words: "\u00a0…" });
  return parts;
}

// Columns and CSV fields that several panels share.

const figure = (head, value) => ({ head, kind: "figure", text: (row) => number(value(row)) });

function barColumn(rows, value, range = () => null) {
  const most = highest(rows, (row) => range(row)?.[1] ?? value(row)) || 1;
  return { kind: "bar", bar: (row) => [value(row) / most, range(row)?.map((end) => end / most)] };
}

const writtenRange = ({ range }) => (range ? range.map(writtenRate).join("–") : "too few");

// `to` leads from a count to its lines.
const usesColumns = (to) => [
  { ...figure("Uses", (row) => row.count), to: (row) => row.count && to(row) },
  study.corrections && figure("Checked", (row) => row.checked),
];

const rateColumns = (rows) => [
  barColumn(rows, (row) => row.rate, (row) => row.range),
  { head: "Rate", kind: "figure", text: (row) => writtenRate(row.rate) },
  rows.some((row) => row.range) && { head: "95% interval", kind: "figure muted", text: writtenRange },
];

const rateFields = ({ count, checked, words, rate, range, documents, using }) => ({
  count,
  ...(study.corrections && { checked }),
  words,
  rate_per_10000: rate,
  low: range?.[0],
  high: range?.[1],
  documents,
  documents_using: using,
});

const checkedNote = (hits) =>
  study.corrections ? `Checked: ${number(sum(hits, (hit) => +hit.checked))} of ${number(hits.length)}.` : "";

// It is not named after the user's column, which may have the name of one of ours.
const groupField = (name) => (groupColumn ? { group: name } : {});
const documentFields = (doc) => ({ source: doc.name, title: doc.title, ...groupField(doc.group), date: writtenDate(doc) });
const writtenDate = ({ date }) => (date ?? []).filter(Boolean).map((part) => `${part}`.padStart(2, "0")).join("-");
