// All that the reader has chosen lives in the address, so a link restores the view.

let state = new URLSearchParams(location.hash.slice(1));
let addressTimer;

const cleared = (keys) => Object.fromEntries(keys.map((key) => [key, null]));

function stateWith(changes) {
  const next = new URLSearchParams(state);
  for (const [key, value] of Object.entries(changes)) {
    if (value == null) next.delete(key);
    else next.set(key, value);
  }
  return next;
}

function writeAddress() {
  clearTimeout(addressTimer);
  history.replaceState(null, "", `#${state}`);
}

// For a step that the Back button should undo.
function change(changes) {
  writeAddress();
  state = stateWith(changes);
  history.pushState(null, "", `#${state}`);
  return render();
}

// For what is already on screen, such as a zoom. Browsers limit how often the address may change.
function remember(changes) {
  state = stateWith(changes);
  clearTimeout(addressTimer);
  addressTimer = setTimeout(writeAddress, 100);
}

function followAddress() {
  clearTimeout(addressTimer);
  state = new URLSearchParams(location.hash.slice(1));
  return render();
}

function storedNumbers(key, count) {
  const numbers = state.get(key)?.split("_").map(Number);
  return numbers?.length === count && numbers.every(Number.isFinite) ? numbers : null;
}

// The chosen one of `options`, and the menu that chooses it. A choice clears the keys in `resets`.
function choice(key, label, options, { name = String, text = name, fallback, resets = [] } = {}) {
  const value = options.find((option) => name(option) === state.get(key)) ?? fallback ?? options[0];
  const onchange = ({ target }) =>
    change({ ...cleared(resets), [key]: name(options[target.selectedIndex]) });
  const items = options.map((option) => el("option", { selected: option === value }, text(option)));
  return { value, menu: el("label", {}, label, el("select", { id: key, onchange }, items)) };
}
