// The graph in numbers.

const MOST_BINS = 60;

async function summaryView({ scenes }) {
  const { scene, menus } = chooseScene(scenes);
  const head = menus.length > 0 && controls(menus[0]);
  const reason = whyUndrawable(scene.graph);
  if (reason) return [head, reason];
  const graph = await load(scene.graph.source);
  const { summary } = graph;
  return [
    head,
    el("div", { class: "aside" }, countsCard(graph), degreesCard(summary.nodesByDegree)),
    graph.attributes.map((attribute, index) =>
      attributeCards(`attribute-${index}`, graph, attribute, summary.attributes[index]),
    ),
  ];
}

function countsCard(graph) {
  const { summary } = graph;
  const sides = [["Users", graph.users, whole], ["Items", summary.nodes - graph.users, whole]];
  const rows = [
    ["Nodes", summary.nodes, whole],
    ...(graph.twoSided ? sides : []),
    [graph.directed ? "Directed edges" : "Edges", summary.edges, whole],
    ["Average degree", summary.average_degree, decimal],
    ["Components", summary.components, whole],
    ["Nodes with no edge", summary.isolated, whole],
    ["Density", summary.density ?? NaN, (value) => (value ? value.toPrecision(3) : decimal(value))],
    ["Triangles", summary.triangles, whole],
    ["Average clustering", summary.clustering, decimal],
  ];
  const shown = [
    { title: "Statistic", value: (row) => rows[row][0] },
    { title: "Value", value: (row) => rows[row][1], text: (row) => rows[row][2](rows[row][1]) },
  ];
  return card(
    "The whole graph",
    new Table("statistics", shown, range(rows.length)).element,
    graph.directed && note("Degrees, components, triangles and clustering ignore direction."),
    summary.weighted && note("Only the assortativity uses the edges' weights."),
    summary.notes.map((text) => note(text)),
  );
}

function degreesCard(nodesByDegree) {
  const width = Math.ceil(nodesByDegree.length / MOST_BINS);
  const firsts = range(Math.ceil(nodesByDegree.length / width)).map((bin) => bin * width);
  const counts = firsts.map((first) => sum(nodesByDegree.subarray(first, first + width)));
  const describe = (bin) => `Degree ${firsts[bin]}${width > 1 ? `–${firsts[bin] + width - 1}` : ""}`;
  const bins = { start: -0.5, width, counts, finest: 1, describe };
  return histogramCard("degrees", "Degrees", { measure: "Degree", ...bins });
}

function valuesCard(id, { name, values }) {
  const [title, known] = [`Values of ${name}`, values.filter(Number.isFinite).sort()];
  if (!known.length) return card(title, note("None is known."));
  const span = known.at(-1) - known[0] || 1;
  const width = roundStep(Math.max(span / MOST_BINS, known.every(Number.isInteger) ? 1 : 0));
  // Rounding would put 0.3 in the bin below.
  const binOf = (value) => Math.floor(value / width + 1e-9);
  const first = binOf(known[0]);
  const counts = Array(binOf(known.at(-1)) - first + 1).fill(0);
  for (const value of known) counts[binOf(value) - first]++;
  const edge = (bin) => plainNumber((first + bin) * width);
  const describe = (bin) => `From ${edge(bin)} to below ${edge(bin + 1)}`;
  const bins = { start: first * width, width, counts, finest: width, describe };
  return histogramCard(id, title, { measure: name, ...bins });
}

function attributeCards(id, graph, attribute, mixing) {
  const { name, groups } = attribute;
  const meaning = groups
    ? "1 if edges stay in their group, 0 if they ignore it"
    : "the correlation between the two ends of an edge";
  const r = mixing.r === null ? `undefined (${mixing.whyNoR})` : `${decimal(mixing.r)} (${meaning})`;
  const facts = [
    el("p", {}, el("b", {}, "Assortativity: "), r),
    mixing.unknown > 0 && note(`Unknown for ${counted(mixing.unknown, "node")}, left out here.`),
  ];
  let cards;
  if (groups) {
    const known = sum(mixing.sizes);
    const shown = [
      { title: "Group", value: (code) => groups[code] },
      countColumn("Nodes", (code) => mixing.sizes[code]),
      decimalColumn("Share", (code) => mixing.sizes[code] / known),
    ];
    const sizes = new Table(`${id}-groups`, shown, range(groups.length), { pageSize: 10 });
    cards = [card(`Groups of ${name}`, sizes.element, facts), mixingCard(id, graph, attribute, mixing)];
  } else {
    cards = [card(`${name} (continuous)`, facts), valuesCard(id, attribute)];
  }
  return el("div", { class: "aside" }, cards);
}

function mixingCard(id, graph, { name, groups }, { mixed, matrix }) {
  const title = `Mixing by ${name}: where each group's edges lead`;
  if (!matrix.flat().some(Boolean)) return card(title, note("No edge has a group at both ends."));
  const [names, positions] = [mixed.map((code) => groups[code]), range(mixed.length)];
  const shares = matrix.map((counts, from) => endShares(counts, from, graph.directed));
  const describe = (from, to) =>
    `${names[from]} ${graph.directed ? "to" : "and"} ${names[to]}: ${counted(matrix[from][to], "edge")}`;
  const shown = [
    { title: graph.directed ? "From" : "Group", value: (row) => names[row] },
    ...positions.map((to) => countColumn(names[to], (from) => matrix[from][to])),
  ];
  const table = new Table(`${id}-matrix`, shown, positions, { pageSize: mixed.length });
  return matrixCard(
    `${id}-mixing`,
    title,
    { names, shares, describe },
    mixed.length < groups.length && note(`Only the ${mixed.length} largest groups are counted.`),
    el(
      "details",
      {},
      el("summary", {}, "Numbers of edges"),
      table.element,
      !graph.directed && note("An edge between two groups is in both of their cells."),
    ),
  );
}

// An undirected edge inside a group leads there from both of its ends.
function endShares(counts, own, directed) {
  const ends = counts.map((count, to) => (to === own && !directed ? 2 * count : count));
  return ends.map((count) => count / sum(ends));
}
