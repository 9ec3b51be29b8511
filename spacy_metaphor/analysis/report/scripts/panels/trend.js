// Rates over time, where the documents have dates.

const SERIES_COLOURS = ["#2f77bd", "#d9711a", "#2a9a6b", "#b5508f", "#8a7a1c", "#7d8594"];
const TREND_DOMAINS = 4;
const MOST_PERIODS = 400;
const MOST_PERIODS_AT_FIRST = 30;
const LEAST_FITTING = 0.75;
const dated = docs.filter((doc) => doc.date);

// A bin numbers its periods, and names each. `needs` is the part of a date that it can't do without.
const DAY = 86400000;
const isoDate = (time, length) => new Date(time).toISOString().slice(0, length);
const BINS = [
  { name: "day", needs: 2, of: ([y, m, d]) => Date.UTC(y, m - 1, d) / DAY, label: (n) => isoDate(n * DAY, 10) },
  { name: "month", needs: 1, of: ([y, m]) => 12 * y + m - 1, label: (n) => isoDate(Date.UTC(Math.floor(n / 12), n % 12), 7) },
  ...[1, 5, 10, 20, 25, 50].map((years) => ({
    name: years > 1 ? `${years} years` : "year",
    needs: 0,
    of: ([year]) => Math.floor(year / years),
    label: (n) => (years > 1 ? `${n * years}–${(n + 1) * years - 1}` : `${n}`),
    tick: (n) => `${n * years}`,
  })),
]
  .map((bin) => {
    const fitting = dated.filter(({ date }) => date[bin.needs]);
    const periods = [...new Set(fitting.map(({ date }) => bin.of(date)))].sort((a, b) => a - b);
    return { ...bin, fitting: fitting.length, used: periods.length, span: periods.at(-1) - periods[0] + 1 };
  })
  .filter(({ used, span }) => used > 1 && span <= MOST_PERIODS);

// The finest bin that few dates are too vague for, whose periods are few enough to read, and can
// have intervals if any can.
function firstBin() {
  const readable = BINS.filter(({ span, fitting }) => span <= MOST_PERIODS_AT_FIRST && fitting >= LEAST_FITTING * dated.length);
  const full = readable.find(({ used, fitting }) => used > 3 && fitting / used > FEWEST_DOCUMENTS);
  return full ?? readable[0] ?? BINS.at(-1);
}

function trendSeries(split) {
  const whole = { name: whatCounts(), members: view.docs(), hits: view.hits() };
  if (split === "groups") {
    const hits = byGroup(whole.hits);
    return largestGroups(state.group ? 1 : SERIES_COLOURS.length).map(({ name, docs }) => ({ name, members: docs, hits: hits.get(name) ?? [] }));
  }
  if (split === "total" || state.domain) return [whole];
  return view.rankDomains().slice(0, TREND_DOMAINS).map(({ name, hits }) => ({ ...whole, name, hits }));
}

const trendPanel = new Panel({
  name: "trend",
  title: "Over time",
  choices: {
    lines: { domains: "Top domains", ...(groups.length > 1 && { groups: `By ${groupColumn}` }), total: "Total" },
    period: new Map(BINS.map(({ name }) => [name, `By ${name}`])),
  },
  build(split, period) {
    if (!BINS.length) return null;
    const bin = BINS.find(({ name }) => name === period);
    const periodOf = docs.map(({ date, words }) => (words && date?.[bin.needs] ? bin.of(date) : null));
    const pools = new Map();
    const poolsOf = (members) => {
      const periods = [...groupBy(members, (doc) => periodOf[doc.index])].filter(([at]) => at !== null);
      return periods.sort(([a], [b]) => a - b).map(([at, some]) => [at, new Pool(some)]);
    };
    const series = trendSeries(split).map(({ name, members, hits }) => {
      const periods = groupBy(hits, (hit) => periodOf[hit.doc.index]);
      const point = ([at, pool]) => ({ name, at, ...pool.tally(periods.get(at) ?? []) });
      return { name, points: remembered(pools, members, () => poolsOf(members)).map(point) };
    });
    const undated = sum(view.docs(), (doc) => !doc.date?.[bin.needs]);
    return {
      title: `${whatCounts()} over time`,
      note: [
        `Per 10,000 words, by ${bin.name}, with 95% intervals. A hollow point has too few documents for one.`,
        study.documents.dated_by === "file name" && "Dates are from the files’ names.",
        undated && `Left out for want of a ${bin.needs ? bin.name : "date"}: ${counted(undated, "document")}.`,
        study.documents.doubts,
        checkedNote(view.hits()),
      ].flat(),
      rows: series.flatMap(({ points }) => points),
      chart: (width) => drawTrend(series, bin, width),
      fields: (point) => ({ period: bin.label(point.at), series: point.name, ...rateFields(point) }),
    };
  },
});
DEFAULTS["trend-period"] = firstBin()?.name ?? "";

