// What counts under the reader's settings. Every panel reads it, so all of them agree.

let view = null;

// Each step is taken again only if its own inputs have changed.
function updateView() {
  const keyOf = (...names) => JSON.stringify(names.flat().map((name) => state[name]));
  const [key, narrowedBy] = [keyOf(SETTINGS, FILTERS), keyOf("threshold", "content", "vividness", "confidence", "topic", "rule", "mention")];
  if (key === view?.key) return;
  if (state.confidence !== view?.confidence) takeAnswers(state.confidence);
  const topic = view?.topic.typed === state.topic ? view.topic : new Topic(state.topic);
  const narrowing = narrowedBy === view?.narrowedBy ? view.narrowing : new Narrowing(topic, state.mention);
  view = Object.assign(new View(narrowing), { key, narrowedBy, confidence: state.confidence });
}

// As in analysis/counting.py, an answer that the model is too unsure of counts as none.
function takeAnswers(least) {
  for (const phrase of phrases) {
    const { checked, given } = phrase;
    const sure = (answer, confidence) => (checked || (confidence ?? 1) >= least ? (answer ?? "") : "");
    phrase.domain = sure(given.domain, given.domain_confidence);
    phrase.targetDomain = sure(given.target_domain, given.target_domain_confidence);
    phrase.targetLemma = sure(given.target_lemma, given.target_confidence);
    phrase.mapping = phrase.domain && phrase.targetDomain && phrase.pair;
    for (const mark of phrase.marks) mark.targetDomain = phrase.targetDomain;
  }
}

const isChosenDoc = (doc, { group, doc: index } = state) => (!group || doc.group === group) && (index < 0 || doc.index === index);

// The findings that the settings and the topic leave. This is the rule of
// analysis/filtering/narrowing.py, and a test holds the two equal.
class Narrowing {
  constructor(topic, mention) {
    Object.assign(this, { topic, mention });
    const { content, vividness, rule } = state;
    const [isNear, isAbout] = ["near", "about"].map((each) => topic.isSet && rule === each);
    const least = Math.floor(1e4 * state.threshold + 1e-6) / 1e4; // As the scores are rounded.
    const flagged = markColumns.content.map((isContent, i) => markColumns.score[i] >= least && (isContent || !content));
    let [kept, someIdioms] = [flagged, idioms];
    if (isNear) {
      kept = flagged.map((is, i) => is && this.isWanted(topic.near(marks[i])));
      someIdioms = idioms.filter((idiom) => this.isWanted(topic.near(idiom)));
    }
    const holdsKept = ({ firstMark, stopMark }) => {
      for (let i = firstMark; i < stopMark; i++) if (kept[i]) return true;
      return false;
    };
    const standsAlone = (phrase) => phrase.checked && study.min_novelty === null && (!isNear || this.isWanted(topic.near(phrase)));
    let somePhrases = phrases.filter((phrase) => holdsKept(phrase) || standsAlone(phrase));
    if (isAbout || vividness > 1) {
      const isVivid = (phrase) => vividness === 1 || phrase.vividness >= vividness;
      somePhrases = somePhrases.filter((phrase) => isVivid(phrase) && (!isAbout || this.isWanted(topic.about(phrase))));
      const [inPhrases, isChosen] = [new Uint8Array(marks.length), new Uint8Array(phrases.length)];
      for (const { index, firstMark, stopMark } of somePhrases) {
        isChosen[index] = 1;
        for (let i = firstMark; i < stopMark; i++) inPhrases[i] = kept[i];
      }
      kept = inPhrases;
      someIdioms = someIdioms.filter((idiom) => idiom.phrases.some(({ index }) => isChosen[index]));
    }
    const isKept = (mark) => kept[mark.index];
    const domainOf = (idiom) => (idiom.checked ? idiom.given : surest(idiom.marks.filter((mark) => isKept(mark) && mark.domain)))?.domain ?? "";
    const findings = {
      words: marks.filter((_, i) => kept[i]),
      phrases: somePhrases,
      idioms: someIdioms.map((idiom) => ({ ...idiom, domain: domainOf(idiom), targetDomain: idiom.phrases[0]?.targetDomain ?? "" })),
    };
    Object.assign(this, { flagged, isKept, findings });
  }

