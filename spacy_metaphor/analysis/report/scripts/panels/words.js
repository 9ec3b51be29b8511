// Single words: the commonest, the freshest, and those of the topic.

const wordsPanel = new Panel({
  name: "words",
  title: "Commonest words",
  build() {
    const [rows, all] = [rankLemmas(view.metaphors), allUses()];
    return {
      note: "Content words in all their forms: how many uses are flagged, out of all their uses.",
      rows,
      columns: [
        { head: "Word", kind: "name", text: (row) => row.name, to: (row) => showLines({ lemma: row.name }) },
        barColumn(rows, (row) => row.count),
        { head: "Flagged", kind: "figure", text: (row) => `${number(row.count)} of ${number(all[row.id])}` },
      ],
      fields: (row) => ({ lemma: row.name, count: row.count, all_uses: all[row.id] }),
    };
  },
});

const freshMarks = between(0, marks.count)
  .filter((mark) => marks.content[mark] && isFresh(mark))
  .sort((a, b) => freshness(b) - freshness(a));

const freshestPanel = new Panel({
  name: "freshest",
  title: "Freshest words",
  build: () => ({
    note: `Those with a novelty above ${study.fresh}, by novelty times score. Rare words and typos also rank high.`,
    rows: freshMarks.filter((mark) => view.shown[mark]),
    columns: [
      {
        head: "In context",
        kind: "clipped context",
        parts: (mark) => contextOf(markRange(mark), 24, 60),
        to: (mark) => readWord(marks.word[mark]),
      },
      { head: "Domain", kind: "tag", text: (mark) => domains[marks.domain[mark]] },
      { head: "Novelty", kind: "figure", text: (mark) => signed(noveltyOf(mark)) },
    ],
    fields: (mark) => lineFields(lineOfMark(mark)),
  }),
});

const topicPanel = new Panel({
  name: "topic-words",
  title: "Topic words",
  ignores: ["near"],
  build() {
    if (!view.topic.isSet) return null;
    const said = [...view.topic.ofMarks].filter(([mark, word]) => word && view.flagged[mark] && view.isChosen(mark));
    const rows = [...groupBy(said, ([, word]) => word)]
      .map(([name, { length }]) => ({ name, count: length }))
      .sort((a, b) => b.count - a.count);
    return {
      note: `The metaphors said of each: within ${study.topic_window} words of it in a sentence.`,
      hint: "Choose one to filter the report.",
      rows,
      isChosen: ({ name }) => name === state.near,
      columns: [
        { head: "Topic word", kind: "name", text: (row) => row.name, to: (row) => toggled("near", row.name) },
        barColumn(rows, (row) => row.count),
        figure("Metaphors", (row) => row.count),
      ],
      fields: (row) => ({ topic_word: row.name, count: row.count }),
    };
  },
});
