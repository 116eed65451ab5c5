// The reader's choice of score, and its values. None is computed here.

const byName = { name: (option) => option.name };

// Returns the menus, and `of(embedding)`, which gives the score of every node.
function chooseScore(graph, embedding, resets = []) {
  const kinds = [
    embedding.individual.length > 0 && "individual",
    embedding.group.length > 0 && embedding.listLengths.length > 0 && "group",
  ].filter(Boolean);
  const kind = choice("score", "Score", kinds, { resets });
  const score = (kind.value === "group" ? groupScore : individualScore)(graph, embedding, resets);
  const explain = el("button", { id: "explain", onclick: openGuide }, "What is this?");
  const lacking = state.get("score") === "group" && kind.value !== "group";
  return {
    ...score,
    menus: [kind.menu, ...score.menus, explain],
    remark: lacking && warning("There is no group score: the recommended nodes have no groups."),
  };
}

function individualScore(graph, embedding, resets) {
  const hops = choice("hops", "Hops", embedding.individual.map(({ hops }) => hops), { resets });
  return {
    hops: hops.value,
    title: `individual score, ${counted(hops.value, "hop")}`,
    menus: [hops.menu],
    of: ({ individual }) => individual.find((scores) => scores.hops === hops.value).values,
    scale: () => colourScale(SEQUENTIAL, 0, 1, ["fair", "unfair"]),
  };
}

function groupScore(graph, embedding, resets) {
  const scoresBy = ({ group }, name) => group.find((scores) => scores.attribute === name);
  const scored = graph.attributes.filter(({ name }) => scoresBy(embedding, name));
  const k = choice("k", "Top k", embedding.listLengths, { resets });
  const attribute = choice("attribute", "Attribute", scored, { ...byName, resets: ["group"] });
  const { name, groups } = attribute.value;
  const group = choice("group", "Group", groups);
  const [count, code] = [graph.ids.length, groups.indexOf(group.value)];
  return {
    k: k.value,
    attribute: attribute.value,
    title: `group score for ${name} = ${group.value}, top ${k.value}`,
    menus: [k.menu, attribute.menu, group.menu],
    of(other) {
      const { levels, codes } = scoresBy(other, name).byLength[other.listLengths.indexOf(k.value)];
      return new Float64Array(count).map((_, node) => levels[codes[code * count + node]]);
    },
    scale: (arrays) => scaleAroundZero(arrays, ["over-recommended", "under-recommended"]),
  };
}
