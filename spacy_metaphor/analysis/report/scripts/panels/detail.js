// What is known of the chosen word.

function showDetail() {
  const { word } = state;
  byId("reader").classList.toggle("detailed", word >= 0);
  if (word < 0) return redraw(byId("detail"), note("Choose a shaded word to see its domain, scores and basic sense."));
  const range = wordRange(word);
  const mark = marksIn(range).find((each) => view.flagged[each]);
  const { wordClass, domain, sense } = mark === undefined ? {} : entryOf(mark);
  const novelty = mark === undefined ? null : noveltyOf(mark);
  const lemma = lemmas[words.lemma[word]];
  const holders = [view.phrases, view.idioms, mwes].flatMap((expressions) =>
    overlapping(expressions, range).filter(({ runs }) => runs.some(([from, to]) => from < range.end && range.start < to)),
  );
  const facts = [
    ["Domain", domain],
    ["Said of", view.topic.wordFor(range)],
    ["Score", `${writtenScore(wordScore(word))}${mark === undefined ? ", not flagged" : ""}`],
    ["Novelty", novelty !== null && `${signed(novelty)}${isFresh(mark) ? ", fresh" : ""}`],
    ...holders.map((each) => ["Part of", [element("i", {}, wordingOf(each)), ` (${plainName(each.kind)})`]]),
  ].filter(([, value]) => value);
  const close = () => {
    go({ word: -1, section: openSection().index });
    byId("text").focus({ preventScroll: true });
  };
  redraw(
    byId("detail"),
    element(
      "div",
      { className: "tools" },
      element("h2", {}, textOf(range), " ", element("small", {}, wordClass && plainName(wordClass))),
      button({ id: "close-detail", onclick: close }, "Close"),
    ),
    element("dl", {}, facts.map(([name, value]) => [element("dt", {}, name), element("dd", {}, value)])),
    sense && drawSense(sense),
    link(showLines({ lemma }), `All lines for “${lemma}”`),
  );
}

function drawSense([lemma, wordClass, example, definition]) {
  return [
    element("h4", {}, "Basic sense: a dictionary’s suggestion"),
    element("p", {}, `${lemma} (${plainName(wordClass)}): ${definition}`, example && element("q", {}, example)),
    note("From WordNet. The model did not use it."),
  ];
}
