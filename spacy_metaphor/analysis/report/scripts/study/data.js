// The study as the writer left it (see findings.py). Nothing here depends on the reader's settings.

function readData(id) {
  const holder = document.getElementById(id);
  holder.remove();
  return JSON.parse(holder.textContent);
}

function sum(items, value) {
  let total = 0;
  for (const item of items) total += value(item);
  return total;
}

function highest(items, value) {
  let most = 0;
  for (const item of items) most = Math.max(most, value(item));
  return most;
}

function remembered(memory, key, workOut) {
  if (!memory.has(key)) memory.set(key, workOut());
  return memory.get(key);
}

function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) {
    const name = key(item);
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name).push(item);
  }
  return groups;
}

// How many of the rising `values` are below `limit`.
function countBelow(values, limit, valueOf = (value) => value) {
  let low = 0;
  for (let high = values.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (valueOf(values[middle]) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

function addUp(strides) {
  const totals = new Int32Array(strides);
  for (let i = 1; i < totals.length; i++) totals[i] += totals[i - 1];
  return totals;
}

function numbered(names) {
  const ids = new Map(names.map((name, id) => [name, id]));
  return (name) => ids.get(name) ?? -1;
}

function between(first, stop) {
  const numbers = [];
  for (let i = first; i < stop; i++) numbers.push(i);
  return numbers;
}

const oneLine = (string) => string.replace(/[\s\p{Cc}]+/gu, " ").replace(/[\p{Cs}\ufffe\uffff]/gu, "");
const alphabetically = new Intl.Collator("en", { numeric: true }).compare;

const study = readData("study-data");
const texts = readData("text-data");
const found = Object.fromEntries(readData("findings-data"));
const text = texts.join("\0");
const textOf = ({ start, end }) => oneLine(text.slice(start, end));
const sentences = addUp(found.sentence_strides);
const lemmas = found.lemmas;
const lemmaId = numbered(lemmas);

// Words and marks are many, so they are kept as columns and known by their numbers.
const words = { start: addUp(found.word_strides), lemma: new Int32Array(found.word_lemmas) };
const wordRange = (word) => ({ start: words.start[word], end: words.start[word] + found.word_lengths[word] });
const wordScore = (word) => found.steps[found.word_steps[word]];
const wordAt = (offset) => Math.max(0, countBelow(words.start, offset + 1) - 1);

// A section is a stretch of one document, short enough to draw.
const sections = [];
const docs = study.documents.rows.map(([name, title, group, date, duplicateOf], index) => {
  const start = index ? sections.at(-1).end + 1 : 0;
  const end = start + texts[index].length;
  const doc = { index, name, title, group, date, duplicateOf, start, end, sections: [] };
  do {
    const from = doc.sections.at(-1)?.end ?? start;
    const section = { index: sections.length, doc, start: from, end: found.section_ends[sections.length] };
    section.words = countBelow(words.start, section.end) - countBelow(words.start, from);
    sections.push(section);
    doc.sections.push(section);
  } while (sections.at(-1).end < end);
  doc.firstWord = countBelow(words.start, start);
  doc.words = sum(doc.sections, (section) => section.words);
  return doc;
});
const sectionAt = (offset) => sections[countBelow(found.section_ends, offset + 1)];
const docAt = (offset) => sectionAt(offset).doc;
const groupColumn = study.documents.group_by;
const groups = [...groupBy(groupColumn ? docs : [], (doc) => doc.group)]
  .map(([name, members]) => ({ name, docs: members, words: sum(members, (doc) => doc.words) }))
  .sort((a, b) => alphabetically(a.name, b.name));

const entries = found.entries.map(([, wordClass, domain, content], i) => ({
  wordClass,
  domain,
  content,
  sense: study.senses[i],
}));
// Domain 0 is "", for a word that has none.
const domainNames = [...entries.map((entry) => entry.domain), ...found.phrases.map((phrase) => phrase[4])];
const domains = [...new Set(["", ...domainNames])].sort(alphabetically);
const domainId = numbered(domains);

// A mark is a word that the slider can make a metaphor.
const marks = (() => {
  const word = addUp(found.mark_strides);
  const count = word.length;
  const [start, doc, lemma, domain] = [0, 0, 0, 0].map(() => new Int32Array(count));
  const [score, content] = [new Float64Array(count), new Uint8Array(count)];
  const entryDomains = entries.map((entry) => domainId(entry.domain));
  for (let i = 0, d = 0; i < count; i++) {
    start[i] = words.start[word[i]];
    while (docs[d].end <= start[i]) d++;
    doc[i] = d;
    lemma[i] = words.lemma[word[i]];
    score[i] = wordScore(word[i]);
    domain[i] = entryDomains[found.mark_entries[i]];
    content[i] = entries[found.mark_entries[i]].content;
  }
  return { count, word, start, doc, lemma, domain, score, content };
})();
const markRange = (mark) => wordRange(marks.word[mark]);
const entryOf = (mark) => entries[found.mark_entries[mark]];
const noveltyOf = (mark) => (found.mark_novelty[mark] === null ? null : found.mark_novelty[mark] / 1000);
const isFresh = (mark) => noveltyOf(mark) > study.fresh;
const marksByDomain = domains.map(() => []);
marks.domain.forEach((domain, mark) => marksByDomain[domain].push(mark));

// The marks that lie in a range, whole or in part.
function marksIn({ start, end }) {
  const first = countBelow(marks.start, start);
  const reachesIn = first > 0 && markRange(first - 1).end > start;
  return between(first - reachesIn, countBelow(marks.start, end));
}

// An expression is a phrase, a simile, an idiom or a verbal expression. Runs are its own words.
function expression(runs, kind, score = null, form = null, domain = null) {
  const [start, end] = [runs[0][0], runs.at(-1)[1]];
  const own = runs.flatMap(([from, to]) => marksIn({ start: from, end: to }));
  return { start, end, runs, doc: docAt(start), marks: own, kind, score, form, domain };
}

const inOrder = (expressions) => expressions.sort((a, b) => a.start - b.start);
const phrases = found.phrases.map(([start, end, kind, score, domain]) =>
  expression([[start, end]], kind, score, textOf({ start, end }).toLowerCase(), domain),
);
const marksInPhrases = new Uint8Array(marks.count);
for (const phrase of phrases) for (const mark of phrase.marks) marksInPhrases[mark] = 1;
const idioms = inOrder(found.idioms.map(([runs, form, score]) => expression(runs, "IDIOM", score, form)));
const mwes = inOrder(found.mwes.map(([runs, kind]) => expression(runs, kind)));

const LONGEST_EXPRESSION = 1000;
function overlapping(expressions, { start, end }) {
  const [first, stop] = [start - LONGEST_EXPRESSION, end].map((at) => countBelow(expressions, at, (e) => e.start));
  return expressions.slice(first, stop).filter((each) => each.end > start);
}

const PLAIN_NAMES = new Map(
  Object.entries({
    METAPHOR: "phrase",
    SIMILE: "simile",
    IDIOM: "idiom",
    VID: "verbal idiom",
    "LVC.full": "light verb with its noun",
    "LVC.cause": "causative light verb with its noun",
    "VPC.full": "phrasal verb",
    "VPC.semi": "phrasal verb, partly literal",
    IAV: "verb with a fixed preposition",
    MVC: "verbs that work as one",
    NOUN: "noun",
    PROPN: "name",
    VERB: "verb",
    ADJ: "adjective",
    ADV: "adverb",
    OTHER: "function word",
  }),
);
const plainName = (code) => PLAIN_NAMES.get(code) ?? code;
