// Paint marks and keys on a canvas.

const FONT = "system-ui, sans-serif";
const INK = "#1d232a";
const KEY_LINE = 18;
const KEY_ENTRIES = 12;
const CORNERS = {
  square: [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
  diamond: [[0, -1.3], [1.3, 0], [0, 1.3], [-1.3, 0]],
  "triangle-up": [[0, -1.3], [1.2, 0.9], [-1.2, 0.9]],
  x: [[-1, -1], [0, -0.4], [1, -1], [0.4, 0], [1, 1], [0, 0.4], [-1, 1], [-0.4, 0]],
  star: range(10).map((corner) => {
    const [angle, length] = [(corner * Math.PI) / 5, corner % 2 ? 0.55 : 1.3];
    return [length * Math.sin(angle), -length * Math.cos(angle)];
  }),
};

function paintMark(pen, { colour, shape }, x, y, radius) {
  pen.fillStyle = colour;
  pen.beginPath();
  if (shape === "circle") pen.arc(x, y, radius, 0, 2 * Math.PI);
  else for (const [dx, dy] of CORNERS[shape]) pen.lineTo(x + dx * radius, y + dy * radius);
  pen.fill();
}

function paintText(pen, text, x, y, align = "left") {
  Object.assign(pen, { fillStyle: INK, textAlign: align, textBaseline: "middle" });
  pen.fillText(text, x, y);
}

// The key is part of the canvas, so that a saved picture has it. Returns its height and painter.
function layOutKey(pen, width, { scale, marks = [] }) {
  pen.font = `12px ${FONT}`;
  const listed = marks.slice(0, KEY_ENTRIES);
  if (marks.length > KEY_ENTRIES) listed.push({ label: `and ${marks.length - KEY_ENTRIES} more` });
  let [x, y] = [0, scale ? 2 * KEY_LINE : 0];
  const entries = listed.map((mark) => {
    const label = shortened(mark.label, 32);
    const length = pen.measureText(label).width + 28;
    if (x > 0 && x + length > width) [x, y] = [0, y + KEY_LINE];
    x += length;
    return { mark, label, x: x - length, y: y + KEY_LINE / 2 };
  });
  const paint = (top) => {
    if (scale) paintScale(pen, scale, Math.min(width, 600), top);
    for (const { mark, label, x, y } of entries) {
      if (mark.shape) paintMark(pen, mark, x + 7, top + y, 4.5);
      paintText(pen, label, x + 16, top + y);
    }
  };
  return { height: y + (entries.length ? KEY_LINE : 0), paint };
}

function paintScale(pen, { low, high, ends, marks }, width, top) {
  marks.forEach(({ colour }, shade) => {
    pen.fillStyle = colour;
    pen.fillRect((shade * width) / marks.length, top + 6, width / marks.length + 1, 9);
  });
  paintText(pen, `${decimal(low)} ${ends[0]}`, 0, top + 27);
  paintText(pen, `${ends[1]} ${decimal(high)}`, width, top + 27, "right");
}
