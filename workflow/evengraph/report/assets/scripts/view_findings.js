// An audit's measures. Its findings are in the template.

function findingsView({ metrics, groups }) {
  return [
    measuresCard("measures", "All measures", metrics),
    measuresCard("groups", "Each group's values", groups),
  ];
}

// Each column has a title and texts, and values too if they are numbers.
function measuresCard(id, heading, listed) {
  const rows = range(listed[0].texts.length);
  if (!rows.length) return null;
  const shown = listed.map(({ title, texts, values = texts }) => ({
    title,
    value: (row) => values[row],
    text: (row) => texts[row],
    style: title === "Note" ? "prose" : undefined,
  }));
  const table = new Table(id, shown, rows, { pageSize: 25, search: "Search the measures" });
  return card(heading, table.element, note("Low and High bound the value's 95% interval."));
}
