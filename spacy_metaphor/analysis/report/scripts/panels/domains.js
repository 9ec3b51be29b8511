// Source domains, and who uses them.

const MOST_HEAT_COLUMNS = 6;
const STEADYING_USES = 10;
const unitName = () => (state.unit === "phrases" ? "phrase" : "flagged word");

// As in "Phrases", "WATER phrases" or "ECONOMY is WATER".
function whatCounts() {
  const { target, domain } = state;
  if (target && domain && state.unit === "phrases") return isolated(`${target} is ${domain}`);
  return capitalised(`${isolated(domain)} ${unitName()}s${target && ` about ${isolated(target)}`}`.trim());
}

const domainColumn = { head: "Domain", kind: "name", text: (row) => row.name, to: (row) => toggled("domain", row.name) };

const domainsPanel = new Panel({
  name: "domains",
  title: "Source domains",
  ignores: ["domain"],
  build() {
    const rows = view.rankDomains();
    return {
      note: `${capitalised(unitName())}s per 10,000 words, by the field that their image is from.`,
      hint: "Choose one to filter the report.",
      rows,
      isChosen: ({ name }) => name === state.domain,
      columns: [
        domainColumn,
        { head: "Commonest words", kind: "clipped muted roomy", text: (row) => commonestWords(row.hits) },
        ...usesColumns((row) => showLines({ domain: row.name })),
        ...rateColumns(rows),
      ],
      fields: (row) => ({ domain: row.name, ...rateFields(row), commonest_words: commonestWords(row.hits) }),
    };
  },
});

const byGroup = (hits) => groupBy(hits, (hit) => hit.doc.group);
const tallyGroup = (group, hitsByGroup) => (group.pool ??= new Pool(group.docs)).tally(hitsByGroup.get(group.name) ?? []);
// A chosen document leaves only its own group, with itself as the one member.
const groupsInView = () => (state.doc < 0 ? groups : [{ name: docs[state.doc].group, docs: [docs[state.doc]] }]);

const groupsPanel = new Panel({
  name: "groups",
  title: `By ${groupColumn}`,
  ignores: ["group"],
  choices: { order: { name: "By name", rate: "Highest rate", count: "Most uses", documents: "Most documents" } },
  build(order) {
    if (!groupColumn) return null;
    const hits = byGroup(view.hits(["group"]));
    const rows = groupsInView().map((group) => ({ name: group.name, ...tallyGroup(group, hits) }));
    if (order !== "name") rows.sort((a, b) => b[order] - a[order]);
    return {
      title: `${whatCounts()} by ${isolated(groupColumn)}`,
      note: `Per 10,000 words. An interval needs ${FEWEST_DOCUMENTS} documents.`,
      hint: "Choose a group to filter the report.",
      rows,
      isChosen: ({ name }) => name === state.group,
      columns: [
        { head: capitalised(groupColumn), kind: "name long", text: (row) => row.name, to: (row) => toggled("group", row.name) },
        { ...figure("Documents", (row) => row.documents), kind: "figure roomy" },
        ...usesColumns((row) => showLines({ group: row.name })),
        ...rateColumns(rows),
      ],
      fields: (row) => ({ ...groupField(row.name), ...rateFields(row) }),
    };
  },
});

// The largest groups, and the chosen one.
function largestGroups(most) {
  const rank = (group) => (group.name === state.group ? Number.MAX_VALUE : group.words);
  return groupsInView().toSorted((a, b) => rank(b) - rank(a)).slice(0, most).sort((a, b) => b.words - a.words);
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
  title: `Domains by ${isolated(groupColumn ?? "")}`,
  ignores: ["domain", "group"],
  build() {
    if (groupsInView().length < 2) return null;
    const shown = largestGroups(MOST_HEAT_COLUMNS);
    const [split, cells] = [new Map(), new Map()];
    const cell = (row, group) =>
      remembered(cells, `${row.name}\n${group.name}`, () => tallyGroup(group, remembered(split, row, () => byGroup(row.hits))));
    const column = (group) => ({
      head: group.name,
      kind: group.name === state.group ? "heat chosen" : "heat",
      text: (row) => writtenRate(cell(row, group).rate),
      shade: (row) => heatOf(cell(row, group), row.rate),
      tip: (row) => `${counted(cell(row, group).count, "use")}; 95% interval: ${writtenRange(cell(row, group))}`,
      to: (row) => cell(row, group).count && showLines({ domain: row.name, group: group.name }),
    });
    const rows = view.rankDomains(["group"]);
    return {
      note: [
        `${capitalised(unitName())}s per 10,000 words. Orange is above the domain’s overall rate and blue below, paler where uses are few.`,
        shown.length < groups.length && `The ${shown.length} largest groups; the CSV has all.`,
        study.corrections && checkedNote(rows.flatMap((row) => row.hits)),
      ],
      rows,
      isChosen: ({ name }) => name === state.domain,
      columns: [domainColumn, ...shown.map(column)],
      fields: (row) => groups.map((group) => ({ domain: row.name, group: group.name, ...rateFields(cell(row, group)) })),
    };
  },
});
