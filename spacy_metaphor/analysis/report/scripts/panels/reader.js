// The texts, a page at a time. They scroll in a pane of their own, so that the controls stay put.

const PAGE_CHARACTERS = 8000;
const HEADING_CHARACTERS = 300; // So that a page of short posts doesn't grow too tall.
const FEWEST_CHARTED = 6;
const MOST_COLUMNS = 100;

const reader = { pages: [], page: [], pager: makePager((page) => turnTo(reader.pages[page - 1][0])) };

function turnTo(section) {
  go({ at: section.start, word: -1 });
}

// With a domain or topic, only the documents that have it, and the one that is open.
function paginate(some, openDoc) {
  const counts = view.countsByDoc();
  const pages = [];
  let room = 0;
  for (const section of some) {
    const { doc } = section;
    if (doc !== openDoc && !(isChosenDoc(doc) && (counts[doc.index] || !view.isNarrowed))) continue;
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
  const [open, before] = [sectionAt(openOffset()), reader.page];
  const filters = JSON.stringify(FILTERS.map((key) => state[key]));
  // The open page stays as it is, though a setting takes the last hit from one of its documents.
  const stays = before.includes(open) && filters === reader.filters;
  const [earlier, later] = [sections.slice(0, sections.indexOf(before[0])), sections.slice(sections.indexOf(before.at(-1)) + 1)];
  const pages = stays ? [...paginate(earlier, open.doc), before, ...paginate(later, open.doc)] : paginate(sections, open?.doc);
  const at = Math.max(0, pages.findIndex((page) => page.includes(open)));
  Object.assign(reader, { pages, filters, page: pages[at] ?? [] });
  reader.pager.show(at + 1, Math.max(1, pages.length));
  byId("reader-tools").dataset.page = `page ${at + 1} of ${Math.max(1, pages.length)}`;
  const articles = [...groupBy(reader.page, (section) => section.doc)].map(([doc, parts]) => drawDocument(doc, parts));
  redraw(pane, articles.length ? articles : element("p", { className: "empty" }, "No text has any, with these settings."));
  if (before.length && reader.page[0] !== before[0]) pane.scrollTop = 0;
  showDetail();
  if (open) scrollToPlace();
}

function drawDocument(doc, parts) {
  const facts = [
    doc.title,
    doc.group,
    writtenDate(doc),
    `${counted(view.countsByDoc()[doc.index], unitName())} in ${counted(doc.words, "word")}`,
    parts[0].start > doc.start && "continued",
    doc.duplicateOf && `duplicate of ${doc.duplicateOf}`,
  ];
  const choice = Object.assign(link(toggled("doc", doc.index), isolated(doc.name)), { title: "Filter the report by this document" });
  return element(
    "article",
    {},
    element("h3", {}, docs.length > 1 ? choice : isolated(doc.name), " ", element("small", {}, facts.filter(Boolean).map(isolated).join(" · "))),
    doc.sections.length >= FEWEST_CHARTED && drawAlong(doc, parts),
    element("p", { className: "prose" }, parts.map(drawSection)),
  );
}

// Where phrases are counted, a word goes by its phrase's domains.
const isShaded = (mark) => view.isKept(mark) && view.isChosen(state.unit === "phrases" ? (mark.phrase ?? {}) : mark);

// Cuts the section wherever a word or an expression starts or ends, and styles each piece.
function drawSection(section) {
  const { start, end } = section;
  const marked = within(marks, section).filter(isShaded);
  const chosen = state.word >= 0 && { ...wordRange(state.word), word: state.word };
  if (chosen && !marked.some(({ word }) => word === state.word)) marked.push(chosen);
  const layers = Object.entries({ phrase: view.select("phrases"), idiom: view.select("idioms"), mwe: view.isNarrowed ? [] : mwes });
  const runs = layers.flatMap(([layer, expressions]) =>
    overlapping(expressions, section).flatMap((each) => (each.runs ?? [each]).map(({ start, end }) => ({ start, end, layer, each }))),
  );
  const target = chosen && within(phrases, chosen)[0]?.target;
  if (target) runs.push({ ...target, layer: "target", each: { kind: "target", form: textOf(target) } });
  const holds = (at) => (range) => range.start <= at && at < range.end;
  const edges = (ranges) => ranges.flatMap((range) => [range.start, range.end]);
  const inner = [...edges(marked), ...edges(runs).filter((at) => !marked.some(holds(at)))];
  const cuts = [...new Set([start, ...inner.filter((at) => start < at && at < end), end])].sort((a, b) => a - b);
  const pieces = cuts.slice(0, -1).map((at, i) => {
    const [written, word, layered] = [text.slice(at, cuts[i + 1]), marked.find(holds(at)), runs.filter(holds(at))];
    const piece = word ? drawWord(word, written) : written;
    if (!layered.length) return piece;
    const title = layered.map(({ each }) => `${capitalised(plainName(each.kind))}: ${wordingOf(each)}`).join("\n");
    const onclick = word ? null : () => chooseWord(wordAt(at));
    return element("span", { className: layered.map(({ layer }) => layer).join(" "), title, onclick }, piece);
  });
  return element("span", { id: `section-${start}` }, pieces);
}

const wordingOf = (each) => each.form ?? each.runs.map(textOf).join(" … ");

function drawWord(mark, written) {
  const node = element(mark.doc ? "mark" : "span", { onclick: () => chooseWord(mark.word) }, written);
  if (mark.doc) Object.assign(node, { className: isFresh(mark) ? "fresh" : "", style: `--score:${mark.checked ? 1 : mark.score}` });
  return mark.word === state.word ? Object.assign(node, { id: "selected", tabIndex: -1 }) : node;
}

function chooseWord(word) {
  if (!getSelection().isCollapsed) return; // She is selecting text to copy.
  go(readWord(word));
  reveal({ word });
}

// A long document's rate from its start to its end. It is drawn in that document's own article.
function drawAlong(doc, onPage) {
  const size = Math.ceil(doc.sections.length / MOST_COLUMNS);
  const rows = [...groupBy(doc.sections, (_, i) => Math.floor(i / size)).values()].map((parts, i) => {
    const inParts = (values, valueOf) => countBelow(values, parts.at(-1).end, valueOf) - countBelow(values, parts[0].start, valueOf);
    const [count, length] = [inParts(view.hits(), startOf), inParts(words.start)];
    return { part: i + 1, parts, count, words: length, rate: rateOf(count, length) };
  });
  const most = highest(rows, ({ rate }) => rate);
  const title = `${whatCounts()} along ${isolated(doc.name)}`;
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
  const from = state.word >= 0 ? words.start[state.word] + (step > 0) : placeInView();
  const hit = view.hits()[countBelow(view.hits(), from, ({ word }) => words.start[word]) - (step < 0)];
  if (hit) go(readWord(hit.word), "stepping");
}
