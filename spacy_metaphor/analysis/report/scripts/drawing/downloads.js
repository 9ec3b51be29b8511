// Downloads and copies. Each holds all its rows, not the page on show, and states the settings in force.

const MOST_PNG_ROWS = 600; // Browsers draw no taller canvas.
const ROWS_A_PAGE = 40;
let printed = null; // The one panel to print, if not all.

// `source` gives the file's name, a title, a sheet and the filters that the sheet ignores.
function downloadMenu(source, holder = null) {
  const problem = note("");
  const item = (label, action) => button({ onclick: () => (menu.open = Boolean(action(source()))) }, label);
  const png = (chosen) => {
    if (chosen.sheet.chart || chosen.sheet.rows.length <= MOST_PNG_ROWS) return void savePng(chosen);
    return (problem.textContent = `A PNG holds ${MOST_PNG_ROWS} rows. Filter them, or take the SVG.`);
  };
  const print = () => {
    printed = holder;
    window.print();
  };
  const printItem = item("Print", print);
  const refresh = () => {
    const { sheet } = source();
    const pages = sheet.chart ? 1 : Math.ceil((sheet.rows.length * (sheet.linesEach ?? 1)) / ROWS_A_PAGE);
    printItem.textContent = pages > 1 ? `Print, about ${number(pages)} pages` : "Print";
    problem.textContent = "";
  };
  const menu = element(
    "details",
    { className: "downloads" },
    element("summary", { onclick: refresh }, "Download"),
    element("div", {}, item("CSV", saveCsv), item("PNG", png), item("SVG", saveSvg), holder && printItem, problem),
  );
  return menu;
}

function copyButton(source) {
  const node = button({ className: "copy", ariaLive: "polite" }, "Copy");
  node.onclick = async () => {
    node.textContent = await copy(source()).then(() => "Copied", () => "Not copied");
    setTimeout(() => (node.textContent = "Copy"), 2000);
  };
  return node;
}

// As a table for a word processor, and with tabs for a spreadsheet.
async function copy({ title, sheet, ignores }) {
  const columns = sheet.columns?.filter((column) => !column.bar && !column.isForScreen);
  const shown = (row) => columns.map((column) => plainText(withAside(column, row)).trim());
  const cells = columns ? [columns.map(({ head }) => head ?? ""), ...sheet.rows.map(shown)] : asGrid(recordsOf(sheet));
  const [heads, ...rows] = cells.map((row) => row.map(spreadsheetCell));
  const [above, below] = [[title, sheet.note], [describeSettings(ignores)]].map((lines) => lines.filter(Boolean).map(spreadsheetCell));
  const line = (row) => row.map((cell) => (cell.startsWith('"') ? inQuotes(cell) : cell)).join("\t");
  const plain = [...above.map((each) => [each]), heads, ...rows, below].map(line).join("\n");
  const paragraph = (words) => element("p", {}, words);
  const tableRow = (tag, row) => element("tr", {}, row.map((cell) => element(tag, {}, cell)));
  const table = element("table", {}, tableRow("th", heads), rows.map((row) => tableRow("td", row)));
  const html = element("div", {}, above.map(paragraph), table, below.map(paragraph)).innerHTML;
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": plain, "text/html": html })]);
}

function closeMenus(but = null) {
  for (const menu of document.querySelectorAll(".downloads[open]")) menu.open = menu.contains(but);
}

function save(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: `metaphor-${name}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// As in writing/spreadsheet.py: a space for each control character, so that offsets still hold,
// and an apostrophe before what a spreadsheet would run.
const unbroken = (string) => string.replace(/[\p{Cc}\u2028\u2029]/gu, " ");

function spreadsheetCell(value) {
  if (typeof value === "number") return `${Number(value.toFixed(4))}`;
  const cell = unbroken(`${value ?? ""}`);
  return /^'*\s*[=+\-@]/.test(cell) && !/^[+-]?\d+([.,]\d+)?$/.test(cell) ? `'${cell}` : cell;
}

const inQuotes = (cell) => `"${cell.replaceAll('"', '""')}"`;
const recordsOf = (sheet) => sheet.rows.flatMap((row) => sheet.fields(row));
const asGrid = (records) => [Object.keys(records[0] ?? {}), ...records.map(Object.values)];

function saveCsv({ name, sheet, ignores }) {
  const settings = { ...sheet.settings, ...settingsInForce(ignores) };
  const grid = sheet.lines?.() ?? asGrid(recordsOf(sheet).map((record) => ({ ...record, ...settings })));
  // Text is always quoted, so that no locale's separator can start a new cell inside it.
  const cell = (value) => (value && typeof value === "string" ? inQuotes(spreadsheetCell(value)) : spreadsheetCell(value));
  const lines = grid.map((row) => `${row.map(cell).join(",")}\r\n`);
  // Without the first mark, Excel does not read UTF-8.
  save(`${name}.csv`, new Blob(["\ufeff", lines.join("")], { type: "text/csv" }));
}

const asSvg = ({ title, sheet, ignores }) =>
  new XMLSerializer().serializeToString(drawImage(title, sheet, describeSettings(ignores)));

function saveSvg(source) {
  save(`${source.name}.svg`, new Blob([asSvg(source)], { type: "image/svg+xml" }));
}

async function savePng(source) {
  const image = element("img", { src: `data:image/svg+xml;charset=utf-8,${encodeURIComponent(asSvg(source))}` });
  await image.decode();
  const canvas = element("canvas", { width: 2 * image.width, height: 2 * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => save(`${source.name}.png`, blob));
}
