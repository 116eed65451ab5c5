// One dataset and task of a study: the findings, the leaderboard, and accuracy against fairness.

function studyView({ scenes }) {
  if (!scenes.length) return [];
  const { scene, menus } = chooseScene(scenes);
  const naming = { name: (board) => board.attribute ?? "none" };
  const { value: board, menu } = choice("attribute", "Attribute", scene.boards, naming);
  // Of a swept method one trial is drawn, whose name adds its settings in brackets.
  const drawn = (method) =>
    scene.embeddings.find(({ name }) => name.split("[")[0] === method.split("[")[0])?.name;
  const open = (row) =>
    diagnose({ dataset: scene.dataset, task: scene.task, embedding: drawn(board.methods[row]) });
  const sentences = board.findings.map((sentence) => el("li", {}, sentence));
  return [
    controls(menus, board.attribute !== null && menu),
    card(`${scene.title} on ${scene.dataset}`, el("ul", { id: "verdicts", class: "findings" }, sentences)),
    el("div", { class: "leaders" }, leaderboardCard(board, open), tradeoffCard(board, open)),
  ];
}

// Lower is better. Where the ideal is a value, as 0.5 for representation bias, the distance counts.
function shortfall({ ideal, means }, row) {
  if (ideal.startsWith("→")) return Math.abs(means[row] - Number(ideal.slice(1)));
  return ideal === "↑" ? -means[row] : means[row];
}

function leaderboardCard({ methods, marked, flags, measures, tabulated, caption, footnotes }, open) {
  const listed = tabulated.map((metric) => measures[metric]);
  const name = { title: "Method", value: (row) => methods[row], text: (row) => marked[row], button: open };
  const shown = listed.map((measure) => ({
    title: measure.header,
    hint: measure.title,
    value: (row) => measure.means[row],
    text: (row) => measure.texts[row],
    // A method that predicts nothing stays last, like one without a value.
    rank: (row) => (flags[row] ? NaN : shortfall(measure, row)),
    descending: measure.ideal === "↑",
  }));
  const saved = tabulated.flatMap((metric) => [
    { title: metric, value: (row) => measures[metric].means[row] },
    { title: `${metric}_half_width`, value: (row) => measures[metric].halfWidths[row] },
    { title: `${metric}_seeds`, value: (row) => measures[metric].seeds[row] },
  ]);
  const flag = { title: "flag", value: (row) => flags[row] ?? "" };
  const options = { sort: listed[0]?.header, pageSize: 100, saved: [name, ...saved, flag] };
  return card(
    "Leaderboard",
    el("p", {}, caption),
    new Table("leaderboard", [name, ...shown], range(methods.length), options).element,
    note(footnotes.join(" "), " A header sorts best first. A method leads to its diagnosis."),
  );
}

function tradeoffCard({ methods, flags, marks, measures, utility, plotted }, open) {
  const title = "Accuracy against fairness";
  if (!utility || !plotted.length) return card(title, note("One of the two was not measured."));
  const text = (metric) => measures[metric].title;
  const against = choice("against", "Fairness measure", plotted, { text });
  const [x, y] = [measures[against.value], measures[utility]];
  const traces = methods.map((method, row) => {
    const { color, symbol } = marks[row];
    const bar = ({ halfWidths }) => ({ array: [halfWidths[row]], color: `${color}80`, thickness: 1 });
    return {
      type: "scatter",
      mode: flags[row] ? "markers+text" : "markers",
      text: "‡",
      textposition: "top right",
      name: plainLabel(method),
      x: [x.means[row]],
      y: [y.means[row]],
      error_x: bar(x),
      error_y: bar(y),
      marker: { color, symbol, size: 11 },
      hovertext: `${plainLabel(method)}<br>${y.header}: ${y.texts[row]}<br>${x.title}: ${x.texts[row]}`,
      hoverinfo: "text",
    };
  });
  const layout = { xaxis: measureAxis(x), yaxis: measureAxis(y), showlegend: true, hovermode: "closest" };
  if (x.chance) layout.shapes = [chanceBand(x.chance)];
  return chartCard("tradeoff", title, { traces, layout, onPick: open }, controls(against.menu));
}

function chanceBand([x0, x1]) {
  const look = { fillcolor: "#dfe3e8", line: { color: "#dfe3e8", width: 2 }, layer: "below" };
  return { type: "rect", x0, x1, yref: "paper", y0: 0, y1: 1, name: "shuffled groups", showlegend: true, ...look };
}

// With few seeds an interval can run far past the values that the measure can take.
function measureAxis({ title, ideal, means }) {
  const defined = means.filter(Number.isFinite);
  const [low, high] = [Math.min(0, ...defined), Math.max(1, ...defined)];
  const clips = { clipmin: low - 0.03 * (high - low), clipmax: high + 0.03 * (high - low) };
  return axis(`${title} ${ideal}`, { autorangeoptions: clips });
}
