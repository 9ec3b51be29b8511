// The study's data, and what is counted from it under the reader's settings.

const study = JSON.parse(document.getElementById("study-data").textContent);
const docs = JSON.parse(document.getElementById("document-data").textContent);
const settings = { threshold: study.threshold, contentOnly: study.content_words_only };
const senses = new Map(study.senses);
const FEWEST_DOCUMENTS = 5;

// A section is a stretch of one document, and a mark is a word that the slider can make a metaphor.
const sections = [];
const marks = [];
for (const doc of docs) {
  let start = 0;
  let next = 0;
  doc.sections = doc.sections.map(([end, words]) => {
    const section = { doc, start, end, words, marks: [] };
    for (; next < doc.marks.length && doc.marks[next][0] < end; next++) {
      const [start, end, score, novelty, content, lemma] = doc.marks[next];
      const mark = { section, index: marks.length, start, end, score, novelty, content, lemma };
      section.marks.push(mark);
      marks.push(mark);
    }
    start = end;
    sections.push(section);
    return section;
  });
  delete doc.marks;
  doc.words = sum(doc.sections, (section) => section.words);
  doc.mwes = doc.mwes.map(([text, category, runs]) => ({ text, category, runs }));
}

function sum(items, value) {
  return items.reduce((total, item) => total + value(item), 0);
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

function isMetaphor(mark) {
  if (mark.score < settings.threshold || (settings.contentOnly && !mark.content)) return false;
  return study.min_novelty === null || mark.novelty !== null;
}

const isFresh = (mark) => mark.novelty !== null && mark.novelty > study.fresh;
const wordOf = (mark) => mark.section.doc.text.slice(mark.start, mark.end);
const density = ({ metaphors, words }) => (words ? (100 * metaphors) / words : 0);
const pooled = (parts) => ({
  metaphors: sum(parts, (part) => part.metaphors),
  words: sum(parts, (part) => part.words),
});

function recount() {
  for (const section of sections) section.metaphors = sum(section.marks, isMetaphor);
  for (const doc of docs) doc.metaphors = pooled(doc.sections).metaphors;
}

// A 95% interval for the pooled density, with the document as the unit: a jackknife that leaves
// out one document at a time. Words within a document are not independent.
function interval(group) {
  const units = group.filter((doc) => doc.words);
  const n = units.length;
  if (n < FEWEST_DOCUMENTS) return null;
  const all = pooled(units);
  const without = units.map((doc) =>
    density({ metaphors: all.metaphors - doc.metaphors, words: all.words - doc.words }),
  );
  const mean = sum(without, (value) => value) / n;
  const margin = studentT(n - 1) * Math.sqrt(((n - 1) / n) * sum(without, (x) => (x - mean) ** 2));
  return [Math.max(0, density(all) - margin), Math.min(100, density(all) + margin)];
}

// The 97.5% point of Student's t, by its Cornish-Fisher series: within 0.001 from 4 degrees up.
function studentT(degrees) {
  return [1.95996, 2.37227, 2.8225, 2.55585, 1.58953].reduce((t, c, i) => t + c / degrees ** i, 0);
}
