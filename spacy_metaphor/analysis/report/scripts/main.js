// The controls, and the order in which everything is drawn.

const header = document.querySelector("header");
const MENUS = ["group", "target", "domain", "rule", "unit"];
const SLIDERS = ["threshold", "vividness", "confidence"];
const TYPED = ["topic", "search", "find"];

function render() {
  const anchor = blockInView();
  const top = anchor?.getBoundingClientRect().top;
  updateView();
  showControls();
  measureHeader();
  showOverview();
  // The trend comes last, since it measures the room that the others leave it.
  for (const panel of panels) if (panel !== trendPanel) panel.show();
  showReader();
  trendPanel.show();
  // What she is looking at stays put, though a panel above it grows or shrinks.
  if (anchor && !anchor.hidden) scrollBy(0, anchor.getBoundingClientRect().top - top);
}

// The block that holds the focus, or else the one that fills most of the window.
function blockInView() {
  if (!scrollY) return null;
  const edge = Math.max(0, header.getBoundingClientRect().bottom);
  const seen = (block) => {
    const { top, bottom } = block.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, edge);
  };
  const blocks = [...document.querySelectorAll("section")].filter((block) => seen(block) > 0);
  return blocks.find((block) => block.contains(document.activeElement)) ?? blocks.sort((a, b) => seen(b) - seen(a))[0];
}

// Brings into view what a link or an address asks for.
function reveal(changes) {
  if (changes.word >= 0 || changes.at >= 0) {
    byId("reader").scrollIntoView({ block: "nearest" });
    scrollToPlace();
    (byId("selected") ?? pane).focus({ preventScroll: true });
  } else if (changes["lines-page"]) {
    byId("lines").scrollIntoView({ block: "nearest" });
    byId("lines").focus({ preventScroll: true });
  }
}

function showControls() {
  for (const key of [...MENUS, ...SLIDERS, ...TYPED]) {
    if (byId(key).value !== `${state[key]}`) byId(key).value = state[key];
  }
  byId("threshold-value").value = writtenThreshold(state.threshold);
  byId("vividness-value").value = state.vividness > 1 ? `${state.vividness}+` : "any";
  byId("confidence-value").value = state.confidence ? `${state.confidence}+` : "any";
  byId("content-only").checked = state.content;
  byId("chosen-document").hidden = state.doc < 0;
  byId("chosen-document").firstChild.textContent = `Only ${isolated(docs[state.doc]?.name ?? "")}`;
}

function showOverview() {
  const { count, words, documents, rate } = view.pool().tally(view.hits());
  const others = [
    state.unit === "phrases" ? counted(view.select("words").length, "flagged word") : study.has_phrases && counted(view.select("phrases").length, "phrase"),
    study.has_phrases && counted(sum(view.select("phrases"), ({ kind }) => kind === "SIMILE"), "simile"),
    study.has_idioms && counted(view.select("idioms").length, "idiom"),
  ].filter(Boolean);
  redraw(
    byId("totals"),
    element("strong", {}, counted(count, unitName())),
    ` in ${counted(words, "word")}, ${counted(documents, "document")}: `,
    element("strong", {}, writtenRate(rate)),
    " per 10,000 words. ",
    others.length > 0 && `${others.join(", ")}. `,
    checkedNote(view.hits()),
  );
  byId("in-force").textContent = byId("in-force-again").textContent = describeSettings();
  byId("topic-problem").textContent = topicProblem();
}

function topicProblem() {
  const { fault, isSet, mentions } = view.topic;
  if (fault) return `The topic is not applied: ${fault}`;
  if (!isSet || view.findings[state.unit].length) return "";
  if (!mentions.length) return `No text has ${quoted(state.topic)}. Put commas between words, and use * for any ending, as in “econom*, inflation”.`;
  if (state.rule === "about") return "The topic occurs, but no phrase has it as its target. Try “Near” in place of “About”.";
  return `The topic occurs, but no ${unitName()} is within ${study.topic_window} words of it in a sentence.`;
}

