// Tables. Cells hold only inline content and bars are backgrounds, so that a copy has a line a row.
//
// A column has a `head`, a `kind` (its class) and any of these functions of a row:
//   text: its words;  parts: its words as [before, marked, after];  to: where it leads;
//   bar: [value, interval], as shares of the width;  shade: a background colour;  tip: a tooltip.

function drawTable({ columns, isChosen }, rows) {
  const heads = columns.map(({ head = "", kind }) => element("th", { className: kind, scope: "col" }, head));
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
  if (column.tip) cell.title = column.tip(row);
  const [before, marked, after] = partsOf(column, row);
  const content = element("bdi", {}, before, marked && element("mark", {}, marked), after);
  return filled(cell, [column.to ? link(column.to(row), content) : content]);
}

const partsOf = (column, row) => column.parts?.(row) ?? [oneLine(column.text(row)), "", ""];

// Up to so many characters either side of a range, in whole words of its own document.
function contextOf(range, before, after) {
  const doc = docAt(range.start);
  const [from, to] = [Math.max(doc.start, range.start - before), Math.min(doc.end, range.end + after)];
  const [left, right] = [textOf({ start: from, end: range.start }), textOf({ start: range.end, end: to })];
  return [
    from > doc.start ? left.replace(/^\S*\s/, "…") : left.trimStart(),
    textOf(range),
    to < doc.end ? right.replace(/\s\S*$/, "…") : right.trimEnd(),
  ];
}

// Columns and CSV fields that several panels share.

const figure = (head, value) => ({ head, kind: "figure", text: (row) => number(value(row)) });

function barColumn(rows, value, range = () => null) {
  const most = highest(rows, (row) => range(row)?.[1] ?? value(row)) || 1;
  return { kind: "bar", bar: (row) => [value(row) / most, range(row)?.map((end) => end / most)] };
}

const writtenRange = ({ range }) => (range ? range.map(writtenRate).join("–") : "too few");

function rateColumns(rows) {
  return [
    barColumn(rows, (row) => row.rate, (row) => row.range),
    { head: "Rate", kind: "figure", text: (row) => writtenRate(row.rate) },
    rows.some((row) => row.range) && { head: "95% interval", kind: "figure muted", text: writtenRange },
  ];
}

const rateFields = ({ count, words, rate, range, documents, using }) => ({
  count,
  words,
  rate_per_10000: rate,
  low: range?.[0],
  high: range?.[1],
  documents,
  documents_using: using,
});

// It is not named after the user's column, which may have the name of one of ours.
const groupField = (name) => (groupColumn ? { group: name } : {});
const documentFields = (doc) => ({ source: doc.name, title: doc.title, ...groupField(doc.group), date: writtenDate(doc) });
const writtenDate = ({ date }) => (date ?? []).filter(Boolean).map((part) => `${part}`.padStart(2, "0")).join("-");

function contextFields(range) {
  const [left, marked, right] = contextOf(range, 80, 80);
  return { left: left.trim(), text: marked, right: right.trim() };
}
