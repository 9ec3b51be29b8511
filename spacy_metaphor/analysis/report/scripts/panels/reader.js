// The texts, a page at a time. They scroll in a pane of their own, so that the controls stay put.

const PAGE_CHARACTERS = 8000;
const HEADING_CHARACTERS = 300; // So that a page of short posts doesn't grow too tall.
const FEWEST_CHARTED = 6;
const MOST_COLUMNS = 100;

const reader = { pages: [], page: [], pager: makePager((page) => turnTo(reader.pages[page - 1][0])) };
const openSection = () => (state.word >= 0 ? sectionAt(words.start[state.word]) : sections[state.section]);

function turnTo(section) {
  go({ section: section.index, word: -1 });
}

// With a domain or topic, only the documents that have it, and the one that was asked for.
function paginate(open) {
  const counts = view.countsByDoc();
  const pages = [];
  let room = 0;
  for (const section of sections) {
    const { index } = section.doc;
    if (section.doc !== open?.doc && !(view.hasDoc[index] && (counts[index] || !view.isNarrowed))) continue;
    const size = section.end - section.start + HEADING_CHARACTERS;
    if (size > room) {
      pages.push([]);
      room = PAGE_CHARACTERS;
    }
    room -= size;
    pages.at(-1).push(section);
  }
  return pages;
}

function showReader() {
  const open = openSection();
  const pages = (reader.pages = paginate(open));
  const at = Math.max(0, pages.findIndex((page) => page.includes(open)));
  const [pane, before] = [byId("text"), reader.page[0]];
  reader.page = pages[at] ?? [];
  reader.pager.show(at + 1, Math.max(1, pages.length));
  byId("reader-tools").dataset.page = `page ${at + 1} of ${Math.max(1, pages.length)}`;
  const articles = [...groupBy(reader.page, (section) => section.doc)].map(([doc, parts]) => drawDocument(doc, parts));
  redraw(pane, articles.length ? articles : element("p", { className: "empty" }, "No text has any, with these settings."));
  if (before && reader.page[0] !== before) pane.scrollTop = 0;
  const place = `${state.word} ${state.section}`;
  showDetail();
  if (place !== reader.place) scrollToPlace();
  reader.place = place;
}

// Scrolls the pane alone, and only as far as the part of it that is in the window needs.
function scrollToPlace() {
  const pane = byId("text");
  const section = byId(`section-${state.section}`);
  const target = byId("selected") ?? (section?.previousSibling ? section : section?.closest("article"));
  if (!target) return;
  const [frame, box] = [pane.getBoundingClientRect(), target.getBoundingClientRect()];
  const bottom = frame.top < innerHeight ? Math.min(frame.bottom, innerHeight) : frame.bottom;
  if (target.id !== "selected") pane.scrollTop += box.top - frame.top;
  else if (box.top < frame.top || box.bottom > bottom) pane.scrollTop += box.top - frame.top - (bottom - frame.top) / 4;
}

function drawDocument(doc, parts) {
  const facts = [
    doc.title,
    doc.group,
    writtenDate(doc),
    `${counted(view.countsByDoc()[doc.index], "metaphor")} in ${counted(doc.words, "word")}`,
    parts[0].start > doc.start && "continued",
    doc.duplicateOf && `duplicate of ${doc.duplicateOf}`,
  ];
  return element(
    "article",
    {},
    element("h3", {}, doc.name, " ", element("small", {}, facts.filter(Boolean).join(" · "))),
    doc.sections.length >= FEWEST_CHARTED && drawAlong(doc, parts),
    element("p", { className: "prose" }, parts.map(drawSection)),
  );
}

