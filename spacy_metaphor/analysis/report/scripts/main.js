// The controls, and the order in which everything is drawn.

const header = document.querySelector("header");
const TYPED = ["topic", "search", "find"];

function render() {
  const anchor = blockInView();
  const top = anchor?.getBoundingClientRect().top;
  updateView();
  showControls();
  showOverview();
  // The trend comes last, since it measures the room that the others leave it.
  for (const panel of panels) if (panel !== trendPanel) panel.show();
  showReader();
  trendPanel.show();
  // What she is looking at stays put, though a panel above it grows or shrinks.
  if (anchor && !anchor.hidden) scrollBy(0, anchor.getBoundingClientRect().top - top);
}

function blockInView() {
  const edge = Math.max(0, header.getBoundingClientRect().bottom);
  const blocks = [byId("overview"), ...document.querySelectorAll("section")].filter((block) => {
    const { top, bottom } = block.getBoundingClientRect();
    return bottom > edge && top < innerHeight;
  });
  return blocks.find((block) => block.contains(document.activeElement)) ?? blocks[0];
}

// Brings into view what a link or an address asks for.
function reveal(changes) {
  if (changes.word >= 0 || changes.section >= 0) {
    byId("reader").scrollIntoView({ block: "nearest" });
    scrollToPlace();
    (byId("selected") ?? byId("text")).focus({ preventScroll: true });
  } else if (Object.keys(NO_QUERY).some((key) => changes[key])) {
    byId("lines").scrollIntoView();
    byId("lines").focus({ preventScroll: true });
  }
}

function showControls() {
  for (const key of ["group", "domain", "threshold", ...TYPED]) {
    if (byId(key).value !== `${state[key]}`) byId(key).value = state[key];
  }
  byId("threshold-value").value = writtenThreshold(state.threshold);
  byId("content-only").checked = state.content;
  byId("phrases-only").checked = state.phrased;
}

function showOverview() {
  const { count, words, documents, rate } = tally(view.docs, view.countsByDoc());
  const similes = sum(view.phrases, ({ kind }) => kind === "SIMILE");
  const expressions = [
    study.has_phrases && [counted(view.phrases.length - similes, "phrase"), counted(similes, "simile")],
    study.has_idioms && counted(view.idioms.length, "idiom"),
  ].flat().filter(Boolean);
  redraw(
    byId("totals"),
    element("strong", {}, counted(count, `${state.domain} metaphor`.trim())),
    ` in ${counted(words, "word")}, ${counted(documents, "document")}: `,
    element("strong", {}, writtenRate(rate)),
    " per 10,000 words.",
    expressions.length > 0 && ` ${expressions.join(", ")}.`,
  );
  byId("in-force").textContent = byId("in-force-again").textContent = describeSettings();
  byId("topic-problem").textContent = topicProblem();
}

function topicProblem() {
  const { fault, isSet, mentions } = view.topic;
  if (fault) return `The topic is not applied: ${fault}`;
  if (!isSet || view.kept.includes(1)) return "";
  if (mentions.length) return `The topic occurs, but no metaphor is within ${study.topic_window} words of it in a sentence.`;
  return `No text has “${state.topic}”. Put commas between words, and use * for any ending, as in “econom*, inflation”.`;
}

function layOut() {
  // A model with no phrases opens on its freshest words.
  const opening = [domainsPanel, study.has_phrases ? phrasesPanel : freshestPanel];
  const rest = [heatPanel, trendPanel, groupsPanel, topicPanel, wordsPanel, idiomsPanel, similesPanel, freshestPanel];
  filled(byId("panels"), [...new Set([...opening, ...rest, documentsPanel, linesPanel])].map(({ node }) => node));
  byId("reader-tools").append(reader.pager.node);
  byId("phrase-legend").hidden = byId("phrases-only").parentNode.hidden = !study.has_phrases;
  byId("idiom-legend").hidden = !study.has_idioms;
  byId("group").parentNode.hidden = !groupColumn;
  byId("group-by").textContent = capitalised(groupColumn ?? "");
  filled(byId("group"), [option("", "All"), groups.map(({ name }) => option(name, name))]);
  filled(byId("domain"), domains.map((name) => option(name, name || "All")));
  byId("threshold").min = Math.ceil(100 * study.least_score - 1e-9) / 100;
  const duplicates = sum(docs, (doc) => doc.duplicateOf !== null);
  filled(byId("about"), [
    "Made by spacy-metaphor. ",
    element("span", { id: "in-force-again" }),
    ". ",
    duplicates && `${counted(duplicates, "duplicate document")} counted. `,
    !study.has_phrases && "This model finds no phrases or similes. ",
    `Intervals treat the document as the unit, and need ${FEWEST_DOCUMENTS} documents. `,
    "The figures take the model’s verdicts as true, and it errs more in some genres than in others: ",
    "test it on your texts with ",
    element("code", {}, "spacy-metaphor sample"),
    ".",
  ]);
}

function listen() {
  const drive = (id, changesOf) => {
    byId(id).oninput = ({ target }) => go(changesOf(target.value), id);
    byId(id).onchange = endGesture;
  };
  drive("threshold", (value) => ({ threshold: Number(value) }));
  drive("topic", (topic) => ({ topic }));
  drive("find", (find) => ({ find }));
  drive("search", (search) => ({ ...NO_QUERY, search }));
  byId("search").addEventListener("keydown", ({ key }) => key === "Enter" && reveal({ search: state.search.trim() }));
  for (const key of ["group", "domain"]) byId(key).onchange = ({ target }) => go({ [key]: target.value });
  byId("content-only").onchange = ({ target }) => go({ content: target.checked });
  byId("phrases-only").onchange = ({ target }) => go({ phrased: target.checked });
  byId("reset").onclick = () => go(DEFAULTS);
  byId("controls").onsubmit = (event) => event.preventDefault();
  byId("previous").onclick = () => stepToMetaphor(-1);
  byId("next").onclick = () => stepToMetaphor(1);
  document.onclick = ({ target }) => closeMenus(target);
  document.onkeydown = onKey;
  onpopstate = () => {
    readAddress();
    endGesture();
    render();
  };
  onpageshow = showControls; // The browser may have put back older values.
  onresize = () => document.body.matches(".printing") || trendPanel.show();
  onbeforeprint = () => showForPrint(true);
  onafterprint = () => showForPrint(false);
  new ResizeObserver(measureHeader).observe(header);
}

// So that nothing is scrolled to a place under it.
function measureHeader() {
  document.body.style.setProperty("--header", `${header.offsetHeight}px`);
}

function onKey({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || target.matches("select, [type=search], [type=number]")) return;
  if (key === "n" || key === "p") {
    stepToMetaphor(key === "n" ? 1 : -1);
    if (!target.matches("#next, #previous")) reveal({ word: state.word });
  } else if (key === "Escape") {
    if (document.querySelector(".downloads[open]")) closeMenus();
    else byId("close-detail")?.click();
  }
}

function showForPrint(isPrinting) {
  if (!isPrinting) printed = null;
  document.body.classList.toggle("printing", isPrinting);
  for (const section of document.querySelectorAll("section")) {
    section.classList.toggle("unprinted", printed !== null && section !== printed);
  }
  for (const panel of panels) panel.show(isPrinting && !panel.node.matches(".unprinted"));
}

layOut();
measureHeader();
listen();
readAddress();
render();
// After a reload or Back, the browser knows better where she was.
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") reveal(state);
