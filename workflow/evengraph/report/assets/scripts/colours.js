// Colours that colour-blind readers can tell apart. Groups also differ in shape.

const GROUP_COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#6b5b00"];
const SHAPES = ["circle", "square", "diamond", "triangle-up"];
const NO_VALUE = { colour: "#9aa3ad", shape: "x", label: "no score" };
const SEQUENTIAL = ["#f5d94e", "#7ccb62", "#22a083", "#2f6c8e", "#440154"];
const DIVERGING = ["#08407d", "#4b97c9", "#b9b9b9", "#e8912d", "#7f3b08"];
const SHADES = 65;

function groupMark(code, label) {
  const colour = GROUP_COLOURS[code % GROUP_COLOURS.length];
  return { colour, shape: SHAPES[code % SHAPES.length], label };
}

function blend(stops, position) {
  const scaled = position * (stops.length - 1);
  const index = Math.min(Math.floor(scaled), stops.length - 2);
  const channel = (stop, at) => parseInt(stops[stop].slice(at, at + 2), 16);
  const mixed = (at) =>
    channel(index, at) + (scaled - index) * (channel(index + 1, at) - channel(index, at));
  return `rgb(${[1, 3, 5].map((at) => Math.round(mixed(at)))})`;
}

function colourScale(stops, low, high, ends) {
  const marks = range(SHADES).map((shade) => ({
    colour: blend(stops, shade / (SHADES - 1)),
    shape: "circle",
  }));
  const mark = (value) =>
    marks[Math.round(((value - low) / (high - low)) * (SHADES - 1))] ?? NO_VALUE;
  return { low, high, ends, marks, mark };
}

function scaleAroundZero(arrays, ends) {
  const reach = Math.max(...arrays.map(largestSize)) || 1;
  return colourScale(DIVERGING, -reach, reach, ends);
}
