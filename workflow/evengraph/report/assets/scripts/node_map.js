// Nodes as points on a canvas. Thousands of SVG marks redraw too slowly, and WebGL needs a GPU.
//   id, title, nodes (the last on top), place(node), mark(node), edges, key, describe(node)
//   onPick(node), focal (drawn larger), stressed (a Set, a little larger), frame (a box to outline)
//   zoomKey (shared to link zooms)

const MAP_MARGIN = 12;
const PICK_DISTANCE = 10;
const edgeLayers = new WeakMap();

function boundsOf(points) {
  if (!points.length) return [0, 0, 0, 0];
  const extreme = (pick, axis) => points.reduce((best, point) => pick(best, point[axis]), points[0][axis]);
  return [extreme(Math.min, 0), extreme(Math.min, 1), extreme(Math.max, 0), extreme(Math.max, 1)];
}

const placeIn = (points) => (node) => [points[2 * node], points[2 * node + 1]];

// Maps that share their hover and their highlighted nodes.
class LinkedMaps {
  maps = [];
  highlighted = null;

  add(options, ...more) {
    const map = new NodeMap(this, options);
    this.maps.push(map);
    return cardWithTools(options.title, mapTools(map), map.element, more);
  }

  hover(node) {
    for (const map of this.maps) map.showHover(node);
  }

  paint(zoomKey) {
    for (const map of this.maps) if (!zoomKey || map.zoomKey === zoomKey) map.paintSoon();
  }
}

class NodeMap {
  constructor(linked, options) {
    Object.assign(this, { linked, edges: [], zoomKey: `${options.id}.zoom` }, options);
    this.bounds = boundsOf(this.nodes.map(this.place));
    const label = `${this.title}: ${counted(this.nodes.length, "node")}. Arrow keys pan; + and − zoom.`;
    this.canvas = el("canvas", { id: this.id, tabindex: 0, role: "img", "aria-label": label });
    this.ring = el("div", { class: "ring", hidden: true });
    this.tip = el("div", { class: "tip", hidden: true });
    this.element = el("div", { class: "map" }, this.canvas, this.ring, this.tip);
    listenToGestures(this);
    onceShown(() => {
      this.paint();
      const resized = () => this.canvas.clientWidth !== this.width && this.paintSoon();
      const observer = new ResizeObserver(resized);
      observer.observe(this.canvas);
      return () => observer.disconnect();
    });
  }

  // The point in the middle, and the magnification.
  get viewport() {
    const [left, bottom, right, top] = this.bounds;
    const stored = storedNumbers(this.zoomKey, 3);
    return stored?.[2] > 0 ? stored : [(left + right) / 2, (bottom + top) / 2, 1];
  }

  set viewport(numbers) {
    remember({ [this.zoomKey]: numbers?.join("_") });
    this.linked.paint(this.zoomKey);
  }

  measure() {
    const [left, bottom, right, top] = this.bounds;
    const room = (length, span) => (length - 2 * MAP_MARGIN) / span;
    const fit = Math.min(room(this.width, right - left), room(this.height, top - bottom));
    const [x, y, zoom] = this.viewport;
    Object.assign(this, { centre: [x, y], scale: zoom * (Number.isFinite(fit) ? fit : 1) });
  }

  // Called for every node, where unpacking arrays would take most of the time.
  toScreen(point) {
    const { width, height, centre, scale } = this;
    return [width / 2 + (point[0] - centre[0]) * scale, height / 2 - (point[1] - centre[1]) * scale];
  }

  onScreen(node) {
    return this.toScreen(this.place(node));
  }

  toData([x, y]) {
    const { width, height, centre, scale } = this;
    return [centre[0] + (x - width / 2) / scale, centre[1] - (y - height / 2) / scale];
  }

  nodeAt([x, y]) {
    let [nearest, least] = [undefined, PICK_DISTANCE];
    for (const node of this.nodes) {
      const point = this.onScreen(node);
      const distance = Math.hypot(point[0] - x, point[1] - y);
      if (distance <= least && this.isVisible(point)) [nearest, least] = [node, distance];
    }
    return nearest;
  }

