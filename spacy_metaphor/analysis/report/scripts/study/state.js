// All that the reader has chosen. It lives in the address, so that Back, reload and links work.

// What the Lines panel may be asked for. `lemma` is every use of one, and `counted` its hits alone.
const NO_QUERY = { search: "", lemma: "", counted: "", spoken: "", phrase: "", idiom: "" };
// The first settings. Panels add their own choices and pages.
const DEFAULTS = {
  threshold: study.threshold,
  content: study.content_words_only,
  vividness: study.min_vividness ?? 1,
  confidence: study.min_confidence ?? 0,
  unit: study.has_phrases ? "phrases" : "words", // What is counted.
  group: "",
  doc: -1,
  domain: "",
  target: "", // A target domain.
  topic: study.about ?? study.near ?? "",
  rule: study.meanings && study.near === null ? "about" : "near",
  mention: "", // One of the topic's words.
  ...NO_QUERY,
  find: "",
  at: -1, // The offset at which the texts are open.
  word: -1,
};
const SETTINGS = ["threshold", "content", "vividness", "confidence", "unit"];
const FILTERS = ["group", "doc", "domain", "target", "topic", "rule", "mention"];
let state = DEFAULTS;
let gesture = null; // The control that is being dragged or typed in.
let unwritten = null; // A timer, while the address is behind the state.

function addressOf(changes = {}) {
  const chosen = Object.entries({ ...state, ...changes }).filter(([key, value]) => value !== DEFAULTS[key]);
  return `#${new URLSearchParams(chosen)}`;
}

// An address may have been edited, or made for another report: what doesn't fit is left out.
function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const fits = {
    threshold: (value) => study.least_score <= value && value <= 1,
    vividness: (value) => study.meanings && 1 <= value && value <= 3,
    confidence: (value) => study.meanings && 0 <= value && value <= 1,
    unit: (value) => value === "words",
    rule: (value) => value === "near" || (value === "about" && study.meanings),
    doc: (value) => value in docs,
    target: (value) => targetDomains.includes(value),
    group: (value) => groups.some(({ name }) => name === value),
    domain: (value) => domains.includes(value),
    at: (value) => Number.isInteger(value) && 0 <= value && value <= text.length,
    word: (value) => value in words.start,
  };
  state = { ...DEFAULTS };
  for (const [key, usual] of Object.entries(DEFAULTS)) {
    if (!given.has(key)) continue;
    const written = given.get(key);
    const value = { number: Number(written), boolean: written === "true", string: written }[typeof usual];
    if (fits[key]?.(value) ?? true) state[key] = value;
  }
}

// The changes with what follows from them: another filter or query makes other lists.
function withConsequences(changes) {
  const changed = Object.keys(changes).filter((key) => changes[key] !== state[key]);
  const restarted = panels.filter((panel) => changed.some((key) => panel.listsBy.includes(key)));
  return {
    ...Object.fromEntries(restarted.map((panel) => [panel.pageKey, 1])),
    ...placeAfter(changes, changed),
    ...(changed.includes("group") && { doc: -1 }),
    ...((changed.includes("topic") || changed.includes("rule")) && { mention: "" }),
    ...changes,
  };
}

// One drag, or one spell of typing, is one step in the history.
function go(changes, during = null) {
  const all = withConsequences(changes);
  if (addressOf(all) === addressOf()) return;
  const goesOn = during !== null && during === gesture;
  if (!goesOn) endGesture();
  state = { ...state, ...all };
  gesture = during;
  if (goesOn) amendAddress();
  else history.pushState(null, "", addressOf());
  render();
}

// Soon, since browsers ignore a page that writes its address many times a second.
function amendAddress() {
  unwritten ??= setTimeout(catchUpAddress, 100);
}

function catchUpAddress() {
  if (unwritten) history.replaceState(null, "", addressOf());
  clearTimeout(unwritten);
  unwritten = null;
}

function endGesture() {
  catchUpAddress();
  gesture = null;
}
