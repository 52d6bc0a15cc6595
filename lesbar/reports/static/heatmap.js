// Finding one's way in the heatmap: views, zoom, the cursor and its caption.
const map = $("#map");
const CLOSE_UP = 18; // features, few enough to print their values
const FEWEST_SHOWN = 4;

function featureAtlas(order, grouped) {
  return {
    size: order.length,
    order,
    name: (at) => data.features[order[at]].name,
    family: grouped ? (at) => data.families[data.family[order[at]]] : null,
    value: (row, column) => between[shown.measure](order[row], order[column]),
    about: (at) => data.features[order[at]].definition,
  };
}

const ATLASES = {
  families: {
    size: data.families.length,
    name: (at) => data.families[at],
    value: (row, column) => familyMeans[shown.measure](row, column),
    about: (at) => counted(membersOf[at].length, "feature"),
  },
  grouped: featureAtlas(everyFeature, true),
  clustered: featureAtlas(data.clustered, false),
};

const trail = []; // where "Back" leads
let shown; // { view, measure, rows, columns }
let cursor = null; // { row, column }
let pinned = false; // the pointer then leaves the cursor where it is
let layout;
let dragStart = null;
let clickUnpins = false;

const atlas = () => ATLASES[shown.view];
const whole = (view) => ({ view, rows: { start: 0, count: ATLASES[view].size }, columns: { start: 0, count: ATLASES[view].size } });
const familyAxis = (family) => ({ start: membersOf[family][0], count: membersOf[family].length });
const spanning = (a, b) => ({ start: Math.min(a, b), count: Math.abs(a - b) + 1 });
const middle = ({ start, count }) => start + (count >> 1);
const cursorOrMiddle = () => cursor ?? { row: middle(shown.rows), column: middle(shown.columns) };

function around(centre, wanted, size) {
  const count = Math.min(size, Math.max(FEWEST_SHOWN, Math.round(wanted)));
  return { start: clamp(centre - (count >> 1), 0, size - count), count };
}

function go(place, newCursor = null) {
  if (shown) trail.push({ shown, cursor });
  shown = { ...shown, ...place };
  cursor = newCursor;
  pinned = false;
  redraw();
}

function pin(wanted) {
  pinned = wanted && cursor !== null;
  showCursor();
}

function back() {
  if (!trail.length) return;
  pinned = false;
  ({ shown, cursor } = trail.pop());
  redraw();
}

const canZoomIn = () => shown.view === "families" || Math.max(shown.rows.count, shown.columns.count) > FEWEST_SHOWN;
const canZoomOut = () => Math.min(shown.rows.count, shown.columns.count) < atlas().size;

function zoom(factor) {
  if (!(factor > 1 ? canZoomIn() : canZoomOut())) return;
  const { row, column } = cursorOrMiddle();
  if (shown.view === "families") return go({ view: "grouped", rows: familyAxis(row), columns: familyAxis(column) });
  const { size } = atlas();
  go({ rows: around(row, shown.rows.count / factor, size), columns: around(column, shown.columns.count / factor, size) }, cursor);
}

// One step from any distance to where the cells have names.
const openCell = () => zoom(Math.max(2, Math.max(shown.rows.count, shown.columns.count) / (2 * CLOSE_UP)));

function zoomToBox(from, to) {
  const [rows, columns] = [spanning(from.row, to.row), spanning(from.column, to.column)];
  if (shown.view !== "families") return go({ rows, columns });
  const features = ({ start, count }) => spanning(membersOf[start][0], membersOf[start + count - 1].at(-1));
  go({ view: "grouped", rows: features(rows), columns: features(columns) });
}

function showFeature(index) {
  const at = data.clustered.indexOf(index);
  const axis = around(at, CLOSE_UP, data.clustered.length);
  go({ view: "clustered", rows: axis, columns: axis }, { row: at, column: at });
  pin(true);
  $("#between .tools").scrollIntoView();
  map.focus({ preventScroll: true });
}

function placeName() {
  const { rows, columns, view } = shown;
  if (view === "families") return "All families";
  if (!canZoomOut()) return "All features";
  const [down, across] = [rows, columns].map((axis) => {
    const runs = familyRuns(atlas(), axis);
    return runs.length === 1 ? runs[0].text : counted(axis.count, "feature");
  });
  return `${down} × ${across}`;
}

function redraw() {
  shown.measure = measure();
  layout = drawHeatmap(atlas(), shown.rows, shown.columns);
  const overview = shown.view === "families";
  const name = `${MEASURE_NAME[shown.measure]}’s ${SYMBOL[shown.measure]}`;
  const scale = data.colours.scale.slice(overview ? data.colours.scale.length >> 1 : 0);
  $(`[name=view][value=${shown.view}]`).checked = true;
  $("#place").textContent = placeName();
  $("#meaning").textContent = overview ? `Mean strength of ${name} between their features` : name;
  $("#ramp").style.background = `linear-gradient(to right, ${scale})`;
  $("#ramp-start").textContent = overview ? "0" : "−1";
  $("#back").disabled = !trail.length;
  $("#zoom-in").disabled = !canZoomIn();
  $("#zoom-out").disabled = !canZoomOut();
  showCursor();
}

