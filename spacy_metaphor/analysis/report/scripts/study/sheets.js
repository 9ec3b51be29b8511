// Lines as `annotate --rows` writes them, so that `--corrections` takes them back. This is
// analysis/writing/concordance.py, and a test holds the two equal.

// An offset in its document, where an emoji is one character.
const offsetIn = (doc, at) => at - doc.start - (countBelow(found.astral, at) - countBelow(found.astral, doc.start));

// Up to so many characters either side, in whole words.
function sidesOf({ doc, start, end }, width = 80) {
  const before = [...text.slice(Math.max(doc.start, start - 2 * width - 2), start)];
  const after = [...text.slice(end, Math.min(doc.end, end + 2 * width + 2))];
  let [left, right] = [before.slice(-width).join(""), after.slice(0, width).join("")];
  if (before.length > width) left = left.slice(left.indexOf(" ") + 1) || left;
  if (after.length > width) right = right.slice(0, Math.max(0, right.lastIndexOf(" "))) || right;
  return [left.trimStart(), right.trimEnd()];
}

const OWN_CELLS = {
  phrases({ given, doc, target, marks }, wording) {
    const novelty = marks.filter(view.isKept).map((mark) => mark.novelty).filter((value) => value !== null);
    return {
      model_domain: given.domain,
      model_target: given.target,
      model_target_domain: given.target_domain,
      ...given,
      phrase: wording,
      novelty: novelty.length ? Math.max(...novelty) : null,
      target_start: target && offsetIn(doc, target.start),
    };
  },
  idioms: ({ given, domain }, wording) => ({ ...given, idiom: wording, domain }),
  // A use that is not flagged is no mark, and has only its place.
  words(use, wording) {
    const holders = holdersOf(use);
    const [phrase, idiom] = [holders.find((each) => each.spokenOf), holders.find(({ kind }) => kind === "IDIOM")];
    return {
      ...use,
      word: wording,
      model_domain: use.domain,
      lemma: lemmas[words.lemma[use.word]],
      label: +("score" in use),
      content_word: "content" in use ? +use.content : null,
      word_class: use.wordClass,
      phrase: phrase && text.slice(phrase.start, phrase.end),
      phrase_target: phrase?.given.target,
      phrase_target_domain: phrase?.given.target_domain,
      phrase_vividness: phrase?.vividness,
      idiom: idiom?.form,
    };
  },
};

// The header, and a row for each line.
function sheetOf(unit, lines, hasTopic = view.topic.isSet) {
  const names = ["source", "start", "end", "left", ...study.sheets[unit], ...(hasTopic ? ["topic_word"] : []), "context_start", "context_end"];
  const row = (line) => {
    const { doc, start, end } = line;
    const [[left, right], wording] = [sidesOf(line), text.slice(start, end)];
    const cells = {
      label: 1,
      ...OWN_CELLS[unit](line, wording),
      source: doc.name,
      start: offsetIn(doc, start),
      end: offsetIn(doc, end),
      left: unbroken(left).trimEnd(),
      right: unbroken(right).trimStart(),
      context: left + wording + right,
      checked: line.checked ? 1 : 0,
      topic_word: hasTopic && view.mentionOf(line),
      context_start: offsetIn(doc, start - left.length),
      context_end: offsetIn(doc, end + right.length),
    };
    return [...names.map((name) => cells[name]), ...doc.cells];
  };
  const carried = study.documents.columns.map((name) => (names.includes(name.toLowerCase().replaceAll(" ", "_")) ? `input_${name}` : name));
  return [[...names, ...carried], ...lines.map(row)];
}
