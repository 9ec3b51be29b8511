// A table or chart as a picture on white, under its title and over the settings in force.

const IMAGE = { margin: 20, row: 22, gap: 16, size: 13, bar: 200, chart: 760 };
const [INK, MUTED, BAR, MARKED] = ["#1f2430", "#5f6673", "#8db4de", "#9a5200"];

function drawImage(title, sheet, settings) {
  const body = sheet.chart?.(IMAGE.chart) ?? tableAsShapes(sheet);
  const [bodyWidth, bodyHeight] = ["width", "height"].map((side) => Number(body.getAttribute(side)));
  const inner = Math.max(bodyWidth, 480);
  let y = IMAGE.margin;
  const paragraph = (string, size, fill, weight = "normal") =>
    wrap(oneLine(string), inner, size, weight).map((line) =>
      shape("text", { x: IMAGE.margin, y: (y += 1.4 * size), fill, "font-size": size, "font-weight": weight }, line),
    );
  const head = [paragraph(title, 16, INK, "bold"), paragraph(sheet.note ?? "", 12, MUTED)];
  const placed = shape("g", { transform: `translate(${IMAGE.margin} ${y + 10})` }, body);
  y += bodyHeight + 18;
  const foot = paragraph(`${settings} · made by spacy-metaphor`, 11, MUTED);
  const [width, height] = [inner + 2 * IMAGE.margin, y + IMAGE.margin].map(Math.ceil);
  return shape(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, color: INK, "font-family": FONT },
    shape("rect", { width, height, fill: "#fff" }),
    head,
    placed,
    foot,
  );
}

function wrap(string, width, size, weight) {
  const lines = [];
  for (const word of string.split(" ").filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && widthOf(longer, size, weight) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function tableAsShapes({ columns, rows }) {
  const { row: step, gap, size } = IMAGE;
  const shapes = [];
  let x = 0;
  for (const column of columns.filter(({ isForScreen }) => !isForScreen)) {
    const cells = column.bar ? [] : rows.map((row) => withAside(column, row));
    const widest = highest(cells, ([before, marked, after]) => widthOf(plainText([before, after]), size) + widthOf(plainText([marked]), size, "bold"));
    const width = column.bar ? IMAGE.bar : Math.max(widest, widthOf(column.head ?? "", size));
    const toRight = /figure|left|heat/.test(column.kind);
    const write = (line, fill, ...content) =>
      shape("text", { x: toRight ? x + width : x, y: step * (line + 0.7), fill, "text-anchor": toRight ? "end" : "start" }, content);
    shapes.push(write(0, MUTED, isolated(oneLine(column.head ?? ""))));
    rows.forEach((row, i) => {
      const y = step * (i + 1);
      if (column.bar) return shapes.push(barAsShapes(column.bar(row), x, y + step / 2));
      if (column.shade) {
        shapes.push(shape("rect", { x: x - gap / 2, y, width: width + gap, height: step, fill: column.shade(row) }));
      }
      const [before, marked, after] = cells[i].map((part) =>
        part.map(({ words, isTarget }) => shape("tspan", isTarget ? { "text-decoration": "underline" } : {}, isolated(words))),
      );
      shapes.push(write(i + 1, INK, before, shape("tspan", { fill: MARKED, "font-weight": "bold" }, marked), after));
    });
    x += width + gap;
  }
  const rule = shape("path", { d: `M0 ${step - 0.5}H${x - gap}`, stroke: "#ccc" });
  return shape("svg", { width: x, height: step * (rows.length + 1), "font-size": size }, shapes, rule);
}

function barAsShapes([value, range], x, middle) {
  const [low, high] = range?.map((share) => x + share * IMAGE.bar) ?? [];
  return [
    shape("rect", { x, y: middle - 6, width: value * IMAGE.bar, height: 12, rx: 2, fill: BAR }),
    range && shape("path", { d: `M${low} ${middle - 4}v8m0 -4H${high}m0 -4v8`, stroke: INK, fill: "none" }),
  ];
}
