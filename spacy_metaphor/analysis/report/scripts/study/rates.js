// Rates and their intervals, as `spacy-metaphor compare` gives them. A test holds the two equal.

const PER = 10000;
const FEWEST_DOCUMENTS = 5;
const rateOf = (count, size) => (size ? (PER * count) / size : 0);

// Some documents, pooled. Leaving out one of w words and c hits moves a rate R by (R w - c) / (W - w).
// Only c depends on what is counted, and it is mostly 0, so the rest is summed once.
class Pool {
  constructor(members) {
    const filled = members.filter((doc) => doc.words);
    const words = sum(filled, (doc) => doc.words);
    const share = (doc) => doc.words / (words - doc.words);
    Object.assign(this, { words, documents: filled.length, shares: sum(filled, share), squares: sum(filled, (doc) => share(doc) ** 2) });
  }

  // `hits` are in these documents, in the order of the texts.
  tally(hits) {
    const { words, documents: n } = this;
    const rate = words && hits.length / words;
    let [using, checked, moves, squares] = [0, 0, rate * this.shares, rate ** 2 * this.squares];
    for (let i = 0; i < hits.length; using++) {
      const [{ doc }, first] = [hits[i], i];
      for (; i < hits.length && hits[i].doc === doc; i++) checked += hits[i].checked;
      const move = (i - first) / (words - doc.words);
      moves -= move;
      squares += move * (move - (2 * rate * doc.words) / (words - doc.words));
    }
    const error = Math.sqrt(((n - 1) / n) * Math.max(0, squares - moves ** 2 / n));
    const range = n < FEWEST_DOCUMENTS ? null : interval(hits.length, words, studentT(n - 1) * error);
    return { count: hits.length, checked, words, documents: n, using, rate: PER * rate, range };
  }
}

// A 95% interval with the document as the unit, since the words within one are not independent,
// but never narrower than if they were.
function interval(count, words, margin) {
  const [low, high] = remembered(poissonIntervals, count, () => [count && poissonMean(count - 1, 0.975, -1.96), poissonMean(count, 0.025, 1.96)]);
  const rate = count / words;
  return [Math.max(0, Math.min(rate - margin, low / words)), Math.min(1, Math.max(rate + margin, high / words))].map((end) => PER * end);
}

// The 97.5% point of Student's t, by its Cornish-Fisher series: within 0.001 from 4 degrees up.
function studentT(degrees) {
  return [1.95996, 2.37227, 2.8225, 2.55585, 1.58953].reduce((t, c, i) => t + c / degrees ** i, 0);
}

const poissonIntervals = new Map();
const logFactorials = [0];

// The mean at which `count` or fewer have that `chance`: Newton's method, from Wilson and Hilferty's guess.
function poissonMean(count, chance, z) {
  while (logFactorials.length <= count) logFactorials.push(logFactorials.at(-1) + Math.log(logFactorials.length));
  const shape = count + 1;
  let mean = shape * (1 - 1 / (9 * shape) + z / (3 * Math.sqrt(shape))) ** 3;
  for (let step = 0; step < 6; step++) {
    let [term, ratio] = [1, 1];
    for (let k = count; k > 0 && term > 1e-15; k--) ratio += term *= k / mean;
    mean += ratio - chance / Math.exp(count * Math.log(mean) - mean - logFactorials[count]);
  }
  return mean;
}
