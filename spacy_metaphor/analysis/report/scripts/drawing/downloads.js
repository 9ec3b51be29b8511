// Downloads. Each holds all its rows, not the page on show, and states the settings in force.

const MOST_PNG_ROWS = 600; // Browsers draw no taller canvas.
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
  const menu = element(
    "details",
    { className: "downloads", ontoggle: () => (problem.textContent = "") },
    element("summary", {}, "Download"),
    element("div", {}, item("CSV", saveCsv), item("PNG", png), item("SVG", saveSvg), holder && item("Print", print), problem),
  );
  return menu;
}

function closeMenus(but = null) {
  for (const menu of document.querySelectorAll(".downloads[open]")) menu.open = menu.contains(but);
}

function save(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: `metaphor-${name}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// As in writing/spreadsheet.py, an apostrophe goes before what a spreadsheet would run.
function csvCell(value) {
  if (typeof value === "number") return `${Number(value.toFixed(4))}`;
  let cell = oneLine(`${value ?? ""}`);
  if (/^'*\s*[=+\-@]/.test(cell) && !/^[+-]?\d+([.,]\d+)?$/.test(cell)) cell = `'${cell}`;
  // Always quoted, so that no locale's separator can start a new cell inside it.
  return cell && `"${cell.replaceAll('"', '""')}"`;
}

function saveCsv({ name, sheet, ignores }) {
  const settings = { ...sheet.settings, ...settingsInForce(ignores) };
  const records = sheet.rows.flatMap((row) => sheet.fields(row));
  const line = (cells) => `${cells.map(csvCell).join(",")}\r\n`;
  const lines = records.map((record) => line(Object.values({ ...record, ...settings })));
  const header = line(Object.keys({ ...records[0], ...settings }));
  // Without the first mark, Excel does not read UTF-8.
  save(`${name}.csv`, new Blob(["\ufeff", header, lines.join("")], { type: "text/csv" }));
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
