// Densities, frequent and fresh metaphors, and their lines.

const ROWS = 8;
const highest = (values) => values.reduce((a, b) => Math.max(a, b), 0);
let shownLemma = null;

function showSummary() {
  const all = pooled(docs);
  byId("totals").replaceChildren(
    element("strong", {}, counted(all.metaphors, "metaphor")),
    ` in ${counted(all.words, "word")}, ${counted(docs.length, "document")}: `,
    element("strong", {}, density(all).toFixed(1)),
    " per 100 words",
  );
  const metaphors = marks.filter(isMetaphor);
  if (study.group_by) showGroups();
  showDocuments();
  showLemmas(metaphors);
  showFreshest(metaphors);
  showLines();
}

function showGroups() {
  const groups = [...groupBy(docs, (doc) => doc.group)]
    .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
    .map(([name, group]) => ({ name, group, value: density(pooled(group)), range: interval(group) }));
  const most = highest(groups.map(({ value, range }) => range?.[1] ?? value));
  const columns = [["Group", "name"], ["Docs", "figure"], ["", "chart"], ["Density", "figure"], ["95% interval", "figure"]];
  const row = ({ name, group, value, range }) => [
    Object.assign(link(() => findDocuments(name), name), { title: name }),
    number(group.length),
    bar(value, most, range),
    value.toFixed(1),
    range ? range.map((end) => end.toFixed(1)).join(" to ") : "too few",
  ];
  showPaged(byId("groups"), groups, 2 * ROWS, (page) => table(columns, page.map(row)));
}

function findDocuments(group) {
  byId("find").value = group;
  byId("by-document").open = true;
  showDocuments();
}

function showDocuments() {
  const wanted = byId("find").value.toLowerCase();
  const inGroup = docs.filter((doc) => doc.group?.toLowerCase() === wanted);
  const found = inGroup.length ? inGroup : docs.filter((doc) => doc.source.toLowerCase().includes(wanted));
  if (byId("order").value === "dense") found.sort((a, b) => density(b) - density(a));
  const most = highest(found.map(density));
  const columns = [["Document", "name"], ["Words", "figure"], ["", "chart"], ["Density", "figure"]];
  const row = (doc) => [
    Object.assign(link(() => readSection(doc.sections[0]), shortName(doc)), { title: doc.source }),
    number(doc.words),
    bar(density(doc), most),
    doc.words ? density(doc).toFixed(1) : "",
  ];
  showPaged(byId("documents"), found, ROWS, (page) => table(columns, page.map(row)));
}

// The folders that all documents share tell nothing about one of them.
const sharedFolders = docs.reduce((shared, doc) => {
  while (!doc.source.startsWith(shared)) shared = shared.replace(/[^/]*\/$/, "");
  return shared;
}, docs[0].source.replace(/[^/]*$/, ""));
const shortName = (doc) => doc.source.slice(sharedFolders.length);

function showLemmas(metaphors) {
  const uses = groupBy(metaphors.filter((mark) => mark.content), (mark) => mark.lemma);
  const ranked = [...uses].sort((a, b) => b[1].length - a[1].length);
  const columns = [["Content word", "name"], ["", "chart"], ["Uses", "figure"]];
  const row = ([lemma, { length }]) => [
    link(() => openLines(lemma), study.lemmas[lemma]),
    bar(length, ranked[0][1].length),
    number(length),
  ];
  showPaged(byId("lemmas"), ranked, ROWS, (page) => table(columns, page.map(row)));
}

function showFreshest(metaphors) {
  // A surer metaphor ranks higher whatever the sign of its novelty.
  const rank = (mark) => (mark.novelty > 0 ? mark.novelty * mark.score : mark.novelty / mark.score);
  const ranked = metaphors.filter((mark) => mark.content && mark.novelty !== null);
  ranked.sort((a, b) => rank(b) - rank(a));
  const columns = [["In context", "name"], ["Novelty", "figure"]];
  const row = (mark) => [link(() => readMark(mark), inContext(mark, 20, 60)), signed(mark.novelty)];
  showPaged(byId("freshest"), ranked, ROWS, (page) => table(columns, page.map(row)));
}

function inContext(mark, before, after) {
  const text = mark.section.doc.text;
  const left = text.slice(Math.max(0, mark.start - before), mark.start);
  return [
    element("span", {}, mark.start > before ? left.replace(/^\S*\s/, "…") : left),
    shaded(mark, wordOf(mark)),
    element("span", {}, text.slice(mark.end, mark.end + after)),
  ];
}

function shaded(mark, text) {
  return element("mark", { className: isFresh(mark) ? "fresh" : "", style: `--score:${mark.score}` }, text);
}

function openLines(lemma) {
  shownLemma = lemma;
  showLines();
  byId("lines").focus();
}

function showLines() {
  byId("lines").hidden = shownLemma === null;
  if (shownLemma === null) return;
  const uses = marks.filter((mark) => mark.lemma === shownLemma && isMetaphor(mark));
  byId("lines-title").textContent = `“${study.lemmas[shownLemma]}”: ${counted(uses.length, "line")}`;
  const columns = [["Document", "source"], ["", "left"], ["", "name"], ["Score", "figure"]];
  const row = (mark) => {
    const [left, ...rest] = inContext(mark, 55, 90);
    return [shortName(mark.section.doc), left, link(() => readMark(mark), rest), mark.score.toFixed(2)];
  };
  showPaged(byId("lines-list"), uses, 2 * ROWS, (page) => table(columns, page.map(row)));
}