function cellCaption({ row, column }) {
  const { name, about, value, order } = atlas();
  const symbol = SYMBOL[shown.measure];
  const lines = [element("p", `${order ? symbol : `Mean |${symbol}|`} = ${formatted(value(row, column))}`, "value")];
  if (order) {
    const other = shown.measure === "spearman" ? "pearson" : "spearman";
    const pair = [order[row], order[column]];
    const text = `${MEASURE_NAME[other]}’s ${SYMBOL[other]} = ${formatted(between[other](...pair))}`;
    lines.push(element("p", `${text} · ${counted(sharedRows(...pair), "row")}`, "small"));
  }
  for (const at of new Set([row, column])) lines.push(element("b", name(at)), element("p", about(at), "small"));
  return lines;
}

function showCursor() {
  $("#frame").hidden = $("#pin").disabled = !cursor;
  $("#frame").classList.toggle("pinned", pinned);
  $("#pin").ariaPressed = pinned;
  $("#pin").textContent = pinned ? "Pinned" : "Pin";
  $("#cell").replaceChildren(...(cursor ? cellCaption(cursor) : [element("p", "Point at a cell for its value and definitions.", "small")]));
  if (!cursor) return;
  const corner = dragStart ?? cursor;
  const [rows, columns] = [spanning(corner.row, cursor.row), spanning(corner.column, cursor.column)];
  Object.assign($("#frame").style, {
    left: `${layout.left + (columns.start - shown.columns.start) * layout.width}px`,
    top: `${layout.top + (rows.start - shown.rows.start) * layout.height}px`,
    width: `${columns.count * layout.width}px`,
    height: `${rows.count * layout.height}px`,
  });
}

// While a box is dragged, a pointer outside the cells counts as on the nearest one.
function cellAt(event) {
  const box = canvas.getBoundingClientRect();
  const y = Math.floor((event.clientY - box.top - layout.top) / layout.height);
  const x = Math.floor((event.clientX - box.left - layout.left) / layout.width);
  const [row, column] = [clamp(y, 0, shown.rows.count - 1), clamp(x, 0, shown.columns.count - 1)];
  return dragStart || (row === y && column === x) ? { row: shown.rows.start + row, column: shown.columns.start + column } : null;
}

// The window follows the cursor.
function moveCursor(down, right) {
  const from = cursor ?? { row: shown.rows.start - down, column: shown.columns.start - right };
  const last = atlas().size - 1;
  cursor = { row: clamp(from.row + down, 0, last), column: clamp(from.column + right, 0, last) };
  const following = ({ start, count }, at) => ({ start: clamp(start, at - count + 1, at), count });
  shown = { ...shown, rows: following(shown.rows, cursor.row), columns: following(shown.columns, cursor.column) };
  redraw();
  $("#frame").scrollIntoView({ block: "nearest" });
}

const KEYS = {
  ArrowUp: (step) => moveCursor(-step, 0),
  ArrowDown: (step) => moveCursor(step, 0),
  ArrowLeft: (step) => moveCursor(0, -step),
  ArrowRight: (step) => moveCursor(0, step),
  Enter: openCell,
  Escape: () => (pinned ? pin(false) : back()),
  " ": () => pin(!pinned),
  "+": () => zoom(2),
  "-": () => zoom(0.5),
};

map.addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  KEYS[event.key](event.shiftKey ? 10 : 1);
});
map.addEventListener("pointermove", (event) => {
  if (pinned && !dragStart) return;
  cursor = cellAt(event) ?? cursor;
  showCursor();
});
map.addEventListener("pointerdown", (event) => {
  if (event.button) return;
  dragStart = cellAt(event);
  clickUnpins = pinned && dragStart?.row === cursor.row && dragStart.column === cursor.column;
  map.setPointerCapture(event.pointerId);
});
map.addEventListener("pointerup", (event) => {
  if (!dragStart) return;
  const from = dragStart;
  cursor = cellAt(event);
  dragStart = null;
  // A hand that trembles over small cells still means a click.
  const distance = Math.hypot((cursor.row - from.row) * layout.height, (cursor.column - from.column) * layout.width);
  if (distance >= 8) zoomToBox(from, cursor);
  else if (shown.view !== "families" && layout.isNamed) pin(!clickUnpins);
  else openCell();
});
map.addEventListener("pointercancel", () => (dragStart = null));

$("#zoom-in").addEventListener("click", () => zoom(2));
$("#zoom-out").addEventListener("click", () => zoom(0.5));
$("#back").addEventListener("click", back);
$("#pin").addEventListener("click", () => pin(!pinned));
$$("[name=view]").forEach((input) => input.addEventListener("change", () => go(whole(input.value))));
$("#find").addEventListener("change", ({ target }) => {
  const names = data.features.map(({ name }) => name.toLowerCase());
  const query = target.value.trim().toLowerCase();
  const index = names.includes(query) ? names.indexOf(query) : names.findIndex((name) => name.includes(query));
  target.setCustomValidity(index < 0 ? "No feature in the heatmap has this in its name." : "");
  if (target.reportValidity() && query) showFeature(index);
});
$("main").addEventListener("click", ({ target }) => target.dataset.feature && showFeature(Number(target.dataset.feature)));
onMeasureChange(redraw);

go(whole(data.families.length > 1 && data.features.length > 2 * CLOSE_UP ? "families" : "grouped"));
addEventListener("resize", redraw);
matchMedia("print").addEventListener("change", redraw);
