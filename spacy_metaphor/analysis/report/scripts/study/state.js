// All that the reader has chosen. It lives in the address, so that Back, reload and links work.

// The first settings. Panels add their own choices and pages.
const DEFAULTS = {
  threshold: study.threshold,
  content: study.content_words_only,
  phrased: false, // Count only the words that are in a phrase.
  group: "",
  domain: "",
  topic: study.about ?? "",
  near: "", // One of the topic's words.
  search: "",
  lemma: "",
  phrase: "",
  idiom: "",
  find: "",
  section: -1, // Where the texts are open, if not at `word`.
  word: -1,
};
const FILTERS = ["group", "domain", "topic", "near"];
const NO_QUERY = { search: "", lemma: "", phrase: "", idiom: "" };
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
    phrased: () => study.has_phrases,
    group: (value) => groups.some(({ name }) => name === value),
    domain: (value) => domains.includes(value),
    section: (value) => value in sections,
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
    ...(changed.some((key) => FILTERS.includes(key)) && { section: -1, word: -1 }),
    ...(changed.includes("topic") && { near: "" }),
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
  // Browsers ignore a page that writes its address many times a second.
  if (goesOn) unwritten ??= setTimeout(catchUpAddress, 200);
  else history.pushState(null, "", addressOf());
  render();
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
