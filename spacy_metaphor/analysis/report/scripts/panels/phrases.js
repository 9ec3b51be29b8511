// Phrases, similes and idioms: one row for each wording, with one of its uses.

const freshness = (mark) => (noveltyOf(mark) ?? 0) * marks.score[mark];
const wordOf = (expression) => marks.word[view.surest(expression.marks)] ?? wordAt(expression.start);
const readWord = (word) => ({ word, section: -1 });
const showLines = (query) => ({ ...NO_QUERY, "lines-uses": "all", ...query });

const MERITS = {
  richest: (each) => each.score * sum(each.marks, (mark) => marks.content[mark] * marks.score[mark]),
  freshest: (each) => Math.max(-1, ...each.marks.map(freshness)),
  surest: ({ score }) => score,
};
const ORDER_NAMES = { richest: "Richest", freshest: "Freshest", surest: "Surest", frequent: "Most frequent" };

// Sorting is done once for each order: the settings only leave some out.
function ranker(expressions) {
  const wordings = [...new Set(expressions.map(({ form }) => form))];
  const wordingId = numbered(wordings);
  const wordingAt = Int32Array.from(expressions, ({ form }) => wordingId(form));
  const orders = new Map();
  const sorted = (order) => {
    const merits = Float64Array.from(expressions, MERITS[order] ?? MERITS.surest);
    return between(0, merits.length).sort((a, b) => merits[b] - merits[a]);
  };
  // `shown` is some of the expressions, in their own order.
  return (shown, order) => {
    const isShown = new Uint8Array(expressions.length);
    for (let i = 0, next = 0; i < expressions.length; i++) if (expressions[i] === shown[next]) isShown[i] = Boolean(++next);
    const counts = new Int32Array(wordings.length);
    const firsts = remembered(orders, order, () => sorted(order)).filter((i) => isShown[i] && !counts[wordingAt[i]]++);
    if (order === "frequent") firsts.sort((a, b) => counts[wordingAt[b]] - counts[wordingAt[a]]);
    return { rows: firsts.map((i) => expressions[i]), uses: ({ form }) => counts[wordingId(form)] };
  };
}

function expressionPanel({ name, kind, orders, about }) {
  const isIdioms = kind === "IDIOM";
  const ownOf = (holder) => (isIdioms ? holder.idioms : holder.phrases.filter((phrase) => phrase.kind === kind));
  const rank = ranker(ownOf({ phrases, idioms }));
  const linesOf = (each) => showLines({ [isIdioms ? "idiom" : "phrase"]: each.form });
  return new Panel({
    name,
    title: capitalised(name),
    choices: { order: Object.fromEntries(orders.map((order) => [order, ORDER_NAMES[order]])) },
    build(order) {
      if (!(isIdioms ? study.has_idioms : study.has_phrases)) return null;
      const shown = ownOf(view);
      const { rows, uses } = rank(shown, order);
      const parts = (each) => contextOf(each, isIdioms ? 14 : 24, 60);
      return {
        note: `${counted(shown.length, "use")}. ${about}`,
        rows,
        columns: [
          isIdioms && { head: "Idiom", kind: "name", text: (each) => each.form, to: linesOf },
          { head: "In context", kind: "clipped context", parts, to: (each) => readWord(wordOf(each)) },
          !isIdioms && { head: "Domain", kind: "tag", text: (each) => view.domainOf(each) },
          { ...figure("Uses", uses), to: linesOf },
        ],
        fields: (each) => ({
          [name.slice(0, -1)]: each.form,
          count: uses(each),
          domain: view.domainOf(each),
          score: each.score,
          ...contextFields(each),
          source: each.doc.name,
        }),
      };
    },
  });
}

const phrasesPanel = expressionPanel({
  name: "phrases",
  kind: "METAPHOR",
  orders: ["richest", "freshest", "surest", "frequent"],
  about: "Stretches of text that carry a live image. The richest hold most metaphors.",
});

const similesPanel = expressionPanel({
  name: "similes",
  kind: "SIMILE",
  orders: ["surest", "freshest", "frequent"],
  about: "Images marked by “like” or “as”.",
});

const idiomsPanel = expressionPanel({
  name: "idioms",
  kind: "IDIOM",
  orders: ["frequent", "surest"],
  about: "The threshold doesn’t apply to idioms.",
});
