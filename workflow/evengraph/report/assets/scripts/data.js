// Load a source of data once: from this page if it is here, or else from a script beside it.
// (fetch does not work from file://.) report/packing.py writes the format.

const ARRAY_TYPES = {
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};
const loadedSources = new Map();
const deliveries = new Map();

// Each data script calls this.
function deliver(name, data) {
  deliveries.set(name, data);
}

async function load(name) {
  if (!loadedSources.has(name)) loadedSources.set(name, readSource(name).then(unpack));
  try {
    return await loadedSources.get(name);
  } catch (error) {
    loadedSources.delete(name);
    throw error;
  }
}

async function readSource(name) {
  const inline = document.getElementById(`source-${name}`);
  if (inline) return JSON.parse(inline.textContent);
  const src = `data/${name}.js`;
  await new Promise((done) => document.head.append(el("script", { src, onload: done, onerror: done })));
  if (!deliveries.has(name)) {
    throw new Error(`${src} could not be read. Keep the data folder beside this page.`);
  }
  return deliveries.get(name);
}

async function unpack(value) {
  if (value?.deflated) return inflate(value);
  const nested = Object.keys(value).filter((key) => value[key] && typeof value[key] === "object");
  await Promise.all(nested.map(async (key) => (value[key] = await unpack(value[key]))));
  return value;
}

async function inflate({ dtype, deflated }) {
  const text = atob(deflated);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new ARRAY_TYPES[dtype](await new Response(stream).arrayBuffer());
}
