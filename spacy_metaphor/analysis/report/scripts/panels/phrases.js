// Phrases, similes and idioms: one row for each wording, with one of its uses.

const freshness = (mark) => (noveltyOf(mark) ?? 0) * marks.score[mark];
const wordOf = (expression) => marks.word[view.surest(expression.marks)] ?? wordAt(expression.start);
const readWord = (word) => ({ word, section: -1 });
const showLines = (query) => ({ ...NO_QUERY, "lines-uses": "all", ...query });

// Sorting is done once: the settings only leave some out.
function ranker(expressions) {
  const forms = [...new Set(expressions.map(({ form }) => form))];
  const formId = numbered(forms);
  const orders = new Map();
  const merits = {
    surest: ({ score }) => score,
    freshest: (each) => Math.max(-1, ...each.marks.map(freshness)),
  };
  for (const each of expressions) each.formId = formId(each.form);
  return (order) => {
    const by = order === "frequent" ? "surest" : order;
    if (!orders.has(by)) {
      const merited = expressions.map((each) => [merits[by](each), each]).sort((a, b) => b[0] - a[0]);
      orders.set(by, merited.map(([, each]) => each));
    }
    const [counts, rows] = [new Int32Array(forms.length), []];
    for (const each of orders.get(by)) if (view.shows(each) && !counts[each.formId]++) rows.push(each);
    const uses = (each) => counts[each.formId];
    return { uses, rows: order === "frequent" ? rows.sort((a, b) => uses(b) - uses(a)) : rows };
  };
}

function expressionPanel({ name, expressions, isFound, orders, about, size }) {
  const rank = ranker(expressions);
  const names = { frequent: "Most frequent", freshest: "Freshest", surest: "Surest" };
  const isIdioms = expressions === idioms;
  const linesOf = (each) => showLines({ [isIdioms ? "idiom" : "phrase"]: each.form });
  return new Panel({
    name,
    title: capitalised(name),
    size,
    choices: { order: Object.fromEntries(orders.map((order) => [order, names[order]])) },
    build(order) {
      if (!isFound) return null;
      const { rows, uses } = rank(order);
      const parts = (each) => contextOf(each, isIdioms ? 14 : 24, 60);
      return {
        note: `${counted(sum(rows, uses), "use")}. ${about}`,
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
  expressions: phrases.filter(({ kind }) => kind !== "SIMILE"),
  isFound: study.has_phrases,
  orders: ["surest", "freshest", "frequent"],
  about: "Stretches of text that carry a live image.",
});

const similesPanel = expressionPanel({
  name: "similes",
  expressions: phrases.filter(({ kind }) => kind === "SIMILE"),
  isFound: study.has_phrases,
  orders: ["surest", "freshest", "frequent"],
  about: "Images marked by “like” or “as”.",
});

const idiomsPanel = expressionPanel({
  name: "idioms",
  expressions: idioms,
  isFound: study.has_idioms,
  orders: ["frequent", "surest"],
  about: "The threshold doesn’t apply to idioms.",
});
