// Building the page. Strings always become text nodes, so nothing in a user's text is markup.

const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");
const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const signed = (value) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(2)}`;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter((child) => child !== null));
  return node;
}

const note = (text) => element("p", { className: "note" }, text);
const link = (onclick, ...content) =>
  element("button", { type: "button", className: "link", onclick }, ...content);

// Columns are [heading, class].
function table(columns, rows) {
  const line = (tag, cells) =>
    element("tr", {}, cells.map((cell, i) => element(tag, { className: columns[i][1] }, cell)));
  return element(
    "table",
    {},
    element("thead", {}, line("th", columns.map(([heading]) => heading))),
    element("tbody", {}, rows.map((cells) => line("td", cells))),
  );
}

function bar(value, most, range = null) {
  const share = (x) => `${most ? (100 * x) / most : 0}%`;
  const whisker = range && element("b", { style: `left:${share(range[0])};right:${share(most - range[1])}` });
  return element("div", { className: "bar" }, element("i", { style: `width:${share(value)}` }), whisker);
}

function pager(page, count, turnTo) {
  if (count < 2) return null;
  const turn = (to, label) => (event) => {
    const holder = event.target.closest("[id]");
    turnTo(Math.max(0, Math.min(count - 1, to(event))));
    // The controls were drawn anew: keep the keyboard's place.
    holder.querySelector(`[aria-label="${label}"]`).focus({ preventScroll: true });
  };
  const step = (sign, ariaLabel, by) =>
    element("button", { type: "button", ariaLabel, onclick: turn(() => page + by, ariaLabel) }, sign);
  const onchange = turn((event) => Math.round(event.target.value) - 1, "Page");
  return element(
    "div",
    { className: "pager" },
    step("‹", "Previous page", -1),
    element("input", { type: "number", ariaLabel: "Page", min: 1, max: count, value: page + 1, onchange }),
    `of ${number(count)}`,
    step("›", "Next page", 1),
  );
}

// Only one page of a list is ever drawn, so its length costs nothing.
function showPaged(holder, items, size, draw, page = 0) {
  const turnTo = (to) => showPaged(holder, items, size, draw, to);
  const shown = items.length ? draw(items.slice(page * size, (page + 1) * size)) : note("None.");
  holder.replaceChildren(shown, pager(page, Math.ceil(items.length / size), turnTo) ?? "");
}
