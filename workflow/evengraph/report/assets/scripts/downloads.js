// Save tables and pictures.

function download(name, url) {
  el("a", { download: name, href: url }).click();
}

function downloadPicture(name, title, image, width, height) {
  const picture = el("canvas", { width: width + 40, height: height + 90 });
  const pen = picture.getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, picture.width, picture.height);
  pen.drawImage(image, 20, 70, width, height);
  Object.assign(pen, { fillStyle: INK, font: `24px ${FONT}` });
  pen.fillText(title, 20, 44, width);
  download(`${name}.png`, picture.toDataURL());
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
