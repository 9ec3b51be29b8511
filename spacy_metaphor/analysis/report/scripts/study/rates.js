// Rates and their intervals, as `spacy-metaphor compare` gives them. A test holds the two equal.

const PER = 10000;
const FEWEST_DOCUMENTS = 5;
const rateOf = (count, size) => (size ? (PER * count) / size : 0);

// Some documents' counts, pooled.
function tally(members, counts) {
  let [count, size, using] = [0, 0, 0];
  for (const doc of members) {
    count += counts[doc.index];
    size += doc.words;
    using += counts[doc.index] ? 1 : 0;
  }
  const rate = rateOf(count, size);
  return { count, words: size, documents: members.length, using, rate, range: interval(members, counts, count, size) };
}

// A 95% interval with the document as the unit, since the words within one are not independent:
// a jackknife that leaves out one document at a time.
function interval(members, counts, count, size) {
  const rate = rateOf(count, size);
  let [n, shifts, squares] = [0, 0, 0];
  for (const doc of members) {
    if (!doc.words) continue;
    const shift = rateOf(count - counts[doc.index], size - doc.words) - rate;
    n += 1;
    shifts += shift;
    squares += shift * shift;
  }
  if (n < FEWEST_DOCUMENTS) return null;
  if (!count) return [0, Math.min(PER, rateOf(3.689, size))]; // Poisson's bound: no use seen is not no use.
  const margin = studentT(n - 1) * Math.sqrt(((n - 1) / n) * Math.max(0, squares - shifts ** 2 / n));
  return [Math.max(0, rate - margin), Math.min(PER, rate + margin)];
}

// The 97.5% point of Student's t, by its Cornish-Fisher series: within 0.001 from 4 degrees up.
function studentT(degrees) {
  return [1.95996, 2.37227, 2.8225, 2.55585, 1.58953].reduce((t, c, i) => t + c / degrees ** i, 0);
}
