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
  for (let i = 0; i < items.length; i++) {
    const name = key(items[i], i);
    const group = groups.get(name);
    if (group) group.push(items[i]);
    else groups.set(name, [items[i]]);
  }
  return groups;
}

// The items under each name but "", the largest group first.
function ranked(items, nameOf) {
  const groups = groupBy(items, nameOf);
  groups.delete("");
  return Array.from(groups, ([name, hits]) => ({ name, hits, count: hits.length })).sort((a, b) => b.count - a.count);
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

function between(first, stop) {
  const numbers = [];
  for (let i = first; i < stop; i++) numbers.push(i);
  return numbers;
}

const oneLine = (string) => string.replace(/[\s\p{Cc}]+/gu, " ").replace(/[\p{Cs}\ufffe\uffff]/gu, "");
const alphabetically = new Intl.Collator("en", { numeric: true }).compare;

const overlaps = (one, other) => one.start < other.end && other.start < one.end;
const startOf = ({ start }) => start;

// Those of some ranges, in order and apart, that overlap another.
function within(ranges, { start, end }) {
  const first = countBelow(ranges, start + 1, (range) => range.end);
  let stop = first;
  while (stop < ranges.length && ranges[stop].start < end) stop++;
  return ranges.slice(first, stop);
}

const study = readData("study-data");
const texts = readData("text-data");
const found = Object.fromEntries(readData("findings-data"));
const text = texts.join("\0");
const textOf = ({ start, end }) => oneLine(text.slice(start, end));
const rangeOf = ([start, end]) => ({ start, end });
const sentences = addUp(found.sentence_strides);
const lemmas = found.lemmas;

// Words are many, so they are kept as columns and known by their numbers.
const words = { start: addUp(found.word_strides), lemma: new Int32Array(found.word_lemmas) };
const wordRange = (word) => ({ start: words.start[word], end: words.start[word] + found.word_lengths[word] });

// The word at an offset, or else the next.
function wordAt(offset) {
  const before = countBelow(words.start, offset + 1) - 1;
  return before >= 0 && wordRange(before).end > offset ? before : Math.min(before + 1, words.start.length - 1);
}

// A section is a stretch of one document, short enough to draw.
const sections = [];
const docs = study.documents.rows.map(([name, title, group, date, duplicateOf, size, cells], index) => {
  const start = index ? sections.at(-1).end + 1 : 0;
  const end = start + texts[index].length;
  const [firstWord, stopWord] = [start, end].map((at) => countBelow(words.start, at));
  const doc = { index, name, title, group, date, duplicateOf, words: size, cells, start, end, firstWord, stopWord, sections: [] };
  do {
    const section = { doc, start: doc.sections.at(-1)?.end ?? start, end: found.section_ends[sections.length] };
    sections.push(section);
    doc.sections.push(section);
  } while (sections.at(-1).end < end);
  return doc;
});
const sectionAt = (offset) => sections[countBelow(sections, offset + 1, startOf) - 1];
const docAt = (offset) => sectionAt(offset).doc;
const groupColumn = study.documents.group_by;
const groups = [...groupBy(groupColumn ? docs : [], (doc) => doc.group)]
  .map(([name, members]) => ({ name, docs: members, words: sum(members, (doc) => doc.words) }))
  .sort((a, b) => alphabetically(a.name, b.name));

// A finding is a mark (a word that the model flagged), a phrase or an idiom. Each has its `index`
// among its kind, a range, a `doc`, a `domain`, a `targetDomain`, a `score` and may be `checked`.
const marks = Array.from(addUp(found.mark_strides), (word, index) => {
  const [wordClass, domain, content, checked] = found.entries[found.mark_entries[index]].slice(1);
  const [score, novelty] = [found.mark_scores[index], found.mark_novelty[index]];
  const { start, end } = wordRange(word);
  const headword = content ? lemmas[words.lemma[word]] : "";
  return { index, start, end, doc: docAt(start), domain, targetDomain: "", score, checked, word, headword, wordClass, content, novelty, phrase: null };
});
// What every change of a setting reads of every mark. A checked one passes any threshold.
const isNovel = ({ novelty }) => study.min_novelty === null || (novelty !== null && novelty >= study.min_novelty);
const markColumns = {
  score: Float64Array.from(marks, (mark) => (!isNovel(mark) ? -1 : mark.checked ? 1 : mark.score)),
  content: Uint8Array.from(marks, (mark) => mark.content),
  lemma: Int32Array.from(marks, (mark) => words.lemma[mark.word]),
};
for (const doc of docs) [doc.firstMark, doc.stopMark] = [doc.start, doc.end].map((at) => countBelow(marks, at, startOf));
const senseOf = (mark) => study.senses[found.mark_entries[mark.index]];
const isFresh = (mark) => mark.novelty > study.fresh;
const surest = (candidates) => candidates.reduce((best, mark) => (mark.score > best.score ? mark : best), candidates[0]);

// `given` holds a phrase's or idiom's own fields, under the names that they have in a record.
function fieldsOf(keys, values) {
  const fields = {};
  for (let i = 0; i < values.length; i++) fields[keys[i]] = values[i];
  return fields;
}

// One copy of a name is far quicker to group by than many equal ones.
const sharedNames = new Map();
const shared = (name) => remembered(sharedNames, name, () => name);

const phrases = found.phrases.map(([start, length, target, spokenOf, ...values], index) => {
  const [end, given] = [start + length, fieldsOf(found.phrase_fields, values)];
  const { kind, score, vividness, checked = false } = given;
  const own = within(marks, { start, end });
  const content = own.filter((mark) => mark.content);
  // The word that stands for it: the surest of those that bring its image.
  const lead = surest(content.filter((mark) => mark.domain === given.domain)) ?? surest(content) ?? surest(own);
  const phrase = {
    index, start, end, doc: docAt(start), score, checked, kind, vividness, given,
    domain: "", targetDomain: "", targetLemma: "", mapping: "", // See `takeAnswers`.
    headword: lead?.headword ?? "",
    word: lead?.word ?? wordAt(start),
    marks: own,
    firstMark: own[0]?.index ?? 0,
    stopMark: (own.at(-1)?.index ?? -1) + 1,
    form: textOf({ start, end }).toLowerCase().replaceAll("’", "'"),
    pair: shared(`${given.target_domain} is ${given.domain}`),
    target: target.length ? { start: start + target[0], end: start + target[1] } : null,
    spokenOf, // Starts and ends by turns, from its own start.
  };
  for (const mark of own) mark.phrase = phrase;
  return phrase;
});

// Runs are an expression's own words, without those in its gaps.
function expression(ranges) {
  const runs = ranges.map(rangeOf);
  return { start: runs[0].start, end: runs.at(-1).end, runs, doc: docAt(runs[0].start) };
}

const inOrder = (rows) => rows.sort(([a], [b]) => a[0][0] - b[0][0]);
const mwes = inOrder(found.mwes).map(([ranges, kind]) => ({ ...expression(ranges), kind }));
const idioms = inOrder(found.idioms).map(([ranges, ...values], index) => {
  const [idiom, given] = [expression(ranges), fieldsOf(found.idiom_fields, values)];
  const { form, score, checked = false } = given;
  const own = idiom.runs.flatMap((run) => within(marks, run));
  const word = surest(own)?.word ?? wordAt(idiom.start);
  return { ...idiom, index, score, checked, kind: "IDIOM", form, given, word, marks: own, phrases: within(phrases, idiom) };
});

const namesOf = (...lists) => [...new Set(lists.flat())].filter(Boolean).sort(alphabetically);
const domains = namesOf(found.entries.map((entry) => entry[2]), [...phrases, ...idioms].map(({ given }) => given.domain));
const targetDomains = namesOf(phrases.map(({ given }) => given.target_domain));

// As `within`, for expressions that may overlap each other.
const LONGEST_EXPRESSION = 1000;
function overlapping(expressions, { start, end }) {
  const [first, stop] = [start - LONGEST_EXPRESSION, end].map((at) => countBelow(expressions, at, startOf));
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
