// A scene is one graph with its embeddings. An audit has one; a study one per dataset and task.

const OF_ONE_NODE = ["brush", "box", "related.page", "network.zoom", "projection.zoom"];
const OF_ONE_SCENE = ["maps.zoom", "context.zoom", "community", "nodes.page", ...OF_ONE_NODE];

function chooseDataset(scenes) {
  const names = [...new Set(scenes.map((scene) => scene.dataset))];
  return choice("dataset", "Dataset", names, { resets: ["node", "nodes.find", ...OF_ONE_SCENE] });
}

function chooseScene(scenes) {
  if (!scenes[0].dataset) return { scene: scenes[0], menus: [] };
  const dataset = chooseDataset(scenes);
  const ofDataset = scenes.filter((scene) => scene.dataset === dataset.value);
  const naming = { name: (scene) => scene.task, text: (scene) => scene.title };
  const task = choice("task", "Task", ofDataset, { ...naming, resets: OF_ONE_SCENE });
  return { scene: task.value, menus: [dataset.menu, task.menu] };
}

function chooseEmbedding(key, label, scene, resets) {
  const text = ({ name, source }) => (source ? name : `${name} (nothing to draw)`);
  const fallback = scene.embeddings.find(({ source }) => source);
  return choice(key, label, scene.embeddings, { ...byName, text, fallback, resets });
}

// Each part has a source, or the reason why not.
function whyUndrawable(...parts) {
  const lacking = parts.find(({ source }) => !source);
  return lacking && warning(lacking.why);
}

const loadAll = (...parts) => Promise.all(parts.map(({ source }) => load(source)));

function diagnose(changes) {
  return change({ view: "diagnose", ...cleared(OF_ONE_NODE), ...changes });
}
