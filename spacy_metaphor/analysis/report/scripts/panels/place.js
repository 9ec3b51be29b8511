// Where she is in the texts: the offset of the first line that their pane shows.

const pane = byId("text");
const readWord = (word) => ({ word, at: -1 });
const openOffset = () => (state.at < 0 && state.word >= 0 ? words.start[state.word] : state.at);
const nodeOf = (section) => byId(`section-${section.start}`);

function isReaderInSight() {
  const { top, bottom } = pane.getBoundingClientRect();
  return top < innerHeight && bottom > 0;
}

// Where a character of the open page is drawn.
function boxAt(offset) {
  const section = sectionAt(offset);
  const nodes = document.createTreeWalker(nodeOf(section), NodeFilter.SHOW_TEXT);
  let left = offset - section.start;
  while (nodes.nextNode() && left >= nodes.currentNode.length) left -= nodes.currentNode.length;
  const range = new Range();
  range.selectNode(nodes.currentNode);
  if (left < nodes.currentNode.length) range.setStart(nodes.currentNode, left);
  return range.getClientRects()[0] ?? range.getBoundingClientRect();
}

function placeInView() {
  const { top } = pane.getBoundingClientRect();
  const section = reader.page.find((each) => nodeOf(each).getBoundingClientRect().bottom > top + 4) ?? reader.page.at(-1);
  if (!section) return -1;
  const above = countBelow(between(section.start, section.end - 1), top + 4, (at) => boxAt(at).bottom);
  return section.start + above;
}

const placeToKeep = () => (isReaderInSight() ? placeInView() : state.at);

// No setting moves the passage that she is reading. A filter starts the texts anew only if they
// are out of sight, or it leaves her document out.
function placeAfter(changes, changed) {
  const [isFiltered, isAdjusted] = [FILTERS, SETTINGS].map((keys) => changed.some((key) => keys.includes(key)));
  if (!isFiltered && !isAdjusted) return {};
  const at = placeToKeep();
  const staysOpen = isReaderInSight() && at >= 0 && isChosenDoc(docAt(at), { ...state, ...changes });
  return isFiltered && !staysOpen ? { at: -1, word: -1 } : { at };
}

// Scrolls the pane alone, and only as far as the part of it that is in the window needs.
function scrollToPlace() {
  const frame = pane.getBoundingClientRect();
  if (state.at >= 0) {
    if (state.at === placeInView()) return;
    const section = sectionAt(state.at);
    const box = state.at === section.doc.start ? nodeOf(section).closest("article").getBoundingClientRect() : boxAt(state.at);
    pane.scrollTop += box.top - frame.top;
  } else if (byId("selected")) {
    const box = byId("selected").getBoundingClientRect();
    const bottom = frame.top < innerHeight ? Math.min(frame.bottom, innerHeight) : frame.bottom;
    if (box.top < frame.top || box.bottom > bottom) pane.scrollTop += box.top - frame.top - (bottom - frame.top) / 4;
  }
}

// The address follows her, so that a reload finds the same line.
function followScroll() {
  state = { ...state, at: placeInView() };
  amendAddress();
}
