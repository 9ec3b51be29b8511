// What counts under the reader's settings. Every panel reads it, so all of them agree.

const VIEW_KEYS = ["threshold", "content", "phrased", ...FILTERS];
let view = null;

function updateView() {
  const key = JSON.stringify(VIEW_KEYS.map((name) => state[name]));
  if (key !== view?.key) view = new View(key, view?.topic.typed === state.topic ? view.topic : new Topic(state.topic));
}

// A mark is flagged by the threshold, kept by the topic, and shown by the group and domain.
class View {
  constructor(key, topic) {
    Object.assign(this, { key, topic, domain: domainId(state.domain), counts: new Map(), rankings: new Map() });
    this.docs = state.group ? groups.find(({ name }) => name === state.group).docs : docs;
    this.hasDoc = new Uint8Array(docs.length);
    for (const doc of this.docs) this.hasDoc[doc.index] = 1;
    this.isNarrowed = Boolean(this.domain) || topic.isSet;

    const { threshold, content, phrased } = state;
    this.flagged = new Uint8Array(marks.count);
    for (let i = 0; i < marks.count; i++) {
      const isCounted = (!content || marks.content[i]) && (!phrased || marksInPhrases[i]);
      this.flagged[i] = isCounted && marks.score[i] >= threshold ? 1 : 0;
    }
    this.kept = topic.isSet ? new Uint8Array(marks.count) : this.flagged;
    for (const [mark, word] of topic.ofMarks) if (this.isAbout(word)) this.kept[mark] = this.flagged[mark];

    this.shown = new Uint8Array(marks.count);
    this.metaphors = [];
    for (let i = 0; i < marks.count; i++) {
      if (!this.kept[i] || !this.isChosen(i)) continue;
      this.shown[i] = 1;
      this.metaphors.push(i);
    }
    this.phrases = phrases.filter((phrase) => this.isWithin(phrase) && this.holdsKept(phrase));
    // An idiom stands whether or not its words are flagged.
    this.idioms = idioms.filter((idiom) => this.isWithin(idiom) && this.isAbout(topic.wordFor(idiom)));
  }

  isAbout(word) {
    return !this.topic.isSet || (Boolean(word) && (!state.near || word === state.near));
  }

  isChosen(mark) {
    return this.hasDoc[marks.doc[mark]] && (!this.domain || marks.domain[mark] === this.domain);
  }

  isWithin(expression) {
    return this.hasDoc[expression.doc.index] && (!this.domain || this.domainOf(expression) === state.domain);
  }

  holdsKept(phrase) {
    for (const mark of phrase.marks) if (this.kept[mark]) return true;
    return false;
  }

  domainOf(expression) {
    if (expression.domain !== null) return expression.domain;
    const named = this.surest(expression.marks.filter((mark) => marks.domain[mark]));
    return named === undefined ? "" : domains[marks.domain[named]];
  }

  surest(candidates) {
    return candidates.filter((mark) => this.kept[mark]).sort((a, b) => marks.score[b] - marks.score[a])[0];
  }

  // Each document's metaphors of one domain, or with 0 of any.
  countsByDoc(domain = this.domain) {
    return remembered(this.counts, domain, () => {
      const counts = new Int32Array(docs.length);
      if (domain) for (const mark of marksByDomain[domain]) counts[marks.doc[mark]] += this.kept[mark];
      else for (let mark = 0; mark < marks.count; mark++) counts[marks.doc[mark]] += this.kept[mark];
      return counts;
    });
  }

  // The domains that some documents use, commonest first.
  rankDomains(within) {
    return remembered(this.rankings, within, () =>
      between(1, domains.length)
        .map((id) => ({ id, name: domains[id], ...tally(within, this.countsByDoc(id)) }))
        .filter(({ id, count }) => count || id === this.domain)
        .sort((a, b) => b.count - a.count),
    );
  }
}

// The settings behind a panel's figures, for its downloads. A panel may ignore what is chosen in it.
function settingsInForce(ignored = []) {
  const filter = (key) => (ignored.includes(key) ? "" : state[key]);
  const settings = {
    threshold: state.threshold,
    content_words_only: state.content,
    in_phrases_only: state.phrased || "",
    only_group: filter("group"),
    only_domain: filter("domain"),
    about: view.topic.isSet ? state.topic : "",
    only_topic_word: view.topic.isSet ? filter("near") : "",
    min_novelty: study.min_novelty,
    phrase_threshold: study.phrase_threshold,
    model: study.model,
    domain_lexicon: study.domain_lexicon,
    idiom_list: study.idiom_list,
  };
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== "" && value !== null));
}

const writtenThreshold = (value) => (Number(value.toFixed(2)) === value ? value.toFixed(2) : `${value}`);

function describeSettings(ignored = []) {
  const wording = {
    threshold: (value) => `Threshold ${writtenThreshold(value)}`,
    content_words_only: (value) => (value ? "content words only" : "function words included"),
    in_phrases_only: () => "words in phrases only",
    only_group: (value) => `${groupColumn}: ${value}`,
    only_domain: (value) => `domain: ${value}`,
    about: (value) => `topic: ${value}`,
    only_topic_word: (value) => `topic word: ${value}`,
    min_novelty: (value) => `least novelty ${value}`,
  };
  return Object.entries(settingsInForce(ignored))
    .map(([key, value]) => wording[key]?.(value) ?? `${key.replace("_", " ")} ${value}`)
    .join(" · ");
}
