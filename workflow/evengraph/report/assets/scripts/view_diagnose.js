// Why one node has its score: its surroundings in the graph, and where their vectors lie.

const MOST_SURROUNDING_NODES = 2_000;
const MOST_SURROUNDING_EDGES = 3_000;
const PROJECTIONS = { pca: "PCA", neighbourMap: "Neighbour map" };
const ELSEWHERE = { colour: "#d5dae0", shape: "circle", label: "other nodes" };

async function diagnoseView({ scenes }) {
  const { scene, menus } = chooseScene(scenes);
  const resets = ["context.zoom", ...OF_ONE_NODE];
  const chosen = chooseEmbedding("embedding", "Embedding", scene, resets);
  const reason = whyUndrawable(chosen.value, scene.graph);
  if (reason) return [controls(menus, chosen.menu), reason];

  const [graph, embedding] = await loadAll(scene.graph, chosen.value);
  const score = chooseScore(graph, embedding, OF_ONE_NODE);
  const naming = { text: (key) => PROJECTIONS[key], resets };
  const projection = choice("plane", "Projection", Object.keys(PROJECTIONS), naming);
  const [values, everyNode] = [score.of(embedding), range(graph.ids.length)];
  const focal = addressedNode(graph) ?? worstFirst(everyNode, values)[0] ?? 0;
  const subject = { graph, embedding, score, values, focal, name: chosen.value.name };
  const table = new Table("nodes", nodeColumns(subject), everyNode, {
    sort: "Score",
    pageSize: 25,
    search: "Search ids and groups",
    current: focal,
  });
  const order = note(`The ${score.title}. It sorts by size: furthest from 0 is worst.`);
  return [
    controls(menus, chosen.menu, score.menus, projection.menu),
    score.remark,
    el(
      "div",
      { class: "aside" },
      card("Nodes", table.element, order),
      el("div", {}, focalCard(subject), diagnosisPictures(subject, projection.value)),
    ),
    scene.about && note(scene.about),
  ];
}

function nodeColumns({ graph, values }) {
  function ofAttribute({ name, groups, codes, values: numbers }) {
    if (!groups) {
      const column = numbers.every((value) => !(value % 1)) ? countColumn : decimalColumn;
      return column(name, (node) => numbers[node]);
    }
    const value = (node) => groups[codes[node]] ?? "";
    return { title: name, value, text: (node) => value(node) || MISSING };
  }
  return [
    {
      title: "Node",
      value: (node) => graph.ids[node],
      button: (node) => diagnose(nodeAddress(graph, node)),
    },
    ...(graph.twoSided ? [{ title: "Side", value: (node) => sideOf(graph, node) }] : []),
    {
      ...decimalColumn("Score", (node) => values[node]),
      rank: (node) => -Math.abs(values[node]),
      descending: true,
    },
    countColumn("Degree", (node) => degreeOf(graph, node)),
    ...graph.attributes.map(ofAttribute),
  ];
}

function focalCard({ graph, score, values, focal }) {
  const size = Math.abs(values[focal]);
  const scored = values.filter((value) => !Number.isNaN(value));
  // Group scores that are equal in size may differ by rounding.
  const worse = scored.filter((value) => Math.abs(value) > size * (1 + 1e-12)).length;
  const lacks = score.hops
    ? "it or all its neighbours lack a vector, or no linked vectors differ"
    : "it has no list (in a large graph only a sample has), its own group is unknown, or that group can't be recommended";
  const verdict = Number.isNaN(size)
    ? `It has no ${score.title}: ${lacks}.`
    : `Its ${score.title}, is ${decimal(values[focal])}. Worse treated: ${whole(worse)} of
      ${counted(scored.length, "scored node")}.`;
  return card(`Node ${nodeName(graph, focal)}`, el("p", { id: "verdict" }, verdict));
}

