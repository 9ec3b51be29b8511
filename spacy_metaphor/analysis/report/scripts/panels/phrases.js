// Phrases, similes and idioms: one row for each wording, with one of its uses. Their CSV has every use.

const freshness = (mark) => (mark.novelty ?? 0) * (mark.score ?? 1);

const MERITS = {
  freshest: (each) => (study.meanings ? (each.vividness ?? 0) : Math.max(-1, ...each.marks.map(freshness))),
  richest: (each) => (each.score ?? 1) * sum(each.marks, (mark) => mark.content * (mark.score ?? 1)),
  surest: (each) => (each.checked ? 2 : each.score),
};
const ORDER_NAMES = { freshest: "Freshest", richest: "Richest", surest: "Surest", frequent: "Most frequent" };

// Sorting is done once for each order: the settings only leave some out.
function ranker(expressions) {
  const ids = new Map();
  const wordingAt = Int32Array.from(expressions, ({ form }) => remembered(ids, form, () => ids.size));
  const orders = new Map();
  const sorted = (order) => {
    const merits = Float64Array.from(expressions, MERITS[order] ?? MERITS.surest);
    return between(0, merits.length).sort((a, b) => merits[b] - merits[a]);
  };
  return (shown, order) => {
    const [isShown, counts] = [new Uint8Array(expressions.length), new Int32Array(ids.size)];
    for (const { index } of shown) isShown[index] = 1;
    const firsts = remembered(orders, order, () => sorted(order)).filter((i) => isShown[i] && !counts[wordingAt[i]]++);
    if (order === "frequent") firsts.sort((a, b) => counts[wordingAt[b]] - counts[wordingAt[a]]);
    return { rows: firsts.map((i) => expressions[i]), uses: ({ index }) => counts[wordingAt[index]] };
  };
}

const [rankPhrases, rankIdioms] = [phrases, idioms].map(ranker);
const inContext = (before, after) => ({
  head: "In context",
  kind: "context",
  parts: (each) => contextOf(each, before, after),
  to: (each) => readWord(each.word),
});
const vividnessColumn = study.meanings && {
  head: "Vividness",
  kind: "figure",
  text: ({ vividness }) => (vividness === null ? "" : (Math.floor(10 * vividness + 1e-9) / 10).toFixed(1)),
};

function phrasePanel(name, orders, about, kept = (all) => all) {
  return new Panel({
    name,
    title: capitalised(name),
    size: 8,
    choices: { order: Object.fromEntries(orders.map((order) => [order, ORDER_NAMES[order]])) },
    build(order) {
      if (!study.has_phrases) return null;
      const shown = kept(view.select("phrases"));
      const { rows, uses } = rankPhrases(shown, order);
      return {
        note: [`${counted(shown.length, "use")}.`, about, checkedNote(shown)],
        rows,
        linesEach: 1.5,
        columns: [
          inContext(30, 24),
          { head: "Domain", kind: "tag", text: (each) => each.domain },
          vividnessColumn,
          { ...figure("Uses", uses), to: (each) => showLines({ phrase: each.form }) },
        ],
        lines: () => sheetOf("phrases", shown),
      };
    },
  });
}

const phrasesPanel = phrasePanel(
  "phrases",
  [...(study.meanings ? ["freshest", "richest"] : ["richest", "freshest"]), "surest", "frequent"],
  study.meanings ? "Vividness runs from 1 (worn) to 3 (fresh)." : "Stretches of text that carry a live image.",
);

const similesPanel = phrasePanel("similes", ["surest", "freshest", "frequent"], "The phrases marked by “like” or “as”.", (all) =>
  all.filter(({ kind }) => kind === "SIMILE"),
);

const meaningOf = ({ given }) => [given.meaning, given.register && `(${given.register})`].filter(Boolean).join(" ");
const meaningColumn = idioms.some(meaningOf) && { head: "Meaning", kind: "meaning muted", text: meaningOf };

const idiomsPanel = new Panel({
  name: "idioms",
  title: "Idioms",
  size: 8,
  choices: { order: { frequent: ORDER_NAMES.frequent, surest: ORDER_NAMES.surest } },
  build(order) {
    if (!study.has_idioms) return null;
    const shown = view.select("idioms");
    const { rows, uses } = rankIdioms(shown, order);
    const followsWords = state.domain || state.vividness > 1 || (view.topic.isSet && state.rule === "about");
    const toLines = (each) => showLines({ idiom: each.form });
    return {
      note: [
        `${counted(shown.length, "use")}.`,
        followsWords ? "This filter goes by an idiom’s flagged words, so it follows the threshold." : "The threshold doesn’t apply to idioms.",
        checkedNote(shown),
      ],
      rows,
      linesEach: 2,
      columns: [
        { head: "Idiom", kind: "name", text: (each) => each.form, to: toLines },
        meaningColumn,
        inContext(24, 20),
        { ...figure("Uses", uses), to: toLines },
      ],
      lines: () => sheetOf("idioms", shown),
    };
  },
});
