// Save tables and pictures.

function download(name, url) {
  el("a", { download: name, href: url }).click();
}

// As in the study's CSV files, text that a spreadsheet would run gets a leading apostrophe.
function csvField(value) {
  if (typeof value === "number") return Number.isNaN(value) ? "" : String(value);
  const formula = /^[=+\-@\t\r]/.test(value) && !/^[+-]?\d*\.?\d+$/.test(value);
  return `"${formula ? "'" : ""}${value.replaceAll('"', '""')}"`;
}

function downloadCsv(name, rows) {
  const lines = rows.map((row) => `${row.map(csvField).join(",")}\n`);
  const url = URL.createObjectURL(new Blob(["\ufeff", lines.join("")], { type: "text/csv" }));
  download(`${name}.csv`, url);
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