function diagnosisPictures(subject, projection) {
  const { graph, embedding, score, values, focal, name } = subject;
  const around = surroundingsOf(graph, embedding, score, focal);
  const related = [...around.steps.keys()];
  const sample = drawnSample(graph, related, [values], MOST_SURROUNDING_NODES);
  // The nearest are painted last, on top.
  const drawn = [...sample.toSorted((a, b) => around.steps.get(b) - around.steps.get(a)), focal];
  const place = placeIn(embedding[projection]);
  const hasVector = (node) => !Number.isNaN(place(node)[0]);
  const projected = drawn.filter(hasVector);

  const linked = new LinkedMaps();
  const brush = linkedBrush(linked, subject, around);
  const mark = (node) => (node === focal ? FOCAL : around.mark(node));
  const common = (id) => ({
    id,
    focal,
    mark,
    caption: `node ${nodeName(graph, focal)} in ${name}`,
    key: { marks: [FOCAL, ...around.marks] },
    describe: (node) => describeNode(subject, around, node),
    onPick: (node) => diagnose(nodeAddress(graph, node)),
    onBrush: (box) => brush.set(id, box),
  });

  const ends = edgesAmong(graph, drawn);
  const [edges, edgeCount] = [thinned(ends, MOST_SURROUNDING_EDGES), ends.length / 2];
  const network = linked.add(
    { ...common("network"), title: around.title, nodes: drawn, edges, place: around.place(drawn) },
    note(
      `${around.remark} `,
      sampleRemark(sample.length, related.length),
      edges.length < edgeCount && `${whole(edges.length)} of their ${whole(edgeCount)} edges are drawn.`,
    ),
  );
  const focus = linked.add(
    { ...common("projection"), title: "Their vectors", nodes: projected, place },
    note(
      projectionRemark(embedding, projection),
      projected.length < drawn.length && ` Without a vector: ${whole(drawn.length - projected.length)}.`,
    ),
  );

  const withVector = range(graph.ids.length).filter(hasVector);
  const isDrawn = new Set(projected);
  const background = drawnSample(graph, withVector, [values], MOST_NODES);
  const context = linked.add(
    {
      ...common("context"),
      title: "Among all vectors",
      nodes: background.filter((node) => !isDrawn.has(node)).concat(projected),
      place,
      mark: (node) => (node === focal || around.steps.has(node) ? mark(node) : ELSEWHERE),
      stressed: isDrawn,
      key: { marks: [FOCAL, ...around.marks, ELSEWHERE] },
      frame: projected.length > 0 && boundsOf(projected.map(place)),
    },
    note("The frame is the picture above. ", sampleRemark(background.length, withVector.length)),
  );
  brush.show();
  return [columns(network, focus), columns(brush.card, context)];
}

function describeNode({ graph, score, values }, { steps, stepTitle }, node) {
  const { attribute } = score;
  return [
    `${nodeName(graph, node)}: ${decimal(values[node])}`,
    steps.has(node) && `${stepTitle.toLowerCase()} ${steps.get(node)}`,
    attribute && `${attribute.name} ${attribute.groups[attribute.codes[node]] ?? "unknown"}`,
  ].filter(Boolean).join(" · ");
}

function projectionRemark({ variance }, projection) {
  if (variance === null) return "All vectors are the same.";
  return projection === "pca"
    ? `PCA keeps ${(100 * variance).toFixed(0)}% of the variance.`
    : "Non-linear: close vectors stay close, but long distances mean little.";
}

// A box drawn on any of the maps highlights its nodes on all, and narrows the list of them.
function linkedBrush(linked, subject, { steps, stepTitle }) {
  const list = el("div");
  const [name, ...others] = nodeColumns(subject);
  const shown = [name, countColumn(stepTitle, (node) => steps.get(node)), ...others];

  function show() {
    const map = linked.maps.find(({ id }) => id === state.get("brush"));
    const box = storedNumbers("box", 4);
    const lit = (linked.highlighted = map && box ? new Set(map.nodesIn(box)) : null);
    const rows = [...steps.keys()].filter((node) => !lit || lit.has(node));
    const hint = lit
      ? [`${whole(rows.length)} of ${whole(steps.size)} selected. `, linkButton("unbrush", "Clear", () => set())]
      : "Drag over a picture to select nodes, or zoom in and press Enter. Shift-drag pans.";
    list.replaceChildren(new Table("related", shown, rows, { pageSize: 12 }).element, note(hint));
  }

  function set(id, box) {
    remember({ brush: box && id, box: box?.join("_"), "related.page": null });
    show();
    linked.paint();
  }

  return { card: card("The nodes behind its score", list), show, set };
}
