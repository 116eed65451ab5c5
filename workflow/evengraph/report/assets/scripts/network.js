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

// The ends of edge i are at 2i and 2i + 1: an array for each edge would be slow to make.
function edgesAmong({ ids, starts, neighbours }, nodes) {
  const [included, ends] = [new Uint8Array(ids.length), new Int32Array(neighbours.length)];
  for (const node of nodes) included[node] = 1;
  let count = 0;
  for (const node of nodes) {
    for (let at = starts[node]; at < starts[node + 1]; at++) {
      if (neighbours[at] <= node || !included[neighbours[at]]) continue;
      ends[count++] = node;
      ends[count++] = neighbours[at];
    }
  }
  return ends.subarray(0, count);
}

// At most so many of the edges that `keeps(i)`, evenly spread, each as the pair of its ends.
function thinned(ends, most, keeps = () => true) {
  const kept = [];
  for (let edge = 0; edge < ends.length / 2; edge++) if (keeps(edge)) kept.push(edge);
  const count = Math.min(kept.length, most);
  return range(count).map((index) => {
    const edge = kept[Math.floor((index * kept.length) / count)];
    return [ends[2 * edge], ends[2 * edge + 1]];
  });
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
