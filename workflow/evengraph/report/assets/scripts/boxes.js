// The Summary's histograms and matrices, as SVG. Through Plotly, the view's first drawing takes
// over 0.2 s, and starting Plotly another second.

const WIDE = 960;
const MATRIX_COLOURS = ["#f3f7fb", "#08407d"];

const svgText = (text, x, y, more) => svgEl("text", { x, y, dy: "0.35em", ...more }, text);
const turned = (x, y, angle) => `rotate(${-angle} ${x} ${y})`;

function svgCard(id, title, height, shapes, ...more) {
  const style = { "font-family": FONT, "font-size": 13, "text-anchor": "middle", fill: INK };
  const about = { id, class: "boxes", role: "img", "aria-label": title };
  const svg = svgEl("svg", { ...about, viewBox: `0 0 ${WIDE} ${height}`, ...style }, shapes);
  async function save() {
    const source = encodeURIComponent(new XMLSerializer().serializeToString(svg));
    const image = el("img", { src: `data:image/svg+xml,${source}` });
    await image.decode();
    downloadPicture(id, title, image, 2 * WIDE, 2 * height);
  }
  return cardWithTools(title, toolButton(`${id}-png`, "PNG", "Save this picture", save), svg, more);
}

// 1, 2 or 5 times a power of ten.
function roundStep(atLeast) {
  const power = 10 ** Math.floor(Math.log10(atLeast));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= atLeast);
}

function ticksBetween(low, high, finest) {
  const step = roundStep(Math.max((high - low) / 8, finest));
  const first = Math.ceil(low / step);
  return range(Math.floor(high / step) - first + 1).map((index) => (first + index) * step);
}

// Bin i counts nodes from `start + i * width`, and `describe(i)` names its values.
function histogramCard(id, title, { measure, start, width, counts, finest, describe }) {
  const [left, right, top, bottom] = [75, WIDE - 30, 10, 250];
  const [end, most] = [start + width * counts.length, Math.max(...counts)];
  // Hubs would be invisible beside thousands of small nodes.
  const logarithmic = most > 500;
  const rise = logarithmic ? (count) => Math.log(Math.max(2 * count, 1)) : (count) => count;
  const levels = logarithmic
    ? range(String(most).length).map((power) => 10 ** power)
    : ticksBetween(0, most, 1);
  const x = (value) => left + ((right - left) * (value - start)) / (end - start);
  const y = (count) => bottom - ((bottom - top) * rise(count)) / rise(most);
  const room = (right - left) / counts.length;
  const bar = (count, bin) => {
    const box = { x: left + (bin + 0.04) * room, width: 0.92 * room, y: y(count), height: bottom - y(count) };
    const tip = svgEl("title", {}, `${describe(bin)}: ${counted(count, "node")}`);
    return svgEl("rect", { ...box, fill: GROUP_COLOURS[0] }, tip);
  };
  return svgCard(id, title, bottom + 50, [
    levels.map((count) => [
      svgEl("path", { d: `M${left} ${y(count)}H${right}`, stroke: "#e4e8ec" }),
      svgText(whole(count), left - 6, y(count), { "text-anchor": "end" }),
    ]),
    counts.map(bar),
    ticksBetween(start, end, finest).map((value) => svgText(plainNumber(value), x(value), bottom + 14)),
    svgText(measure, (left + right) / 2, bottom + 38),
    svgText(logarithmic ? "Nodes (log scale)" : "Nodes", 10, 130, { transform: turned(10, 130, 90) }),
  ]);
}

// `shares[from][to]` shades a cell, and `describe(from, to)` explains it.
function matrixCard(id, title, { names, shares, describe }, ...more) {
  const labels = names.map((name) => shortened(name, 20));
  const length = 7.5 * Math.max(...labels.map((label) => label.length));
  const left = 40 + length;
  const [width, height] = [Math.min((WIDE - left) / names.length, 200), names.length > 5 ? 28 : 48];
  const [bottom, slanted] = [height * names.length, length > width];
  const cell = (share, from, to) => {
    const [x, y] = [left + to * width, from * height];
    const fill = blend(MATRIX_COLOURS, share || 0);
    const text = Number.isNaN(share) ? MISSING : `${Math.round(100 * share)}%`;
    return svgEl(
      "g",
      {},
      svgEl("title", {}, describe(from, to)),
      svgEl("rect", { x, y, width: width - 1, height: height - 1, fill }),
      svgText(text, x + width / 2, y + height / 2, { fill: share > 0.6 ? "white" : "black" }),
    );
  };
  const ofGroup = (label, index) => {
    const [x, y] = [left + (index + 0.5) * width, bottom + 12];
    return [
      svgText(label, left - 6, (index + 0.5) * height, { "text-anchor": "end" }),
      svgText(label, x, y, slanted && { "text-anchor": "end", transform: turned(x, y, 35) }),
    ];
  };
  const below = bottom + 36 + (slanted ? 0.6 * length : 0);
  const shapes = [
    shares.map((row, from) => row.map((share, to) => cell(share, from, to))),
    labels.map(ofGroup),
    svgText("To", left + (width * names.length) / 2, below),
    svgText("From", 10, bottom / 2, { transform: turned(10, bottom / 2, 90) }),
  ];
  return svgCard(id, title, below + 12, shapes, more);
}
