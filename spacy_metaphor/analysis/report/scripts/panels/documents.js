// Each document's rate.

const hasTitles = docs.some(({ title }) => title);
const searchable = (string) => oneLine(string).normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
// The filter matches all that a row shows, and nothing else.
const labelOf = (doc) => (doc.label ??= searchable([doc.name, doc.title, doc.group].join(" ")));
const findBox = element("input", {
  id: "find",
  type: "search",
  autocomplete: "off",
  placeholder: ["Name", hasTitles && "title", groupColumn].filter(Boolean).join(", "),
  ariaLabel: "Filter documents",
});

const documentsPanel = new Panel({
  name: "documents",
  title: "Documents",
  ignores: ["doc"],
  reads: ["find"],
  tools: [findBox],
  choices: { order: { input: "In order", dense: "Densest" } },
  build(order) {
    const [wanted, counts] = [searchable(state.find).split(" ").filter(Boolean), view.countsByDoc(["doc"])];
    const rate = (doc) => rateOf(counts[doc.index], doc.words);
    const rows = view.docs(["doc"]).filter((doc) => wanted.every((part) => labelOf(doc).includes(part)));
    if (order === "dense") rows.sort((a, b) => rate(b) - rate(a));
    return {
      note: [
        `${whatCounts()} per 10,000 words${wanted.length ? `, in the documents that match ${quoted(state.find)}` : ""}.`,
        checkedNote(view.hits(["doc"])),
      ],
      hint: "Choose one to filter the report.",
      isChosen: ({ index }) => index === state.doc,
      empty: "No document matches.",
      settings: wanted.length ? { documents_matching: state.find } : {},
      rows,
      columns: [
        { head: "Document", kind: "name long", text: (doc) => doc.name, to: (doc) => toggled("doc", doc.index) },
        hasTitles && { head: "Id or title", kind: "name long", text: (doc) => doc.title },
        groupColumn && { head: capitalised(groupColumn), kind: "name long", text: (doc) => doc.group },
        { ...figure("Words", (doc) => doc.words), kind: "figure roomy" },
        { ...barColumn(rows, rate), kind: "bar roomy" },
        { head: "Rate", kind: "figure", text: (doc) => (doc.words ? writtenRate(rate(doc)) : "") },
        { kind: "figure hint", text: () => "Read", to: (doc) => ({ at: doc.start, word: -1, ...(state.doc >= 0 && { doc: doc.index }) }), isForScreen: true },
      ],
      fields: (doc) => ({
        ...documentFields(doc),
        count: counts[doc.index],
        words: doc.words,
        rate_per_10000: doc.words ? rate(doc) : null,
        duplicate_of: doc.duplicateOf,
      }),
    };
  },
});
