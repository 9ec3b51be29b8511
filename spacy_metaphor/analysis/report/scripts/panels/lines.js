// The lines behind a count, or every use of a word.

// A word's uses in the chosen documents. An unflagged one has no domain or target, so no other filter applies.
function linesOfWord(which) {
  const typed = state.search.trim();
  const word = typed || state.lemma;
  const found = typed ? searchFor(typed) : usesOf(lemmas.map((lemma) => lemma === word));
  const uses = found.filter((use) => isChosenDoc(use.doc));
  const flagged = uses.filter(flaggedIn);
  const rows = { all: uses, flagged }[which] ?? uses.filter((use) => !flaggedIn(use));
  return {
    title: `${quoted(word)}: ${number(flagged.length)} of ${counted(uses.length, "use")} flagged`,
    note: [
      (view.isNarrowed || state.vividness > 1) && "These are all its uses, whatever their domain, topic or vividness.",
      which !== "all" && `Only the ${which} uses are listed.`,
    ],
    empty: termsOf(typed).map(faultOf).find(Boolean) ?? (found.length ? null : `No text has ${quoted(word)}.`),
    rows,
    columns: wordColumns(flaggedIn),
    lines: () => sheetOf("words", rows.map((use) => flaggedIn(use) ?? use), false),
  };
}

// The findings that were asked for, or else those that the filters leave.
function askedFor() {
  const asked = (unit, title, test) => ({ unit, title, hits: view.select(unit).filter(test) });
  if (state.counted) return asked("words", quoted(state.counted), (mark) => mark.headword === state.counted);
  if (state.spoken) return asked("phrases", `Said of ${quoted(state.spoken)}`, (each) => each.targetLemma === state.spoken);
  if (state.phrase) return asked("phrases", quoted(state.phrase), (each) => each.form === state.phrase);
  if (state.idiom) return asked("idioms", quoted(state.idiom), (each) => each.form === state.idiom);
  if (!view.isNarrowed && !state.group && state.doc < 0) return null;
  const topic = view.topic.isSet ? ` ${state.rule} ${quoted(state.mention || state.topic)}` : "";
  return { unit: state.unit, title: `${whatCounts()}${topic}`, hits: view.hits() };
}

// The least of the model's confidences in a finding.
const sureness = ({ checked, score, given }) =>
  checked ? 2 : Math.min(score, ...["domain", "target", "target_domain"].map((name) => given?.[`${name}_confidence`] ?? 1));
const LINE_ORDERS = { doubt: sureness, sure: (each) => -sureness(each), fresh: (each) => -(each.marks ? MERITS.freshest(each) : freshness(each)) };

function linesOfHits(order) {
  const asked = askedFor();
  if (!asked) return null;
  const { unit, title, hits } = asked;
  const keyed = () => hits.map((hit) => [LINE_ORDERS[order](hit), hit]).sort(([a], [b]) => a - b);
  const rows = order in LINE_ORDERS ? keyed().map(([, hit]) => hit) : hits;
  const columns = { words: () => wordColumns((mark) => mark), phrases: phraseColumns, idioms: idiomColumns }[unit]();
  const hasMeanings = unit === "phrases" && study.meanings;
  return {
    title: `${title}: ${counted(rows.length, "line")}`,
    note: [hasMeanings && "The target is underlined. After each answer comes the model’s confidence in it.", checkedNote(rows)],
    rows,
    linesEach: unit === "words" ? 1 : 2,
    columns: view.topic.isSet ? columns.toSpliced(-1, 0, { head: "Topic word", kind: "muted", text: (each) => view.mentionOf(each) }) : columns,
    lines: () => sheetOf(unit, rows),
  };
}

const sourceColumn = { head: "Document", kind: "source muted", text: ({ doc }) => doc.name, tip: ({ doc }) => doc.name };
const writtenVerdict = (each) => (each.checked ? "checked" : writtenScore(each.score));
const scoreColumn = { head: "Score", kind: "figure", text: writtenVerdict };

// A concordance, with the words one under another.
function wordColumns(markOf) {
  const fromWord = (row) => {
    const [, marked, after] = contextOf(row, 0, 80);
    return markOf(row) ? [[], marked, after] : [marked, [], after];
  };
  return [
    sourceColumn,
    { kind: "left context", parts: (row) => [contextOf(row, 70, 0)[0], [], []] },
    { kind: "clipped context", parts: fromWord, to: (row) => readWord(row.word) },
    { head: "Domain", kind: "tag", text: (row) => markOf(row)?.domain ?? "not flagged" },
    { ...scoreColumn, text: (row) => (markOf(row) ? writtenVerdict(markOf(row)) : "") },
  ];
}

const confidenceIn = ({ checked, given }, name) => (checked || !given[name] ? "" : writtenScore(given[`${name}_confidence`]));

function phraseColumns() {
  const column = (head, name, kind) => ({
    head,
    kind,
    text: ({ given }) => given[name] ?? "",
    aside: (each) => confidenceIn(each, name),
    look: ({ checked, given }) => !checked && (given[`${name}_confidence`] ?? 1) < 0.5 && "unsure",
  });
  return [
    sourceColumn,
    inContext(50, 40),
    study.meanings && column("Target", "target", "said"),
    study.meanings && column("Target domain", "target_domain", "tag"),
    column("Source domain", "domain", "tag"),
    vividnessColumn,
    scoreColumn,
  ];
}

const idiomColumns = () => [sourceColumn, inContext(40, 40), meaningColumn, scoreColumn];

function closeLines() {
  go(Object.keys(NO_QUERY).some((key) => state[key]) ? NO_QUERY : { group: "", doc: -1, domain: "", target: "", topic: "" });
}

const linesPanel = new Panel({
  name: "lines",
  title: "Lines",
  size: 12,
  reads: Object.keys(NO_QUERY),
  tools: [button({ id: "close-lines", onclick: closeLines }, "Close")],
  choices: {
    uses: { all: "All uses", flagged: "Flagged", unflagged: "Unflagged" },
    order: { text: "Text order", doubt: "Least sure first", sure: "Surest first", fresh: "Freshest first" },
  },
  build(which, order) {
    const isOfWord = Boolean(state.search.trim() || state.lemma);
    [linesPanel.menus[0].hidden, linesPanel.menus[1].hidden] = [!isOfWord, isOfWord];
    const sheet = isOfWord ? linesOfWord(which) : linesOfHits(order);
    return sheet && { ...sheet, hint: "Choose a line to read it in its text.", isChosen: ({ word }) => word === state.word };
  },
});
