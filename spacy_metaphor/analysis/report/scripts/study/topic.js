// What a word is said of. This is the rule of analysis/filtering/topics.py, and a test holds the two equal.

const LETTER = "[\\p{L}\\p{N}_]";
const WORD = new RegExp(`${LETTER}+(?:['’-]${LETTER}+)*`, "gu");
const ENDS_IN_LETTER = new RegExp(`${LETTER}$`, "u");
const LONGEST_WORD = 40;
const MOST_WILDCARDS = 2;
const links = new Map(found.links.map(([own, ...linked]) => [`${own}`, linked]));

const termsOf = (typed) => [
  ...new Set(typed.split(/[,;]/).map((term) => oneLine(term).trim().replace(/^["“”'‘’]+|["“”'‘’]+$/g, ""))),
].filter(Boolean);

// What is wrong with a term, or "".
function faultOf(term) {
  if (!/[\p{L}\p{N}]/u.test(term)) return `“${term}” has no letters. Write it as in “econom*”.`;
  return term.split("*").length > MOST_WILDCARDS + 1 ? `“${term}” has more than ${MOST_WILDCARDS} wildcards.` : "";
}

const literally = (letter) => `\\u{${letter.codePointAt(0).toString(16)}}`;

// A pattern for each letter. Cases are spelt out, since "US" must be able to differ from "us".
function spell(term) {
  const [gap, apostrophe] = ["[\\s\\-‐‑]+", "['’]"];
  const special = { "*": `${LETTER}{0,${LONGEST_WORD}}`, "'": apostrophe, "’": apostrophe, " ": gap, "-": gap };
  return [...term].map((letter) => {
    const cases = [letter, letter.toLowerCase(), letter.toUpperCase()].filter((each) => [...each].length === 1);
    return special[letter] ?? `[${cases.map(literally).join("")}]`;
  });
}

function topicPattern(term) {
  if (term === term.toUpperCase() && study.function_words.includes(term.toLowerCase())) {
    return [...term].map(literally).join("");
  }
  const parts = spell(term);
  if (/(?![aeiou])[\p{L}\p{N}_]y$/iu.test(term)) parts.splice(-1, 1, "(?:[yY]|[iI][eE][sS])");
  else if (/\p{L}$/u.test(term)) parts.push(/([sxz]|[cs]h)$/i.test(term) ? "(?:[eE][sS])?" : "[sS]?");
  return parts.join("");
}

// Where the patterns match whole words. Looking behind in the pattern would be far slower.
function findWholeWords(patterns, wordStarts = "") {
  const ranges = [];
  const pattern = new RegExp(`(?:${patterns.join("|")})(?!${LETTER})`, "gu");
  for (let match; patterns.length && (match = pattern.exec(text)); ) {
    const start = match.index;
    const isWhole = wordStarts.includes(text[start]) || !ENDS_IN_LETTER.test(text.slice(Math.max(0, start - 2), start));
    if (isWhole) ranges.push({ start, end: pattern.lastIndex });
    else pattern.lastIndex = start + (text.codePointAt(start) > 0xffff ? 2 : 1);
  }
  return ranges;
}

// 1 for neighbours, and so on up to just past the window.
function distance(one, other) {
  const [start, end] = [Math.min(one.end, other.end), Math.max(one.start, other.start)];
  if (end - start > study.topic_window * LONGEST_WORD) return study.topic_window + 1;
  const gap = text.slice(start, end);
  let far = 1;
  for (WORD.lastIndex = 0; far <= study.topic_window && WORD.test(gap); ) far++;
  return far;
}

class Topic {
  constructor(typed) {
    const terms = termsOf(typed);
    this.typed = typed;
    this.fault = terms.map(faultOf).find(Boolean) ?? "";
    this.isSet = terms.length > 0 && !this.fault;
    this.mentions = findWholeWords(this.isSet ? terms.sort((a, b) => b.length - a.length).map(topicPattern) : []);
    this.starts = this.mentions.map(({ start }) => start);
    this.docs = new Set(this.starts.map(docAt));
    this.nearWords = new Map();
  }

  // The topic word that a phrase is said of, in lower case; or "".
  about({ start, spokenOf }) {
    for (let i = 0; i < spokenOf.length; i += 2) {
      const mention = this.mentions[countBelow(this.starts, start + spokenOf[i + 1]) - 1];
      if (mention?.end > start + spokenOf[i]) return wordOf(mention);
    }
    return "";
  }

  // The one that a word or idiom is near.
  near(item) {
    if (!this.docs.has(item.doc)) return "";
    return remembered(this.nearWords, item, () => this.findNear(item));
  }

  findNear(item) {
    const { mentions, starts } = this;
    let [nearest, least] = [null, study.topic_window];
    // The earlier of two wins. A topic word that is itself the metaphor is not said of itself.
    const consider = (mention, far) => {
      if (mention.start <= item.start && item.end <= mention.end) return;
      if (far < least || (far === least && !(nearest?.start < mention.start))) [nearest, least] = [mention, far];
    };
    for (const [first, last] of (links.size && links.get(`${item.start},${item.end}`)) || []) {
      const mention = mentions[countBelow(starts, last) - 1];
      if (mention?.end > first) consider(mention, 0);
    }
    const [at, sentence] = [countBelow(starts, item.start), sentenceAt(item.start)];
    for (const mention of mentions.slice(Math.max(at - 1, 0), at + 2)) {
      if (sentenceAt(mention.start) === sentence) consider(mention, distance(item, mention));
    }
    return nearest ? wordOf(nearest) : "";
  }
}

const sentenceAt = (offset) => countBelow(sentences, offset + 1);
const wordOf = (mention) => (mention.word ??= textOf(mention).toLowerCase());
