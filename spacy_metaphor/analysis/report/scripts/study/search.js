// The uses of a word, flagged or not. A use is a range with its first `word`.

let lastSearch = { typed: null };

// A term matches what is written, and any form of a lemma: "soar" finds "soared".
function searchFor(typed) {
  if (typed !== lastSearch.typed) {
    const patterns = termsOf(typed).filter((term) => !faultOf(term)).map((term) => spell(term).join(""));
    const whole = new RegExp(`^(?:${patterns.join("|")})$`, "u");
    const matching = lemmas.map((lemma) => patterns.length > 0 && whole.test(lemma));
    lastSearch = { typed, uses: usesOf(matching, findWholeWords(patterns, "#@")) }; // As in "#one#two".
  }
  return lastSearch.uses;
}

// `matching` says it of each lemma. `written` adds ranges, which may run past their first word.
function usesOf(matching, written = []) {
  const uses = [];
  for (let word = 0, next = 0, doc = 0, mark = 0; word < words.start.length; word++) {
    let [start, end] = [words.start[word], words.start[word] + found.word_lengths[word]];
    const isWritten = next < written.length && written[next].start < end;
    if (!isWritten && !matching[words.lemma[word]]) continue;
    for (const last = end; next < written.length && written[next].start < last; next++) {
      [start, end] = [Math.min(start, written[next].start), Math.max(end, written[next].end)];
    }
    while (docs[doc].end <= start) doc++;
    while (mark < marks.length && marks[mark].start < start) mark++;
    uses.push({ word, start, end, doc: docs[doc], mark });
  }
  return uses;
}

// The first flagged word in a use, if there is one.
function flaggedIn({ mark, end }) {
  for (; mark < marks.length && marks[mark].start < end; mark++) if (view.flagged[mark]) return marks[mark];
  return null;
}

const allUsesByPlace = new Map();

// How often each lemma occurs in the chosen documents.
function allUses() {
  return remembered(allUsesByPlace, `${state.doc} ${state.group}`, () => {
    const counts = new Int32Array(lemmas.length);
    for (const { firstWord, stopWord } of view.docs()) for (let word = firstWord; word < stopWord; word++) counts[words.lemma[word]]++;
    return counts;
  });
}
