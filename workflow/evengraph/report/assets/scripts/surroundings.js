// The nodes that decide one node's score: those within some hops, or its top k.
//   title, steps (a Map from node to its hops or rank), stepTitle, mark(node), marks, place(drawn)

const FOCAL = { colour: "#000000", shape: "star", label: "chosen node" };
const UNKNOWN_GROUP = { ...NO_VALUE, label: "unknown" };

function surroundingsOf(graph, embedding, score, focal) {
  return score.hops ? egoNetwork(graph, score.hops, focal) : topList(graph, embedding, score, focal);
}

function egoNetwork(graph, hops, focal) {
  const steps = withinHops(graph, focal, hops);
  const marks = range(hops).map((hop) => groupMark(hop, counted(hop + 1, "hop")));
  const byCommunity = (a, b) =>
    graph.community[a] - graph.community[b] || graph.layout[2 * a] - graph.layout[2 * b];
  const ring = (drawn, hop) => drawn.filter((node) => steps.get(node) === hop + 1).sort(byCommunity);
  return {
    title: "Ego network",
    remark: "One ring per hop, in order of community.",
    steps,
    stepTitle: "Hops",
    marks,
    mark: (node) => marks[steps.get(node) - 1],
    place: (drawn) => onRings(range(hops).map((hop) => ring(drawn, hop))),
  };
}

function topList(graph, { recommended }, { k, attribute }, focal) {
  const first = (focal * recommended.length) / graph.ids.length;
  const list = [...recommended.subarray(first, first + k)].filter((node) => node >= 0);
  const ofGroup = attribute.groups.map((name, code) => groupMark(code, name));
  const mark = (node) => ofGroup[attribute.codes[node]] ?? UNKNOWN_GROUP;
  const tally = [...Map.groupBy(list, mark)].sort((a, b) => b[1].length - a[1].length);
  return {
    title: `Top ${k} recommendations`,
    remark: "By rank, clockwise from the top. Lines are existing edges.",
    steps: new Map(list.map((node, position) => [node, position + 1])),
    stepTitle: "Rank",
    marks: tally.map(([own, nodes]) => ({ ...own, label: `${shortened(own.label, 20)}: ${counted(nodes.length, "node")}` })),
    mark,
    place: () => onRings([list]),
  };
}

// A crowded ring is spread over a band. Any other node is in the middle.
function onRings(rings) {
  const places = new Map();
  rings.forEach((nodes, ring) => {
    const lanes = Math.min(Math.ceil(nodes.length / 60), 10);
    nodes.forEach((node, position) => {
      const angle = (2 * Math.PI * position) / nodes.length;
      const radius = ring + 1 + 0.07 * (position % lanes);
      places.set(node, [radius * Math.sin(angle), radius * Math.cos(angle)]);
    });
  });
  return (node) => places.get(node) ?? [0, 0];
}
