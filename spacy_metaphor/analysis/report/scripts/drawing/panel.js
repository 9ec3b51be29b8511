// A panel: a title, its controls, and one page of a table or a chart.
//
// `build` gives a sheet, or null to hide the panel. A sheet has `rows`; `columns` (see table.js) or
// a `chart`; and for its CSV, each row's `fields` or the `lines` behind them all (see sheets.js).
// It may have a `title`, a `note`, words for `empty`, and a `hint` that is for the screen alone.

const panels = [];
const isPrinting = () => document.body.matches(".printing");

class Panel {
  // ignores: the filters that are chosen in it, so that it keeps their other values on show.
  // reads: further settings that it depends on.  choices: its menus, as {label: {value: name}}.
  constructor({ name, title, build, size = 10, ignores = [], reads = [], choices = {}, tools = [] }) {
    Object.assign(this, { name, title, build, size, ignores, pageKey: `${name}-page` });
    DEFAULTS[this.pageKey] = 1;
    this.menus = Object.entries(choices).map(([label, options]) => this.makeMenu(label, options));
    this.listsBy = [...FILTERS.filter((key) => !ignores.includes(key)), ...reads, ...this.menus.map(({ id }) => id)];
    this.pager = makePager((page) => go({ [this.pageKey]: page }));
    this.heading = element("h2", {});
    this.note = note("");
    this.body = element("div", { className: "body" });
    this.node = element("section", { id: name, tabIndex: -1, ariaLabel: title });
    const source = () => ({ name, title: this.heading.textContent, sheet: this.sheet, ignores });
    filled(this.node, [
      element("div", { className: "tools" }, this.heading, tools, this.menus, this.pager.node, copyButton(source), downloadMenu(source, this.node)),
      this.note,
      this.body,
    ]);
    panels.push(this);
  }

  makeMenu(label, options) {
    const id = `${this.name}-${label}`;
    const pairs = options instanceof Map ? [...options] : Object.entries(options);
    DEFAULTS[id] = pairs[0]?.[0] ?? "";
    const menu = element("select", { id, ariaLabel: capitalised(label), autocomplete: "off" }, pairs.map((pair) => option(...pair)));
    menu.onchange = () => go({ [id]: menu.value });
    return menu;
  }

  // Only one page of a list is drawn, unless it is being printed whole.
  show(whole = false) {
    const inputs = JSON.stringify([view.key, this.listsBy.map((key) => state[key])]);
    const drawing = [inputs, state[this.pageKey], whole, isPrinting(), innerWidth].join();
    if (drawing === this.drawing) return;
    if (inputs !== this.inputs) this.rebuild();
    Object.assign(this, { inputs, drawing });
    if (this.sheet) redraw(this.body, this.draw(whole));
  }

  rebuild() {
    for (const menu of this.menus) {
      menu.value = state[menu.id];
      if (menu.selectedIndex < 0) menu.value = DEFAULTS[menu.id];
    }
    const sheet = (this.sheet = this.build(...this.menus.map((menu) => menu.value)));
    this.node.hidden = !sheet;
    if (!sheet) return;
    sheet.columns &&= sheet.columns.filter(Boolean);
    sheet.note = [sheet.note].flat().filter(Boolean).join(" ");
    this.heading.textContent = sheet.title ?? this.title;
    redraw(this.note, sheet.note, " ", element("span", { className: "hint" }, sheet.hint));
  }

  // A list that shrinks shows its last page, and the page asked for again when it grows back.
  draw(whole) {
    const { sheet, size } = this;
    const count = sheet.chart ? 1 : Math.max(1, Math.ceil(sheet.rows.length / size));
    const page = Math.max(1, Math.min(count, Math.floor(state[this.pageKey]) || 1));
    this.pager.show(page, count);
    const last = Math.min(page * size, sheet.rows.length);
    this.body.dataset.part = whole || count < 2 ? "" : `Rows ${number((page - 1) * size + 1)} to ${number(last)} of ${number(sheet.rows.length)}`;
    if (!sheet.rows.length) return element("p", { className: "empty" }, sheet.empty ?? "None with these settings.");
    if (sheet.chart) return sheet.chart(isPrinting() ? IMAGE.chart : this.body.clientWidth);
    return drawTable(sheet, whole ? sheet.rows : sheet.rows.slice((page - 1) * size, page * size));
  }
}
