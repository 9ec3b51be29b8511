// The uses of a word, flagged or not. A use is known by its first word.

let lastSearch = { typed: null };

// A term matches what is written, and any form of a lemma: "soar" finds "soared".
function searchFor(typed) {
  if (typed !== lastSearch.typed) {
    const patterns = termsOf(typed).filter((term) => !faultOf(term)).map((term) => spell(term).join(""));
    const whole = new RegExp(`^(?:${patterns.join("|")})$`, "u");
    const matching = lemmas.map((lemma) => patterns.length > 0 && whole.test(lemma));
    const ends = new Map();
    for (const { start, end } of findWholeWords(patterns)) {
      const word = wordAt(start);
      if (wordRange(word).end > start && words.start[word] < end) ends.set(word, end);
    }
    lastSearch = { typed, uses: usesOf(matching, ends) };
  }
  return lastSearch.uses;
}

// `matching` says it of each lemma. `ends` adds uses by their first word, which may run on past it.
function usesOf(matching, ends = new Map()) {
  const isWritten = new Uint8Array(words.lemma.length);
  for (const word of ends.keys()) isWritten[word] = 1;
  const uses = [];
  for (let word = 0, doc = 0, mark = 0; word < isWritten.length; word++) {
    if (!matching[words.lemma[word]] && !isWritten[word]) continue;
    let { start, end } = wordRange(word);
    end = Math.max(end, ends.get(word) ?? 0);
    while (docs[doc].end <= start) doc++;
    while (marks.start[mark] < start) mark++;
    let stop = mark;
    while (marks.start[stop] < end) stop++;
    uses.push({ word, start, end, doc: docs[doc], mark, stop });
  }
  return uses;
}

function isFlagged({ mark, stop }, flags = view.flagged) {
  for (let each = mark; each < stop; each++) if (flags[each]) return true;
  return false;
}

// A use that is not flagged has no domain, so only the group and the topic can leave it out.
function isInView(use) {
  if (isFlagged(use)) return isFlagged(use, view.shown);
  return view.hasDoc[use.doc.index] && view.isAbout(view.topic.wordFor(use));
}

const allUsesByGroup = new Map();

// How often each lemma occurs in the chosen group's documents.
function allUses() {
  return remembered(allUsesByGroup, state.group, () => {
    const counts = new Int32Array(lemmas.length);
    for (const doc of view.docs) {
      for (let word = doc.firstWord; word < doc.firstWord + doc.words; word++) counts[words.lemma[word]]++;
    }
    return counts;
  });
}

// The lemmas of some marks' content words with their counts, commonest first.
const lemmaCounts = new Int32Array(lemmas.length);
function rankLemmas(chosen) {
  const seen = [];
  for (const mark of chosen) if (marks.content[mark] && !lemmaCounts[marks.lemma[mark]]++) seen.push(marks.lemma[mark]);
  const ranked = seen.map((id) => ({ id, name: lemmas[id], count: lemmaCounts[id] }));
  for (const id of seen) lemmaCounts[id] = 0;
  return ranked.sort((a, b) => b.count - a.count);
}
