// A concordance: of the word or expression asked for, or else of the chosen domain or topic.
// A line is a range with its `word`, `score` and `domain`, and whether it `isFlagged`.

function lineOfMark(mark, range = markRange(mark)) {
  const [word, domain] = [marks.word[mark], domains[marks.domain[mark]]];
  return { ...range, word, score: marks.score[mark], domain, novelty: noveltyOf(mark), isFlagged: true };
}

function lineOfUse({ word, start, end, mark, stop }) {
  const surest = view.surest(between(mark, stop));
  if (surest !== undefined) return lineOfMark(surest, { start, end });
  return { start, end, word, score: wordScore(word), domain: "", isFlagged: false };
}

function lineOfExpression(each) {
  const { start, end, score } = each;
  return { start, end, word: wordOf(each), score, domain: view.domainOf(each), isFlagged: true };
}

function lineFields(line) {
  return {
    ...documentFields(docAt(line.start)),
    ...contextFields(line),
    lemma: lemmas[words.lemma[line.word]],
    flagged: line.isFlagged,
    domain: line.domain,
    score: line.score,
    novelty: line.novelty,
    ...(view.topic.isSet && { topic_word: view.topic.wordFor(wordRange(line.word)) || view.topic.wordFor(line) }),
  };
}

// Rows become lines only when they are drawn.
function findLines(which) {
  const word = state.search.trim() || state.lemma;
  if (word) {
    const found = state.search.trim() ? searchFor(word) : usesOf(lemmas.map((lemma) => lemma === word));
    const uses = found.filter(isInView);
    const flagged = uses.filter((use) => isFlagged(use));
    const rows = { all: uses, flagged }[which] ?? uses.filter((use) => !isFlagged(use));
    const title = `“${word}”: ${number(flagged.length)} of ${counted(uses.length, "use")} flagged`;
    const empty = termsOf(state.search).map(faultOf).find(Boolean) ?? (found.length ? null : `No text has “${word}”.`);
    const listed = which === "all" ? "" : `Only the ${which} uses are listed.`;
    return { title, rows, lineOf: lineOfUse, empty, listed, settings: { query: word, uses: which } };
  }
  const form = state.phrase || state.idiom;
  if (form) {
    const rows = (state.phrase ? view.phrases : view.idioms).filter((each) => each.form === form);
    return { title: `“${form}”: ${counted(rows.length, "line")}`, rows, lineOf: lineOfExpression, settings: { query: form } };
  }
  const about = view.topic.isSet ? ` about “${state.near || state.topic}”` : "";
  const title = `${whatCounts()}${about}: ${counted(view.metaphors.length, "line")}`;
  return view.isNarrowed ? { title, rows: view.metaphors, lineOf: (mark) => lineOfMark(mark) } : null;
}

const closeLines = button({ id: "close-lines", onclick: () => go(NO_QUERY) }, "Close");

const linesPanel = new Panel({
  name: "lines",
  title: "Lines",
  size: 16,
  reads: Object.keys(NO_QUERY),
  tools: [closeLines],
  choices: { uses: { all: "All uses", flagged: "Flagged", unflagged: "Unflagged" } },
  build(which) {
    const sheet = findLines(which);
    if (!sheet) return null;
    const { lineOf, listed } = sheet;
    closeLines.hidden = !sheet.settings;
    linesPanel.menus[0].hidden = listed === undefined;
    const of = (read) => (row) => read(lineOf(row));
    const fromWord = (line) => {
      const [, marked, after] = contextOf(line, 0, 80);
      return line.isFlagged ? ["", marked, after] : [marked, "", after];
    };
    const source = of((line) => docAt(line.start).name);
    return {
      ...sheet,
      note: listed,
      hint: "Choose a line to read it in its text.",
      isChosen: of((line) => line.word === state.word),
      columns: [
        { head: "Document", kind: "source muted", text: source, tip: source },
        { kind: "left context", text: of((line) => contextOf(line, 70, 0)[0]) },
        { kind: "clipped context", parts: of(fromWord), to: of((line) => readWord(line.word)) },
        view.topic.isSet && { head: "Said of", kind: "muted", text: of((line) => lineFields(line).topic_word) },
        { head: "Domain", kind: "tag", text: of((line) => (line.isFlagged ? line.domain : "not flagged")) },
        { head: "Score", kind: "figure", text: of((line) => writtenScore(line.score)) },
      ],
      fields: of(lineFields),
    };
  },
});
