// What is spoken of, and as what: "ECONOMY is WATER". These always count phrases.

const MOST_SOURCES = 14;
const NO_MAPPINGS = "No phrase has both a target and a source domain, with these settings.";
const linesOfMapping = (target, domain) => showLines({ target, domain, unit: "phrases" });
const commonest = (hits, nameOf, most = 4) => ranked(hits, nameOf).slice(0, most).map(({ name }) => name).join(", ");
const commonestWords = (hits, most) => commonest(hits, (hit) => hit.headword, most);

function rankMappings() {
  return view.once("mappings", () =>
    ranked(view.select("phrases", ["domain", "target"]), (phrase) => phrase.mapping).map((row) => {
      const [{ domain, targetDomain }] = row.hits;
      return { ...row, domain, targetDomain, ...view.pool().tally(row.hits) };
    }),
  );
}

const mappingFields = (row) => ({ mapping: row.name, target_domain: row.targetDomain, domain: row.domain, ...rateFields(row) });
const isChosenMapping = (row) => row?.targetDomain === state.target && row.domain === state.domain;

function mappingsNote(mappings) {
  const [total, checked] = ["count", "checked"].map((key) => sum(mappings, (row) => row[key]));
  const all = view.select("phrases", ["domain", "target"]);
  const sure = state.confidence ? ` at a confidence of ${state.confidence} or more` : "";
  const share = total < all.length && `${number(total)} of ${counted(all.length, "phrase")} have both domains${sure}.`;
  return [share, study.corrections && `Checked: ${number(checked)} of ${number(total)}.`];
}

const mappingsPanel = new Panel({
  name: "mappings",
  title: "What is spoken of, and as what",
  ignores: ["domain", "target"],
  build() {
    if (!study.meanings) return null;
    const mappings = rankMappings();
    const rows = ranked(view.select("phrases", ["domain", "target"]), (phrase) => phrase.targetDomain);
    const ofTarget = groupBy(mappings, (each) => each.targetDomain);
    const sources = Array.from(groupBy(mappings, (each) => each.domain), ([name, own]) => ({ name, count: sum(own, (each) => each.count) }));
    const shown = sources.sort((a, b) => b.count - a.count).filter(({ name }, i) => i < MOST_SOURCES || name === state.domain);
    const column = ({ name }) => {
      const cell = (row) => ofTarget.get(row.name)?.find(({ domain }) => domain === name);
      const describe = (each) => `${each.name}: ${commonestWords(each.hits)}. ${checkedNote(each.hits)}`.trim();
      return {
        head: name,
        kind: "heat",
        text: (row) => (cell(row) ? number(cell(row).count) : ""),
        shade: (row) => `rgba(226,128,38,${(0.7 * ((cell(row)?.count ?? 0) / mappings[0].count) ** 0.7).toFixed(2)})`,
        tip: (row) => (cell(row) ? describe(cell(row)) : ""),
        to: (row) => cell(row) && linesOfMapping(row.name, name),
        look: (row) => isChosenMapping(cell(row)) && "chosen",
      };
    };
    return {
      note: [
        "Phrases by their target domain (rows) and source domain (columns).",
        ...mappingsNote(mappings),
        shown.length < sources.length && `The ${shown.length} commonest sources; the CSV has all.`,
      ],
      hint: "Choose a cell for its lines.",
      empty: NO_MAPPINGS,
      rows,
      isChosen: ({ name }) => name === state.target,
      columns: [
        { head: "Target domain", kind: "name", text: (row) => row.name, to: (row) => toggled("target", row.name) },
        ...shown.map(column),
        { ...figure("All", (row) => row.count), to: (row) => linesOfMapping(row.name, "") },
      ],
      fields: (row) => (ofTarget.get(row.name) ?? []).map(mappingFields),
    };
  },
});

const rankedMappingsPanel = new Panel({
  name: "commonest-mappings",
  title: "Commonest mappings",
  build() {
    if (!study.meanings) return null;
    const rows = rankMappings().filter((row) => view.isChosen(row));
    const toLines = (row) => linesOfMapping(row.targetDomain, row.domain);
    return {
      note: "Phrases per 10,000 words.",
      empty: NO_MAPPINGS,
      rows,
      columns: [
        { head: "Mapping", kind: "name", text: (row) => row.name, to: toLines },
        { head: "Commonest words", kind: "clipped muted roomy", text: (row) => commonestWords(row.hits, 3) },
        ...usesColumns(() => null),
        ...rateColumns(rows).slice(1),
      ],
      fields: (row) => ({ ...mappingFields(row), commonest_words: commonestWords(row.hits) }),
    };
  },
});

const targetsPanel = new Panel({
  name: "targets",
  title: "Words spoken of",
  build() {
    if (!study.meanings) return null;
    const rows = ranked(view.select("phrases"), (phrase) => phrase.targetLemma);
    const images = (row) => commonest(row.hits, (phrase) => phrase.domain);
    const checked = (row) => sum(row.hits, (phrase) => +phrase.checked);
    return {
      note: "The phrases’ targets.",
      rows,
      columns: [
        { head: "Target", kind: "name long", text: (row) => row.name, to: (row) => showLines({ spoken: row.name }) },
        { head: "Commonest source domains", kind: "clipped tag roomy", text: images },
        figure("Uses", (row) => row.count),
        study.corrections && figure("Checked", checked),
        barColumn(rows, (row) => row.count),
      ],
      fields: (row) => ({ target: row.name, count: row.count, ...(study.corrections && { checked: checked(row) }), commonest_domains: images(row) }),
    };
  },
});