// Round values from 0 to `most` or just past it.
function roundTicks(most) {
  const power = 10 ** Math.floor(Math.log10(most / 5));
  const step = power * [1, 2, 5, 10].find((factor) => most / (factor * power) <= 6);
  return between(0, Math.ceil(most / step) + 1).map((i) => Number((i * step).toPrecision(3)));
}

const label = (x, y, anchor, words, opacity = 0.7) =>
  shape("text", { x, y, "text-anchor": anchor, fill: "currentColor", opacity }, words);

function drawLegend(series, width) {
  let [x, y] = [0, 14];
  const keys = series.map(({ name }, i) => {
    const lines = wrap(oneLine(name), width - 32, 12);
    const room = highest(lines, (line) => widthOf(line, 12)) + 32;
    if (x && x + room > width) [x, y] = [0, y + 18];
    const swatch = shape("rect", { x, y: y - 6, width: 14, height: 4, rx: 2, fill: SERIES_COLOURS[i] });
    const labels = lines.map((line, n) => label(x + 18, (y += n && 14), "start", isolated(line), 1));
    x += room;
    return [swatch, labels];
  });
  return { keys, bottom: y };
}

function drawTrend(series, bin, width) {
  const points = series.flatMap((each) => each.points);
  const legend = drawLegend(series, width);
  const [left, top, height] = [44, legend.bottom + 16, legend.bottom + 274];
  const bottom = height - 24;
  const periods = points.map(({ at }) => at);
  const [first, last] = [Math.min(...periods), Math.max(...periods)];
  const ticks = roundTicks(highest(points, ({ range, rate }) => range?.[1] ?? rate) || 10);
  const slot = (width - left - 8) / (last - first + 1);
  const x = (at) => left + slot * (at - first + 0.5);
  const y = (rate) => bottom - ((bottom - top) * rate) / ticks.at(-1);

  const grid = ticks.map((tick) => [
    shape("path", { d: `M${left} ${y(tick)}H${width}`, stroke: "currentColor", opacity: tick ? 0.1 : 0.4 }),
    label(left - 6, y(tick) + 4, "end", tick.toLocaleString("en")),
  ]);
  const tickOf = bin.tick ?? bin.label;
  const room = points.length ? widthOf(tickOf(first), 12) : 0;
  const axis = between(first, last + 1)
    .filter((at) => (at - first) % Math.ceil((room + 16) / slot) === 0 && x(at) + room / 2 <= width)
    .map((at) => label(x(at), height - 6, "middle", tickOf(at)));

  const lines = series.map(({ name, points }, i) => {
    const colour = SERIES_COLOURS[i];
    // Side by side, so that intervals don't hide each other.
    const xOf = ({ at }) => x(at) + (i - (series.length - 1) / 2) * Math.min(3, slot / 10);
    const whiskers = points.filter(({ range }) => range).map((p) => `M${xOf(p)} ${y(p.range[0])}V${y(p.range[1])}`);
    const dot = (p) =>
      shape(
        "circle",
        { cx: xOf(p), cy: y(p.rate), r: slot < 8 ? 1.5 : 3, fill: p.range ? colour : "#fff", "stroke-width": 1.5 },
        shape("title", {}, `${oneLine(name)}, ${bin.label(p.at)}: ${writtenRate(p.rate)} (${writtenRange(p)})`),
      );
    return shape(
      "g",
      { stroke: colour, fill: "none", "stroke-width": 2 },
      shape("path", { d: whiskers.join(""), opacity: 0.3 }),
      shape("polyline", { points: points.map((p) => `${xOf(p)},${y(p.rate)}`).join(" "), "stroke-linejoin": "round" }),
      points.map(dot),
    );
  });
  const frame = { width, height, viewBox: `0 0 ${width} ${height}`, "font-size": 12, "font-family": FONT };
  return shape("svg", { ...frame, role: "img", "aria-label": "Rates over time" }, legend.keys, grid, axis, lines);
}
