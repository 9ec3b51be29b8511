// Building the page. Strings always become text nodes, so nothing in a user's text is markup.

const byId = (id) => document.getElementById(id);
const [number, tenths] = [0, 1].map(
  (digits) => new Intl.NumberFormat("en", { minimumFractionDigits: digits, maximumFractionDigits: digits }).format,
);
const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const signed = (value) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(2)}`;
const writtenRate = (rate) => (rate < 99.95 ? tenths : number)(rate);
// Rounded down, so that 0.799 doesn't read as 0.80 while a threshold of 0.80 leaves it out.
const writtenScore = (score) => (score === null ? "" : (Math.floor(100 * score + 1e-9) / 100).toFixed(2));
// Right-to-left text, left bare, would reorder the words and figures around it.
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const isolated = (string) =>
  RIGHT_TO_LEFT.test(string) ? `\u2066${string.replace(/[\u202a-\u202e\u2066-\u2069]/g, "")}\u2069` : string;
const quoted = (string) => `“${isolated(string)}”`;
const capitalised = (name) => name.charAt(0).toUpperCase() + name.slice(1);

function filled(node, children) {
  for (const child of children.flat(3)) if (child) node.append(child);
  return node;
}

const element = (tag, properties, ...children) =>
  filled(Object.assign(document.createElement(tag), properties), children);

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return filled(node, children);
}

const note = (words) => element("p", { className: "note" }, words);
const button = (properties, ...label) => element("button", { type: "button", ...properties }, ...label);
const option = (value, label) => element("option", { value }, label);

// A real link to another state, which can also be copied or opened in a new tab. Its address is
// worked out only when she comes to it.
function link(changes, ...content) {
  const node = element("a", { href: "#" }, ...content);
  node.onfocus = node.onpointerenter = () => (node.href = addressOf(withConsequences(changes)));
  node.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(changes);
    reveal(changes);
  };
  return node;
}

// Choosing what is already chosen lets it go.
const toggled = (key, value) => ({ [key]: state[key] === value ? DEFAULTS[key] : value });
const showLines = (changes) => ({ ...NO_QUERY, "lines-uses": "all", "lines-page": 1, ...changes });

// Controls are built once, so that they keep their place and the focus.
function makePager(turnTo) {
  let [page, count] = [1, 1];
  const turn = (to) => turnTo(Math.max(1, Math.min(count, Math.round(to) || 1)));
  const box = element("input", { type: "number", ariaLabel: "Page", min: 1, autocomplete: "off" });
  box.onchange = () => {
    turn(box.value);
    box.value = page;
  };
  const total = element("span", {});
  const node = element(
    "div",
    { className: "pager" },
    button({ ariaLabel: "Previous page", onclick: () => turn(page - 1) }, "‹"),
    box,
    total,
    button({ ariaLabel: "Next page", onclick: () => turn(page + 1) }, "›"),
  );
  const show = (...place) => {
    [page, count] = place;
    Object.assign(box, { max: count, value: page });
    total.textContent = `of ${number(count)}`;
    node.classList.toggle("idle", count < 2);
  };
  return { node, show };
}

// Draws anew, and leaves the keyboard where it was.
function redraw(holder, ...content) {
  const stops = () => [...holder.querySelectorAll("a, button, summary")];
  const place = stops().indexOf(document.activeElement);
  holder.replaceChildren(filled(document.createDocumentFragment(), content));
  if (place >= 0) stops()[place]?.focus({ preventScroll: true });
}

const FONT = "Helvetica, Arial, sans-serif";
const ruler = document.createElement("canvas").getContext("2d");

function widthOf(string, size, weight = "normal") {
  ruler.font = `${weight} ${size}px ${FONT}`;
  return ruler.measureText(string).width;
}
