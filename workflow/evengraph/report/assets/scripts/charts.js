// A study's charts, drawn by Plotly. An audit's page does without the library.

// Plotly reads tags and entities in its labels.
function plainLabel(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

function axis(title, more = {}) {
  return { title: { text: plainLabel(title), standoff: 8 }, automargin: true, zeroline: false, ...more };
}

function chartCard(id, title, { traces, layout, onPick, height }, ...more) {
  const plot = el("div", { id, class: "chart", role: "img", "aria-label": title });
  if (height) plot.style.height = `${height}px`;
  onceShown(async () => {
    const common = { font: { family: FONT }, margin: { t: 10, r: 10, b: 40, l: 50 } };
    const config = { displayModeBar: false, responsive: true, typesetMath: false };
    await Plotly.newPlot(plot, traces, { ...common, showlegend: false, ...layout }, config);
    if (onPick) plot.on("plotly_click", ({ points }) => onPick(points[0].curveNumber));
    return () => Plotly.purge(plot);
  });
  const save = async () => {
    const size = { width: plot.clientWidth, height: plot.clientHeight, scale: 2 };
    download(`${id}.png`, await Plotly.toImage(plot, { format: "png", ...size }));
  };
  return cardWithTools(title, toolButton(`${id}-png`, "PNG", "Save this picture", save), plot, more);
}
