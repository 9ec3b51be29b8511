// Single words: the commonest, the freshest, and those of the topic.

// How many of some marks are content words of each lemma.
function countLemmas(chosen) {
  const counts = new Int32Array(lemmas.length);
  for (const { index } of chosen) counts[markColumns.lemma[index]] += markColumns.content[index];
  return counts;
}

// How many of each lemma's uses in the chosen documents are flagged, whatever the other filters.
function flaggedUses() {
  const counts = new Int32Array(lemmas.length);
  for (const { firstMark, stopMark } of view.docs()) for (let i = firstMark; i < stopMark; i++) counts[markColumns.lemma[i]] += view.flagged[i];
  return counts;
}

const wordsPanel = new Panel({
  name: "words",
  title: "Commonest words",
  build() {
    const shown = view.select("words");
    const [counts, flagged, all] = [countLemmas(shown), flaggedUses(), allUses()];
    const checked = study.corrections && countLemmas(shown.filter((mark) => mark.checked));
    const rows = between(0, lemmas.length).filter((id) => counts[id]).sort((a, b) => counts[b] - counts[a]);
    return {
      note: "Flagged content words, in all their forms. The last column is of all the word’s uses in the chosen documents.",
      rows,
      columns: [
        { head: "Word", kind: "name", text: (id) => lemmas[id], to: (id) => showLines({ lemma: lemmas[id] }) },
        { ...figure("Uses", (id) => counts[id]), to: (id) => showLines({ counted: lemmas[id] }) },
        checked && figure("Checked", (id) => checked[id]),
        barColumn(rows.slice(0, 1), (id) => counts[id]),
        { head: "Flagged in all", kind: "figure muted", text: (id) => `${number(flagged[id])} of ${number(all[id])}` },
      ],
      fields: (id) => ({ lemma: lemmas[id], count: counts[id], ...(checked && { checked: checked[id] }), all_flagged: flagged[id], all_uses: all[id] }),
    };
  },
});

const freshMarks = marks.filter((mark) => mark.content && isFresh(mark)).sort((a, b) => freshness(b) - freshness(a));

const freshestPanel = new Panel({
  name: "freshest",
  title: "Freshest words",
  build() {
    const rows = freshMarks.filter((mark) => view.isKept(mark) && isChosenDoc(mark.doc) && view.isChosen(mark));
    return {
      note: [`Those with a novelty above ${study.fresh}, by novelty times score. Rare words and typos also rank high.`, checkedNote(rows)],
      rows,
      columns: [
        inContext(28, 28),
        { head: "Domain", kind: "tag", text: (mark) => mark.domain },
        { head: "Novelty", kind: "figure", text: (mark) => signed(mark.novelty) },
      ],
      lines: () => sheetOf("words", rows),
    };
  },
});

const topicPanel = new Panel({
  name: "topic-words",
  title: "Topic words",
  ignores: ["mention"],
  build() {
    if (!view.topic.isSet) return null;
    const whole = state.mention ? new View(new Narrowing(view.topic, "")) : view;
    const rows = ranked(whole.hits(), (hit) => whole.mentionOf(hit));
    const rule = state.rule === "near" ? `within ${study.topic_window} words of each, in its sentence` : "that are said of each";
    return {
      note: [`The ${unitName()}s ${rule}.`, checkedNote(whole.hits())],
      hint: "Choose one to filter the report.",
      rows,
      isChosen: ({ name }) => name === state.mention,
      columns: [
        { head: "Topic word", kind: "name long", text: (row) => row.name, to: (row) => toggled("mention", row.name) },
        figure("Uses", (row) => row.count),
        barColumn(rows, (row) => row.count),
      ],
      fields: (row) => ({ topic_word: row.name, count: row.count }),
    };
  },
});
