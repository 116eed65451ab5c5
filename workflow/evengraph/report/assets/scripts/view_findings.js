// An audit's measures. Its findings are in the template.

function findingsView({ metrics }) {
  if (!metrics.metric.length) return [];
  const text = (title, texts, style) => ({ title, value: (row) => texts[row], style });
  const number = (title, { values, texts }) => ({
    title,
    value: (row) => values[row],
    text: (row) => texts[row],
  });
  const shown = [
    text("Embedding", metrics.embedding),
    text("Attribute", metrics.attribute),
    text("Measure", metrics.metric),
    number("Value", metrics.value),
    number("Low", metrics.low),
    number("High", metrics.high),
    text("Note", metrics.note, "prose"),
  ];
  const options = { pageSize: 25, search: "Search the measures" };
  const table = new Table("measures", shown, range(metrics.metric.length), options);
  return card("All measures", table.element, note("Low and High bound the value's interval."));
}