function layOut() {
  // The lines come under the first row, which is the most that the model can tell.
  const opening = study.meanings ? [mappingsPanel] : [domainsPanel, study.has_phrases ? phrasesPanel : freshestPanel];
  const tables = [rankedMappingsPanel, domainsPanel, heatPanel, trendPanel, groupsPanel, topicPanel, targetsPanel, wordsPanel];
  const lists = [phrasesPanel, idiomsPanel, similesPanel, freshestPanel, documentsPanel];
  filled(byId("panels"), [...new Set([...opening, linesPanel, ...tables, ...lists])].map(({ node }) => node));
  byId("reader-tools").append(reader.pager.node);
  for (const node of document.querySelectorAll("[data-needs]")) node.hidden = !study[node.dataset.needs];
  byId("group").parentNode.hidden = !groupColumn;
  byId("group-by").textContent = capitalised(groupColumn ?? "");
  const menus = { group: groups.map(({ name }) => name), target: targetDomains, domain: domains };
  for (const [id, names] of Object.entries(menus)) filled(byId(id), [option("", "All"), names.map((name) => option(name, name))]);
  byId("threshold").min = Math.floor(100 * study.least_score + 1e-9) / 100;
  const { left_out: leftOut } = study.documents;
  byId("left-out").hidden = !leftOut.length;
  filled(byId("left-out"), [
    element("summary", {}, `Left out: ${number(leftOut.length)} ${leftOut.length === 1 ? "file or document" : "files or documents"}`),
    element("ul", {}, leftOut.map((line) => element("li", {}, isolated(line)))),
  ]);
  const duplicates = sum(docs, (doc) => doc.duplicateOf !== null);
  filled(byId("about"), [
    "Made by spacy-metaphor. ",
    element("span", { id: "in-force-again" }),
    ". ",
    duplicates && `${counted(duplicates, "duplicate document")} counted. `,
    !study.meanings && `This model gives no ${study.has_phrases ? "targets or vividness" : "phrases or similes"}. `,
    `Intervals treat the document as the unit, and need ${FEWEST_DOCUMENTS} documents. `,
    "The figures take the model’s verdicts as true. To check them, download some lines, correct them, and give the sheet to ",
    element("code", {}, "--corrections"),
    ".",
  ]);
}

function listen() {
  const drive = (id, changesOf) => {
    byId(id).oninput = ({ target }) => go(changesOf(target.value), id);
    byId(id).onchange = endGesture;
  };
  drive("threshold", (value) => ({ threshold: Math.max(study.least_score, Number(value)) }));
  for (const key of ["vividness", "confidence"]) drive(key, (value) => ({ [key]: Number(value) }));
  drive("topic", (topic) => ({ topic }));
  drive("find", (find) => ({ find }));
  drive("search", (search) => ({ ...NO_QUERY, search }));
  byId("search").addEventListener("keydown", ({ key }) => key === "Enter" && reveal(showLines()));
  for (const key of MENUS) byId(key).onchange = ({ target }) => go({ [key]: target.value });
  byId("content-only").onchange = ({ target }) => go({ content: target.checked });
  byId("chosen-document").onclick = () => go({ doc: -1 });
  byId("reset").onclick = () => go({ ...DEFAULTS, at: placeToKeep(), word: state.word });
  pane.onscroll = followScroll;
  byId("controls").onsubmit = (event) => event.preventDefault();
  byId("previous").onclick = () => stepToMetaphor(-1);
  byId("next").onclick = () => stepToMetaphor(1);
  for (const kind of ["click", "focusin"]) document.addEventListener(kind, ({ target }) => closeMenus(target));
  document.addEventListener("keydown", onKey);
  onpopstate = () => {
    readAddress();
    endGesture();
    render();
  };
  onpageshow = showControls; // The browser may have put back older values.
  onresize = () => isPrinting() || trendPanel.show();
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
    const summary = document.querySelector(".downloads[open] summary");
    summary?.focus();
    if (summary) closeMenus();
    else byId("close-detail")?.click();
  }
}

// The page is printed as it is seen, and one panel with all its rows.
function showForPrint(isBefore) {
  if (!isBefore) printed = null;
  document.body.classList.toggle("printing", isBefore);
  for (const section of document.querySelectorAll("section")) {
    section.classList.toggle("unprinted", printed !== null && section !== printed);
  }
  for (const panel of panels) panel.show(panel.node === printed);
}

layOut();
listen();
readAddress();
render();
// After a reload or Back, the browser knows better where she was.
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") {
  reveal({ ...state, "lines-page": Object.keys(NO_QUERY).some((key) => state[key]) });
}
