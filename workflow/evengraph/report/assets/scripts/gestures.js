// Zoom, pan, hover, pick and brush on a NodeMap, by pointer or keyboard.
// On a map with onBrush(box) a drag selects and Shift-drag pans; on others a drag pans.

const ZOOM_STEP = 1.5;
const PAN_STEP = 40;
const LEAST_DRAG = 4;

function zoomMap(map, factor, about = [map.width / 2, map.height / 2]) {
  map.measure();
  const [x, y, zoom] = map.viewport;
  const [fixedX, fixedY] = map.toData(about);
  const next = Math.min(Math.max(zoom * factor, 1), 1e6);
  const shrink = zoom / next;
  map.viewport = [fixedX + (x - fixedX) * shrink, fixedY + (y - fixedY) * shrink, next];
}

function panMap(map, right, down) {
  const [x, y, zoom] = map.viewport;
  map.viewport = [x + right / map.scale, y - down / map.scale, zoom];
}

function brushMap(map, ...corners) {
  map.onBrush(boundsOf(corners.map((corner) => map.toData(corner))));
}

function mapTools(map) {
  return [
    toolButton(`${map.id}-in`, "+", "Zoom in", () => zoomMap(map, ZOOM_STEP)),
    toolButton(`${map.id}-out`, "−", "Zoom out", () => zoomMap(map, 1 / ZOOM_STEP)),
    toolButton(`${map.id}-fit`, "Fit", "Fit everything in view", () => (map.viewport = null)),
    toolButton(`${map.id}-png`, "PNG", "Save this picture", () => map.save()),
  ];
}

function listenToGestures(map) {
  listenToKeys(map);
  listenToPointer(map);
  const onWheel = (event) => {
    event.preventDefault();
    zoomMap(map, ZOOM_STEP ** (-event.deltaY / 120), [event.offsetX, event.offsetY]);
  };
  map.canvas.addEventListener("wheel", onWheel, { passive: false });
}

function listenToKeys(map) {
  const actions = {
    ArrowLeft: () => panMap(map, -PAN_STEP, 0),
    ArrowRight: () => panMap(map, PAN_STEP, 0),
    ArrowUp: () => panMap(map, 0, -PAN_STEP),
    ArrowDown: () => panMap(map, 0, PAN_STEP),
    "+": () => zoomMap(map, ZOOM_STEP),
    "-": () => zoomMap(map, 1 / ZOOM_STEP),
    0: () => (map.viewport = null),
    Enter: () => map.onBrush && brushMap(map, [0, 0], [map.width, map.height]),
    Escape: () => map.onBrush?.(null),
  };
  map.canvas.addEventListener("keydown", (event) => {
    if (!actions[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    actions[event.key]();
  });
}

function listenToPointer(map) {
  const outline = el("div", { class: "brush", hidden: true });
  map.element.append(outline);
  const on = (type, handle) =>
    map.canvas.addEventListener(type, (event) => handle([event.offsetX, event.offsetY], event));
  let drag = null;

  on("pointerdown", (at, event) => {
    if (event.button !== 0) return;
    map.canvas.setPointerCapture(event.pointerId);
    drag = { from: at, last: at, moved: false, brushing: map.onBrush && !event.shiftKey };
  });
  on("pointermove", (at) => {
    if (!drag) return map.linked.hover(map.nodeAt(at));
    drag.moved ||= Math.hypot(at[0] - drag.from[0], at[1] - drag.from[1]) > LEAST_DRAG;
    if (!drag.moved) return;
    if (drag.brushing) {
      const [left, top, right, bottom] = boundsOf([drag.from, at]);
      outline.style = `left:${left}px;top:${top}px;width:${right - left}px;height:${bottom - top}px`;
      outline.hidden = false;
    } else panMap(map, drag.last[0] - at[0], drag.last[1] - at[1]);
    drag.last = at;
  });
  on("pointerup", (at) => {
    if (!drag) return;
    const { from, moved, brushing } = drag;
    [drag, outline.hidden] = [null, true];
    const node = map.nodeAt(at);
    if (moved && brushing) brushMap(map, from, at);
    else if (!moved && node !== undefined) map.onPick(node);
    else if (!moved) map.onBrush?.(null);
  });
  on("pointerleave", () => map.linked.hover(undefined));
}
