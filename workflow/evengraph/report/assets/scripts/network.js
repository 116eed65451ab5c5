// Look things up in a graph, and choose what to draw of a large one. A node is its row number.

const MOST_NODES = 10_000;
const MOST_EDGES = 10_000;
const ALWAYS_DRAWN = 500;

const neighboursOf = (graph, node) =>
  graph.neighbours.subarray(graph.starts[node], graph.starts[node + 1]);
const degreeOf = (graph, node) => graph.starts[node + 1] - graph.starts[node];
const sideOf = (graph, node) => (node < graph.users ? "user" : "item");

function nodeName(graph, node) {
  return graph.twoSided ? `${graph.ids[node]} (${sideOf(graph, node)})` : graph.ids[node];
}

// A user and an item may have the same id.
function nodeAddress(graph, node) {
  return { node: graph.ids[node], side: graph.twoSided ? sideOf(graph, node) : null };
}

function addressedNode(graph) {
  const items = graph.twoSided && state.get("side") === "item";
  const node = graph.ids.indexOf(state.get("node"), items ? graph.users : 0);
  return node < 0 ? undefined : node;
}

// Each other node within reach, with its number of hops.
function withinHops(graph, centre, hops) {
  const reached = new Map([[centre, 0]]);
  for (const [node, distance] of reached) {
    if (distance === hops) break;
    for (const next of neighboursOf(graph, node)) {
      if (!reached.has(next)) reached.set(next, distance + 1);
    }
  }
  reached.delete(centre);
  return reached;
}

function edgesAmong(graph, nodes) {
  const included = new Uint8Array(graph.ids.length);
  for (const node of nodes) included[node] = 1;
  const edges = [];
  for (const node of nodes) {
    for (const other of neighboursOf(graph, node)) {
      if (node < other && included[other]) edges.push([node, other]);
    }
  }
  return edges;
}

function thinned(edges, most) {
  if (edges.length <= most) return edges;
  return range(most).map((index) => edges[Math.floor((index * edges.length) / most)]);
}

// Scores are unfair in proportion to their size, whatever their sign.
function worstFirst(nodes, scores) {
  const scored = nodes.filter((node) => !Number.isNaN(scores[node]));
  return scored.sort((first, second) => Math.abs(scores[second]) - Math.abs(scores[first]));
}

// The worst-treated by each of the scores, and then others in a fixed random order.
function drawnSample(graph, nodes, allScores, most) {
  if (nodes.length <= most) return nodes;
  const worst = allScores.flatMap((scores) => worstFirst(nodes, scores).slice(0, ALWAYS_DRAWN));
  const [sample, eligible] = [new Set(worst), new Set(nodes)];
  for (const node of graph.shuffled) {
    if (sample.size >= most) break;
    if (eligible.has(node)) sample.add(node);
  }
  return [...sample];
}

function sampleRemark(drawn, total, by = "") {
  if (drawn === total) return "";
  return `A sample is drawn, ${whole(drawn)} of ${whole(total)} nodes: the ${ALWAYS_DRAWN}
    worst-treated${by}, and the rest at random. So it looks worse than the whole. Tables count
    every node. `;
}