  nodesIn([left, bottom, right, top]) {
    const inside = ([x, y]) => left <= x && x <= right && bottom <= y && y <= top;
    return this.nodes.filter((node) => inside(this.place(node)));
  }

  isVisible(point) {
    return point[0] >= 0 && point[0] <= this.width && point[1] >= 0 && point[1] <= this.height;
  }

  showHover(node) {
    const point = this.nodes.includes(node) && this.onScreen(node);
    this.tip.hidden = !point;
    this.ring.hidden = !point || !this.isVisible(point);
    if (!point) return;
    this.tip.textContent = this.describe(node);
    Object.assign(this.ring.style, { left: `${point[0]}px`, top: `${point[1]}px` });
  }

  paintSoon() {
    cancelAnimationFrame(this.request);
    this.request = requestAnimationFrame(() => this.paint());
  }

  paint(density = devicePixelRatio) {
    const { canvas } = this;
    if (!canvas.isConnected) return;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    Object.assign(canvas, { width: width * density, height: height * density });
    const pen = canvas.getContext("2d");
    pen.scale(density, density);
    const key = layOutKey(pen, width, this.key);
    Object.assign(this, { width, height: height - key.height });
    this.measure();
    if (this.edges.length) pen.drawImage(this.edgeLayer(density), 0, 0, width, height);
    this.paintNodes(pen);
    if (this.frame) this.paintFrame(pen);
    pen.clearRect(0, this.height, width, key.height);
    key.paint(this.height);
    this.showHover(undefined);
  }

  // Lines are the slow part, so maps with the same edges in the same place share one picture.
  edgeLayer(density) {
    const { width, height } = this.canvas;
    const placing = [width, height, this.height, this.centre, this.scale].join();
    if (edgeLayers.get(this.edges)?.placing !== placing) {
      const canvas = el("canvas", { width, height });
      const pen = canvas.getContext("2d");
      pen.scale(density, density);
      Object.assign(pen, { strokeStyle: this.edges.length > 500 ? "#e4e8ec" : "#9aa3ad", lineWidth: 0.6 });
      for (const edge of this.edges) {
        const from = this.onScreen(edge[0]);
        const to = this.onScreen(edge[1]);
        pen.beginPath();
        pen.moveTo(from[0], from[1]);
        pen.lineTo(to[0], to[1]);
        pen.stroke();
      }
      edgeLayers.set(this.edges, { placing, canvas });
    }
    return edgeLayers.get(this.edges).canvas;
  }

  paintNodes(pen) {
    const { highlighted } = this.linked;
    const radiusAmong = (count) => Math.min(Math.max(70 / Math.sqrt(count / this.viewport[2]), 2), 5);
    const [radius, stressedRadius] = [radiusAmong(this.nodes.length), 0.8 * radiusAmong(this.stressed?.size)];
    const paintOne = (node) => {
      const point = this.onScreen(node);
      if (!this.isVisible(point)) return;
      const size = node === this.focal ? 8 : this.stressed?.has(node) ? Math.max(stressedRadius, radius) : radius;
      paintMark(pen, this.mark(node), point[0], point[1], size);
    };
    const isLit = (node) => !highlighted || highlighted.has(node) || node === this.focal;
    pen.globalAlpha = 0.1;
    this.nodes.filter((node) => !isLit(node)).forEach(paintOne);
    pen.globalAlpha = 1;
    this.nodes.filter(isLit).forEach(paintOne);
  }

  paintFrame(pen) {
    const [left, bottom] = this.toScreen(this.frame.slice(0, 2));
    const [right, top] = this.toScreen(this.frame.slice(2));
    Object.assign(pen, { strokeStyle: INK, lineWidth: 1 });
    pen.strokeRect(left - 4, top - 4, right - left + 8, bottom - top + 8);
  }

  save() {
    this.paint(2);
    const { id, title, caption, canvas } = this;
    downloadPicture(id, `${title}: ${caption}`, canvas, canvas.width, canvas.height);
    this.paint();
  }
}