  isWanted(mention) {
    return mention !== "" && (!this.mention || mention === this.mention);
  }
}

// Those of them that are in the chosen documents and domains, and their counts.
class View {
  constructor(narrowing) {
    Object.assign(this, narrowing, { narrowing, memory: new Map() });
    this.isNarrowed = Boolean(state.domain || state.target) || this.topic.isSet;
  }

  // The topic word for which a finding was kept.
  mentionOf(each) {
    if (!this.topic.isSet) return "";
    if (state.rule === "near") return this.topic.near(each.spokenOf ? (each.marks.find(this.isKept) ?? each) : each);
    return (each.phrases ?? [each.phrase ?? each]).map((phrase) => this.topic.about(phrase)).find(Boolean) ?? "";
  }

  once(key, workOut) {
    return remembered(this.memory, key, workOut);
  }

  // A panel in which a filter is chosen keeps its other values on show, by ignoring it.
  chosen(ignored) {
    return Object.fromEntries(["group", "doc", "domain", "target"].map((key) => [key, ignored.includes(key) ? DEFAULTS[key] : state[key]]));
  }

  isChosen(each, { domain, target } = state) {
    return (!domain || each.domain === domain) && (!target || each.targetDomain === target);
  }

  docs(ignored = []) {
    const chosen = this.chosen(ignored);
    return this.once(`docs ${chosen.doc} ${chosen.group}`, () => docs.filter((doc) => isChosenDoc(doc, chosen)));
  }

  pool(ignored = []) {
    return this.once(this.docs(ignored), () => new Pool(this.docs(ignored)));
  }

  // The "words", "phrases" or "idioms" that count, in the order of the texts.
  select(unit, ignored = []) {
    const chosen = this.chosen(ignored);
    return this.once(`${unit} ${JSON.stringify(chosen)}`, () => {
      if (chosen.domain || chosen.target) return this.select(unit, [...ignored, "domain", "target"]).filter((each) => this.isChosen(each, chosen));
      return chosen.group || chosen.doc >= 0 ? this.findings[unit].filter((each) => isChosenDoc(each.doc, chosen)) : this.findings[unit];
    });
  }

  hits(ignored = []) {
    return this.select(state.unit, ignored);
  }

  countsByDoc(ignored = []) {
    return this.once(this.hits(ignored), () => {
      const counts = new Int32Array(docs.length);
      for (const hit of this.hits(ignored)) counts[hit.doc.index]++;
      return counts;
    });
  }

  rankDomains(ignored = []) {
    return this.once(`domains ${JSON.stringify(this.chosen(ignored))}`, () =>
      ranked(this.hits([...ignored, "domain"]), (hit) => hit.domain).map((row) => ({ ...row, ...this.pool(ignored).tally(row.hits) })),
    );
  }
}

// The settings behind a panel's figures, for its downloads.
function settingsInForce(ignored = []) {
  const { group, doc, domain, target } = view.chosen(ignored);
  const settings = {
    threshold: state.threshold,
    content_words_only: state.content,
    min_vividness: state.vividness > 1 ? state.vividness : null,
    min_confidence: state.confidence || null,
    where: study.where,
    only_group: group,
    only_document: docs[doc]?.name,
    only_target_domain: target,
    only_domain: domain,
    ...(view.topic.isSet && { [state.rule]: state.topic, only_topic_word: ignored.includes("mention") ? "" : state.mention }),
    ...Object.fromEntries(FIXED_SETTINGS.map((key) => [key, study[key]])),
  };
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => (value ?? "") !== ""));
}

const FIXED_SETTINGS = ["min_novelty", "phrase_threshold", "corrections", "model", "domain_lexicon", "idiom_list"];
const writtenThreshold = (value) => (Number(value.toFixed(2)) === value ? value.toFixed(2) : `${value}`);

function describeSettings(ignored = []) {
  const describe = ([key, value]) => {
    if (key === "threshold") return `Threshold ${writtenThreshold(value)}`;
    if (key === "content_words_only") return value ? "content words only" : "function words included";
    const name = key === "only_group" ? groupColumn : key.replace("only_", "").replace("min_", "least ").replaceAll("_", " ");
    return `${isolated(name)}: ${isolated(`${value}`)}`;
  };
  return Object.entries(settingsInForce(ignored)).map(describe).join(" · ");
}