// Cuts the section wherever a word or an expression starts or ends, and styles each piece.
function drawSection(section) {
  const { start, end } = section;
  const marked = marksIn(section).filter((mark) => view.shown[mark]).map((mark) => ({ ...markRange(mark), word: marks.word[mark], mark }));
  if (state.word >= 0 && !marked.some(({ word }) => word === state.word)) marked.push({ ...wordRange(state.word), word: state.word });
  const layers = Object.entries({ phrase: view.phrases, idiom: view.idioms, mwe: view.isNarrowed ? [] : mwes });
  const runs = layers.flatMap(([layer, expressions]) =>
    overlapping(expressions, section).flatMap((each) => each.runs.map(([start, end]) => ({ start, end, layer, each }))),
  );
  const holds = (at) => (range) => range.start <= at && at < range.end;
  const edges = (ranges) => ranges.flatMap((range) => [range.start, range.end]);
  const inner = [...edges(marked), ...edges(runs).filter((at) => !marked.some(holds(at)))];
  const cuts = [...new Set([start, ...inner.filter((at) => start < at && at < end), end])].sort((a, b) => a - b);
  const pieces = cuts.slice(0, -1).map((at, i) => {
    const [written, word, within] = [text.slice(at, cuts[i + 1]), marked.find(holds(at)), runs.filter(holds(at))];
    const piece = word ? drawWord(word, written) : written;
    if (!within.length) return piece;
    const title = within.map(({ each }) => `${capitalised(plainName(each.kind))}: ${wordingOf(each)}`).join("\n");
    const onclick = word ? null : () => chooseWord(wordAt(at + written.search(/\S|$/)));
    return element("span", { className: within.map(({ layer }) => layer).join(" "), title, onclick }, piece);
  });
  return element("span", { id: `section-${section.index}` }, pieces);
}

const wordingOf = (each) => each.form ?? each.runs.map(([start, end]) => textOf({ start, end })).join(" … ");

function drawWord({ word, mark }, written) {
  const node = element(mark === undefined ? "span" : "mark", { onclick: () => chooseWord(word) }, written);
  if (mark !== undefined) Object.assign(node, { className: isFresh(mark) ? "fresh" : "", style: `--score:${marks.score[mark]}` });
  return word === state.word ? Object.assign(node, { id: "selected", tabIndex: -1 }) : node;
}

function chooseWord(word) {
  if (!getSelection().isCollapsed) return; // She is selecting text to copy.
  go(readWord(word));
  reveal({ word });
}

// A long document's rate from its start to its end. It is drawn in that document's own article.
function drawAlong(doc, onPage) {
  const size = Math.ceil(doc.sections.length / MOST_COLUMNS);
  const rows = [...groupBy(doc.sections, ({ index }) => Math.floor((index - doc.sections[0].index) / size)).values()].map((parts, i) => {
    const [from, to] = [parts[0].start, parts.at(-1).end].map((at) => countBelow(view.metaphors, at, (mark) => marks.start[mark]));
    const length = sum(parts, (section) => section.words);
    return { part: i + 1, parts, count: to - from, words: length, rate: rateOf(to - from, length) };
  });
  const most = highest(rows, ({ rate }) => rate);
  const title = `${whatCounts()} along ${doc.name}`;
  const caption = `From start to end, up to ${writtenRate(most)} per 10,000 words`;
  const chart = (width, height = 120) => {
    const step = width / rows.length;
    const column = ({ parts, rate }, i) => {
      const tall = 1 + (most ? ((height - 1) * rate) / most : 0);
      const isHere = parts.some((section) => onPage.includes(section));
      const box = { x: i * step, y: height - tall, width: 0.9 * step, height: tall, fill: BAR, class: isHere ? "here" : "" };
      const bar = shape("rect", box, shape("title", {}, `${writtenRate(rate)} per 10,000 words`));
      return Object.assign(bar, { onclick: () => turnTo(parts[0]) });
    };
    const frame = { width, height, viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none" };
    return shape("svg", { ...frame, role: "img", "aria-label": oneLine(title) }, rows.map(column));
  };
  const fields = ({ part, count, words, rate }) => ({ source: doc.name, part, count, words, rate_per_10000: rate });
  const menu = downloadMenu(() => ({ name: "along", title, sheet: { note: caption, rows, chart, fields } }));
  return element("figure", { className: "along" }, chart(IMAGE.chart, 48), element("div", { className: "tools" }, note(caption), menu));
}

// A run of steps is one step in the history.
function stepToMetaphor(step) {
  const from = state.word >= 0 ? words.start[state.word] + (step > 0) : ((openSection() ?? reader.page[0])?.start ?? 0);
  const mark = view.metaphors[countBelow(view.metaphors, from, (each) => marks.start[each]) - (step < 0)];
  if (mark !== undefined) go(readWord(marks.word[mark]), "stepping");
}
