// What counts under the reader's settings. Every panel reads it, so all of them agree.

let view = null;

function updateView() {
  const key = JSON.stringify([...SETTINGS, ...FILTERS].map((name) => state[name]));
  if (key !== view?.key) view = new View(key, view?.topic.typed === state.topic ? view.topic : new Topic(state.topic));
}

const isChosenDoc = (doc, { group, doc: index } = state) => (!group || doc.group === group) && (index < 0 || doc.index === index);

class View {
  constructor(key, topic, mention = state.mention) {
    Object.assign(this, { key, topic, mention, memory: new Map() });
    this.isNarrowed = Boolean(state.domain || state.target) || topic.isSet;
    this.narrow();
  }

  // The rule of analysis/filtering/narrowing.py. A test holds the two equal.
  narrow() {
    const { content, vividness, rule } = state;
    const least = Math.floor(1e4 * state.threshold + 1e-6) / 1e4; // As the scores are rounded.
    const flagged = (this.flagged = new Uint8Array(marks.length));
    const isNovel = ({ novelty }) => study.min_novelty === null || (novelty !== null && novelty >= study.min_novelty);
    const passes = (mark) => (mark.checked || mark.score >= least) && (mark.content || !content) && isNovel(mark);
    let words = marks.filter((mark) => (flagged[mark.index] = passes(mark)));
    let [kept, someIdioms] = [flagged, idioms];
    const isKept = (mark) => kept[mark.index];
    const keepWords = (test) => {
      kept = new Uint8Array(marks.length);
      words = words.filter((mark) => (kept[mark.index] = test(mark)));
    };
    const [isNear, isAbout] = ["near", "about"].map((each) => this.topic.isSet && rule === each);
    if (isNear) {
      keepWords((mark) => this.isWanted(this.topic.near(mark)));
      someIdioms = idioms.filter((idiom) => this.isWanted(this.topic.near(idiom)));
    }
    const standsAlone = (phrase) => phrase.checked && study.min_novelty === null && (!isNear || this.isWanted(this.topic.near(phrase)));
    let somePhrases = phrases.filter((phrase) => phrase.marks.some(isKept) || standsAlone(phrase));
    if (isAbout || vividness > 1) {
      const isVivid = (phrase) => vividness === 1 || phrase.vividness >= vividness;
      somePhrases = somePhrases.filter((phrase) => isVivid(phrase) && (!isAbout || this.isWanted(this.topic.about(phrase))));
      const chosen = new Set(somePhrases);
      keepWords((mark) => chosen.has(mark.phrase));
      someIdioms = someIdioms.filter((idiom) => idiom.phrases.some((phrase) => chosen.has(phrase)));
    }
    const domainOf = ({ checked, given, marks }) => (checked ? given.domain : (surest(marks.filter((mark) => isKept(mark) && mark.domain))?.domain ?? ""));
    someIdioms = someIdioms.map((idiom) => ({ ...idiom, domain: domainOf(idiom) }));
    Object.assign(this, { isKept, findings: { words, phrases: somePhrases, idioms: someIdioms } });
  }

  isWanted(mention) {
    return mention !== "" && (!this.mention || mention === this.mention);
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

const FIXED_SETTINGS = ["min_novelty", "min_confidence", "phrase_threshold", "corrections", "model", "domain_lexicon", "idiom_list"];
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
