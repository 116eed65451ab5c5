// Build elements. Strings always become text nodes, so users' names are never read as HTML.

const el = (tag, ...content) => filled(document.createElement(tag), ...content);
const svgEl = (tag, ...content) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), ...content);

function filled(element, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

const shortened = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
const note = (...text) => el("p", { class: "note" }, text);
const warning = (text) => el("p", { class: "warning" }, text);
const columns = (...cards) => el("div", { class: "columns" }, cards);
const controls = (...items) => el("div", { class: "controls" }, items);
const card = (title, ...content) => cardWithTools(title, [], content);
const linkButton = (id, text, onclick) => el("button", { id, class: "link", onclick }, text);

function cardWithTools(title, tools, ...content) {
  const heading = el("div", { class: "heading" }, el("h2", {}, title), tools);
  return el("section", { class: "card" }, heading, content);
}

function toolButton(id, text, label, onclick) {
  return el("button", { id, title: label, "aria-label": label, onclick }, text);
}

// Redrawing replaces elements; their ids bring the keyboard's focus back.
function keepingFocus(redraw) {
  const id = document.activeElement?.id;
  redraw();
  if (id) document.getElementById(id)?.focus({ preventScroll: true });
}
