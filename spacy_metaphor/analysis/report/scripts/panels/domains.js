// Source domains, and who uses them.

const MOST_HEAT_COLUMNS = 6;
const STEADYING_USES = 10;
const whatCounts = () => (state.domain ? `${state.domain} metaphors` : "Metaphors");

function commonestWords(domain) {
  const chosen = marksByDomain[domain].filter((mark) => view.kept[mark] && view.hasDoc[marks.doc[mark]]);
  return rankLemmas(chosen).slice(0, 4).map(({ name }) => name).join(", ");
}

const domainsPanel = new Panel({
  name: "domains",
  title: "Source domains",
  ignores: ["domain"],
  build() {
    const rows = view.rankDomains(view.docs);
    return {
      note: "Metaphors per 10,000 words, by the field of their basic meaning.",
      hint: "Choose one to filter the report.",
      rows,
      isChosen: ({ id }) => id === view.domain,
      columns: [
        { head: "Domain", kind: "name", text: (row) => row.name, to: (row) => toggled("domain", row.name) },
        { head: "Commonest words", kind: "clipped muted roomy", text: (row) => commonestWords(row.id) },
        figure("Uses", (row) => row.count),
        ...rateColumns(rows),
      ],
      fields: (row) => ({ domain: row.name, ...rateFields(row), commonest_words: commonestWords(row.id) }),
    };
  },
});

const groupsPanel = new Panel({
  name: "groups",
  title: `By ${groupColumn}`,
  ignores: ["group"],
  build() {
    if (!groupColumn) return null;
    const rows = groups.map(({ name, docs }) => ({ name, ...tally(docs, view.countsByDoc()) }));
    return {
      title: `${whatCounts()} by ${groupColumn}`,
      note: `Per 10,000 words. An interval needs ${FEWEST_DOCUMENTS} documents.`,
      hint: "Choose a group to filter the report.",
      rows,
      isChosen: ({ name }) => name === state.group,
      columns: [
        { head: capitalised(groupColumn), kind: "name", text: (row) => row.name, to: (row) => toggled("group", row.name) },
        { ...figure("Documents", (row) => row.documents), kind: "figure roomy" },
        figure("Uses", (row) => row.count),
        ...rateColumns(rows),
      ],
      fields: (row) => ({ ...groupField(row.name), ...rateFields(row) }),
    };
  },
});

// The largest groups, and the chosen one.
function largestGroups(most) {
  const rank = (group) => (group.name === state.group ? Number.MAX_VALUE : group.words);
  return groups.toSorted((a, b) => rank(b) - rank(a)).slice(0, most).sort((a, b) => b.words - a.words);
}

// Full colour is twice or half the rate in all the documents. A few uses are added to both sides,
// or the smallest groups would be the brightest by chance.
function heatOf({ count, words }, overall) {
  const ratio = (count + STEADYING_USES) / ((overall * words) / PER + STEADYING_USES);
  const lean = Math.max(-1, Math.min(1, Math.log2(ratio)));
  return `rgba(${lean > 0 ? "226,128,38" : "70,135,205"},${(0.6 * Math.abs(lean)).toFixed(2)})`;
}

const heatPanel = new Panel({
  name: "domains-by-group",
  title: `Domains by ${groupColumn}`,
  ignores: ["domain", "group"],
  build() {
    if (groups.length < 2) return null;
    const shown = largestGroups(MOST_HEAT_COLUMNS);
    const cells = new Map();
    const cell = (row, group) => remembered(cells, `${row.id} ${group.name}`, () => tally(group.docs, view.countsByDoc(row.id)));
    const column = (group) => ({
      head: group.name,
      kind: group.name === state.group ? "heat chosen" : "heat",
      text: (row) => writtenRate(cell(row, group).rate),
      shade: (row) => heatOf(cell(row, group), row.rate),
      tip: (row) => `${counted(cell(row, group).count, "use")}; 95% interval: ${writtenRange(cell(row, group))}`,
      to: (row) => ({ domain: row.name, group: group.name }),
    });
    const leftOut = shown.length < groups.length ? ` The ${shown.length} largest groups; the CSV has all.` : "";
    return {
      note: `Per 10,000 words. Orange is above the domain’s overall rate and blue below, paler where uses are few.${leftOut}`,
      rows: view.rankDomains(docs),
      isChosen: ({ id }) => id === view.domain,
      columns: [
        { head: "Domain", kind: "name", text: (row) => row.name, to: (row) => toggled("domain", row.name) },
        ...shown.map(column),
      ],
      fields: (row) => groups.map((group) => ({ domain: row.name, group: group.name, ...rateFields(cell(row, group)) })),
    };
  },
});
