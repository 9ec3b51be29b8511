// The texts, a page at a time, and the details of one word.

const PAGE_CHARACTERS = 8000;
const HEADING_CHARACTERS = 300; // So that a page of short posts doesn't grow too tall.
const MOST_COLUMNS = 100;

const pages = [];
let room = 0;
for (const section of sections) {
  const size = section.end - section.start + HEADING_CHARACTERS;
  if (size > room) {
    pages.push([]);
    room = PAGE_CHARACTERS;
  }
  room -= size;
  section.page = pages.length - 1;
  pages.at(-1).push(section);
}

let page = 0;
let selected = null;
let place = 0; // The index of the mark from which "next" goes on.

function showPage(to = page) {
  page = to;
  const drawn = [...groupBy(pages[page], (section) => section.doc)].map(([doc, parts]) => {
    const facts = [doc.group, `${counted(doc.metaphors, "metaphor")} in ${counted(doc.words, "word")}`];
    if (parts[0].start) facts.push("continued");
    if (doc.duplicateOf) facts.push(`duplicate of ${doc.duplicateOf}`);
    const heading = element("h3", {}, shortName(doc), " ", element("small", {}, facts.filter(Boolean).join(" · ")));
    return element("article", {}, heading, element("p", {}, parts.map(drawSection)));
  });
  byId("text").replaceChildren(...drawn);
  byId("pages").replaceChildren(pager(page, pages.length, (to) => goToSection(pages[to][0])) ?? "");
  showAlong(pages[page][0].doc);
  showDetail();
}

// Cuts the section wherever a metaphor or an MWE starts or ends, and styles each piece.
function drawSection(section) {
  const { doc, start, end } = section;
  const shown = section.marks.filter(isMetaphor);
  const mwes = doc.mwes.filter(({ runs }) => runs[0][0] < end && runs.at(-1)[1] > start);
  const inMark = (at) => shown.find((mark) => mark.start <= at && at < mark.end);
  const edges = [
    ...shown.flatMap((mark) => [mark.start, mark.end]),
    ...mwes.flatMap(({ runs }) => runs.flat()).filter((at) => !inMark(at)),
  ].filter((at) => start < at && at < end);
  const cuts = [...new Set([start, ...edges, end])].sort((a, b) => a - b);
  const pieces = cuts.slice(0, -1).map((at, i) => {
    const text = doc.text.slice(at, cuts[i + 1]);
    const mark = inMark(at);
    const piece = mark ? drawMark(mark, text) : text;
    const member = mweAt(mwes, at);
    const mwe = member ?? mwes.find(({ runs }) => runs[0][0] <= at && at < runs.at(-1)[1]);
    if (!mwe) return piece;
    return element("span", { className: member ? "mwe" : "gap", title: `${mwe.text} (${mwe.category})` }, piece);
  });
  section.node = element("span", { tabIndex: -1 }, pieces);
  return section.node;
}

const mweAt = (mwes, at) => mwes.find(({ runs }) => runs.some(([from, to]) => from <= at && at < to));

function drawMark(mark, text) {
  const node = Object.assign(shaded(mark, text), { id: `mark-${mark.index}`, tabIndex: -1 });
  node.classList.toggle("selected", mark === selected);
  node.onfocus = () => {
    document.querySelector(".selected")?.classList.remove("selected");
    node.classList.add("selected");
    selected = mark;
    place = mark.index;
    showDetail();
  };
  return node;
}

// A chart of density from the start of a long document to its end.
function showAlong(doc) {
  if (doc.sections.length < 6) return byId("along").replaceChildren();
  const size = Math.ceil(doc.sections.length / MOST_COLUMNS);
  const bins = [...groupBy(doc.sections.keys(), (i) => Math.floor(i / size)).values()];
  const parts = bins.map((bin) => bin.map((i) => doc.sections[i]));
  const most = highest(parts.map((part) => density(pooled(part))));
  const columns = parts.map((part) =>
    element("i", {
      className: part.some((section) => section.page === page) ? "here" : "",
      style: `height:${most ? (100 * density(pooled(part))) / most : 0}%`,
      title: `${density(pooled(part)).toFixed(1)} per 100 words`,
      onclick: () => goToSection(part[0]),
    }),
  );
  const caption = `Density along ${shortName(doc)}, up to ${most.toFixed(1)} per 100 words`;
  byId("along").replaceChildren(element("div", { role: "img", ariaLabel: caption }, columns), note(caption));
}

function goToSection(section) {
  selected = null;
  const later = sections.slice(sections.indexOf(section)).find((other) => other.marks.length);
  place = later ? later.marks[0].index : marks.length;
  showPage(section.page);
}

function readSection(section) {
  goToSection(section);
  section.node.focus({ preventScroll: true });
  section.node.closest("article").scrollIntoView();
}

function readMark(mark) {
  if (mark.section.page !== page) showPage(mark.section.page);
  const node = byId(`mark-${mark.index}`);
  node.focus({ preventScroll: true });
  node.scrollIntoView({ block: "center" });
}

function stepToMetaphor(step) {
  let index = selected || step < 0 ? place + step : place;
  while (marks[index] && !isMetaphor(marks[index])) index += step;
  if (marks[index]) readMark(marks[index]);
}

function showDetail() {
  if (!selected || !isMetaphor(selected)) {
    return byId("detail").replaceChildren(note("Choose a shaded word to see its scores."));
  }
  const { lemma, score, novelty } = selected;
  const mwe = mweAt(selected.section.doc.mwes, selected.start);
  const sense = senses.get(wordOf(selected).toLowerCase());
  const fact = (name, value) => [element("dt", {}, name), element("dd", {}, value)];
  const facts = [
    fact("Score", score.toFixed(2)),
    novelty === null ? [] : fact("Novelty", `${signed(novelty)}${isFresh(selected) ? ", fresh" : ""}`),
    mwe ? fact("Part of", `${mwe.text} (${mwe.category})`) : [],
  ];
  byId("detail").replaceChildren(
    element("h2", {}, wordOf(selected)),
    element("h4", {}, "The model’s evidence"),
    element("dl", {}, facts.flat()),
    ...(sense ? drawSense(sense) : []),
    link(() => openLines(lemma), `All lines for “${study.lemmas[lemma]}”`),
  );
}

function drawSense([lemma, pos, example, definition]) {
  return [
    element("h4", {}, "Basic sense: a dictionary’s suggestion"),
    element("p", {}, `${lemma} (${pos.toLowerCase()}): ${definition}`, example ? element("q", {}, example) : null),
    note("From WordNet. The model did not use it."),
  ];
}
