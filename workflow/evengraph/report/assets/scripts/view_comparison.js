// Two embeddings on one layout, their difference, and their scores per community.

const FEW_EDGES = 2_000;
const EDGE_FILTERS = {
  "longest tenth": (isLong) => isLong,
  "all but the longest tenth": (isLong) => !isLong,
  all: () => true,
  none: () => false,
};

async function comparisonView({ scenes }) {
  const { scene, menus } = chooseScene(scenes);
  const sides = [chooseEmbedding("embedding", "Embedding", scene)];
  if (scene.embeddings.length > 1) {
    const embeddings = scene.embeddings.filter((other) => other !== sides[0].value);
    sides.push(chooseEmbedding("versus", "Compared with", { embeddings }));
  }
  menus.push(...sides.map((side) => side.menu));
  const chosen = sides.map((side) => side.value);
  const reason = whyUndrawable(...chosen, scene.graph);
  if (reason) return [controls(menus), reason];

  const [graph, ...embeddings] = await loadAll(scene.graph, ...chosen);
  const score = chooseScore(graph, embeddings[0]);
  const panels = comparedPanels(chosen, embeddings.map(score.of), score);
  const everyNode = range(graph.ids.length);
  const nodes = drawnSample(graph, everyNode, panels.map(({ values }) => values), MOST_NODES);
  const fallback = graph.neighbours.length / 2 <= FEW_EDGES ? "all" : undefined;
  const filter = choice("edges", "Edges", Object.keys(EDGE_FILTERS), { fallback });
  const edges = drawnEdges(graph, nodes, filter.value);

  const members = Map.groupBy(everyNode, (node) => graph.community[node]);
  const community = storedNumbers("community", 1)?.[0];
  const linked = new LinkedMaps();
  if (members.has(community)) linked.highlighted = new Set(members.get(community));
  const marks = panels.at(-1).values.some(Number.isNaN) ? [NO_VALUE] : [];
  const maps = panels.map((panel) => comparisonMap(linked, graph, panel, { nodes, edges, marks, score }));
  return [
    controls(menus, score.menus, filter.menu),
    score.remark,
    el("div", { class: "columns comparison" }, maps),
    note(
      sampleRemark(nodes.length, everyNode.length, " in each picture"),
      `${whole(edges.length)} of ${counted(graph.neighbours.length / 2, "linked pair")} are drawn. `,
      "Scroll to zoom, drag to pan, click a node to diagnose it. ",
      score.hops && "Each embedding's individual scores are relative to its own worst node. ",
      scene.about,
    ),
    communitiesCard(members, community, panels, score),
  ];
}

function comparedPanels(chosen, scores, score) {
  const scale = score.scale(scores);
  const panels = chosen.map(({ name }, side) => ({
    id: ["first", "second"][side],
    name,
    embedding: name,
    values: scores[side],
    scale,
  }));
  if (chosen.length === 1) return panels;
  const values = scores[1].map((value, node) => value - scores[0][node]);
  const name = `${chosen[1].name} − ${chosen[0].name}`;
  const ownScale = scaleAroundZero([values], ["lower", "higher"]);
  return [...panels, { id: "difference", name, embedding: chosen[0].name, values, scale: ownScale }];
}

// A graph that is drawn whole keeps its edges from one score to the next.
function drawnEdges(graph, nodes, filter) {
  const kept = nodes.length < graph.ids.length ? {} : (graph.drawnEdges ??= {});
  return (kept[filter] ??= filteredEdges(graph, nodes, EDGE_FILTERS[filter]));
}

function filteredEdges(graph, nodes, keeps) {
  const ends = edgesAmong(graph, nodes);
  const gap = (edge, axis) =>
    graph.layout[2 * ends[2 * edge] + axis] - graph.layout[2 * ends[2 * edge + 1] + axis];
  const lengths = new Float32Array(ends.length / 2).map((_, edge) => gap(edge, 0) ** 2 + gap(edge, 1) ** 2);
  const long = lengths.toSorted()[Math.floor(0.9 * lengths.length)];
  return thinned(ends, MOST_EDGES, (edge) => keeps(lengths[edge] >= long));
}

function comparisonMap(linked, graph, panel, { nodes, edges, marks, score }) {
  const { id, name, embedding, values, scale } = panel;
  const unscored = nodes.filter((node) => Number.isNaN(values[node]));
  return linked.add({
    id,
    title: name,
    caption: score.title + (nodes.length < graph.ids.length ? " (sample)" : ""),
    zoomKey: "maps.zoom",
    nodes: unscored.concat(worstFirst(nodes, values).reverse()),
    edges,
    place: placeIn(graph.layout),
    mark: (node) => scale.mark(values[node]),
    key: { scale, marks },
    describe: (node) => `${nodeName(graph, node)}: ${decimal(values[node])}`,
    onPick: (node) => diagnose({ embedding, ...nodeAddress(graph, node) }),
  });
}

function communitiesCard(members, current, panels, score) {
  const [ALL, ISOLATED] = [-1, 0];
  const rows = [ALL, ...[...members.keys()].sort((a, b) => (a || Infinity) - (b || Infinity))];
  const nodesOf = new Map([...members, [ALL, [...members.values()].flat()]]);
  const mean = (title, valueOf) => decimalColumn(title, (row) => meanOver(nodesOf.get(row), valueOf));
  const sizes = score.k ? panels.slice(0, 2) : [];
  const shown = [
    {
      title: "Community",
      value: (row) => ({ [ALL]: "All nodes", [ISOLATED]: "No edges" })[row] ?? String(row),
      button: (row) => change({ community: row === current || row === ALL ? null : row }),
    },
    countColumn("Nodes", (row) => nodesOf.get(row).length),
    ...panels.map(({ name, values }) => mean(name, (node) => values[node])),
    ...sizes.map(({ name, values }) => mean(`|${name}|`, (node) => Math.abs(values[node]))),
  ];
  return card(
    `Mean ${score.title}, by community`,
    new Table("communities", shown, rows, { current }).element,
    note(
      "Louvain communities; click one to highlight it. Means leave out nodes with no score. ",
      score.k && "|…| is the mean of the scores' sizes, in which opposite signs don't cancel.",
    ),
  );
}
