// What is known of the chosen word, and of the phrase and idiom that it is in.

// The phrases and idioms that hold a range, whatever the filters.
const holdersOf = (range) => [
  ...within(phrases, range).filter((phrase) => phrase.checked || phrase.marks.some((mark) => view.flagged[mark.index])),
  ...[idioms, mwes].flatMap((expressions) => overlapping(expressions, range).filter(({ runs }) => runs.some((run) => overlaps(run, range)))),
];

function showDetail() {
  const { word } = state;
  byId("reader").classList.toggle("detailed", word >= 0);
  if (word < 0) return redraw(byId("detail"), note("Choose a shaded word to see its domain, scores and basic sense."));
  const range = wordRange(word);
  const [mark] = within(marks, range);
  const lemma = lemmas[words.lemma[word]];
  const close = () => {
    go({ word: -1, at: placeInView() });
    byId("text").focus({ preventScroll: true });
  };
  redraw(
    byId("detail"),
    element(
      "div",
      { className: "tools" },
      element("h2", {}, isolated(textOf(range)), " ", element("small", {}, mark && plainName(mark.wordClass))),
      button({ id: "close-detail", onclick: close }, "Close"),
    ),
    drawFacts({
      Domain: mark?.domain,
      Score: [mark && writtenVerdict(mark), !view.flagged[mark?.index] && "not flagged"].filter(Boolean).join(", "),
      Novelty: mark && mark.novelty !== null && `${signed(mark.novelty)}${isFresh(mark) ? ", fresh" : ""}`,
    }),
    holdersOf(range).map(drawHolder),
    mark && senseOf(mark) && drawSense(senseOf(mark)),
    link(showLines({ lemma }), `All lines for ${quoted(lemma)}`),
  );
}

function drawFacts(facts) {
  const known = Object.entries(facts).filter(([, value]) => value);
  return element("dl", {}, known.map(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
}

function drawHolder(each) {
  const { given } = each;
  const answer = (name) => given[name] && [isolated(given[name]), " ", element("small", {}, confidenceIn(each, name))];
  const facts = given && {
    Meaning: given.meaning,
    Register: given.register,
    Target: answer("target"),
    "Target domain": answer("target_domain"),
    "Source domain": each.spokenOf && answer("domain"),
    Vividness: each.vividness && `${vividnessColumn.text(each)} of 3`,
    Score: writtenVerdict(each),
  };
  const heading = element("h4", {}, `${capitalised(plainName(each.kind))}: `, element("i", {}, isolated(wordingOf(each))));
  return [heading, facts && drawFacts(facts)];
}

function drawSense([lemma, wordClass, example, definition]) {
  return [
    element("h4", {}, "Basic sense: a dictionary’s suggestion"),
    element("p", {}, `${lemma} (${plainName(wordClass)}): ${definition}`, example && element("q", {}, example)),
    note("From WordNet."),
  ];
}
