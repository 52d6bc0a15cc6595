// Draws a window on a square matrix. `rows` and `columns` are each { start, count }; an `atlas` has
// `size`, `value(row, column)`, `name(position)` and, if its features are grouped, `family(position)`.
const canvas = $("#map canvas");
const LABEL_SIZE = 12;
const LARGEST_CELL = 72;
const NAME_ROOM = 10;
const MOST_NAMED_ROWS = 150; // up to so many, the heatmap grows until each row has room for its name
const positions = ({ start, count }) => Array.from({ length: count }, (_, offset) => start + offset);

const hasRoomForNames = (axis, room) => room / axis.count >= NAME_ROOM;

// Each position's name if there is room, else each family's run of positions, else as many names as fit.
function labelsOf(atlas, axis, room) {
  const runs = familyRuns(atlas, axis);
  if (!hasRoomForNames(axis, room) && runs.length > 1) return runs;
  const step = hasRoomForNames(axis, room) ? 1 : Math.ceil(((LABEL_SIZE + 1) * axis.count) / room);
  return positions(axis).map((at, from) => ({ text: atlas.name(at), from, to: from + 1 })).filter(({ from }) => from % step === 0);
}

function familyRuns(atlas, axis) {
  const runs = [];
  if (!atlas.family) return runs;
  positions(axis).forEach((at, from) => {
    if (from && atlas.family(at) === atlas.family(at - 1)) runs.at(-1).to++;
    else runs.push({ text: atlas.family(at), from, to: from + 1 });
  });
  return runs;
}

// Centres for the labels, as near to their cells as they can be without touching.
function spreadOut(wanted, gap, room) {
  const centres = [...wanted];
  centres.forEach((centre, i) => (centres[i] = Math.max(centre, i ? centres[i - 1] + gap : 0)));
  for (let i = centres.length - 1; i >= 0; i--) centres[i] = Math.min(centres[i], (centres[i + 1] ?? room + gap) - gap);
  return centres;
}

function fitted(context, text, width) {
  for (let keep = Math.min(text.length >> 1, 40); context.measureText(text).width > width && keep > 1; keep--) {
    text = `${text.slice(0, keep)}…${text.slice(1 - keep)}`;
  }
  return text;
}

// Along the y axis, to the left of x = 0; the caller turns the canvas for the columns.
function drawLabels(context, labels, cell, room, margin) {
  const size = Math.min(LABEL_SIZE, room / labels.length + 0.5);
  if (size < 7) return;
  context.font = `${size}px ${getComputedStyle(canvas).fontFamily}`;
  Object.assign(context, { textAlign: "right", fillStyle: data.colours.ink, strokeStyle: data.colours.undefined });
  const wanted = labels.map(({ from, to }) => ((from + to) / 2) * cell);
  spreadOut(wanted, size - 0.5, room).forEach((centre, i) => {
    context.fillText(fitted(context, labels[i].text, margin - 14), -12, centre);
    context.beginPath();
    context.moveTo(-9, centre);
    context.lineTo(-1, wanted[i]);
    context.stroke();
  });
}

function drawCells(context, atlas, rows, columns, { width, height }) {
  const pixels = new ImageData(columns.count, rows.count);
  const channels = new Map([...data.colours.scale, data.colours.undefined].map(
    (hex) => [hex, [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)).concat(255)]));
  const across = positions(columns);
  positions(rows).forEach((row, y) => across.forEach((column, x) =>
    pixels.data.set(channels.get(colourOf(atlas.value(row, column))), 4 * (y * columns.count + x))));
  const image = new OffscreenCanvas(columns.count, rows.count);
  image.getContext("2d").putImageData(pixels, 0, 0);
  context.imageSmoothingEnabled = Math.min(width, height) * devicePixelRatio < 2;
  context.drawImage(image, 0, 0, width * columns.count, height * rows.count);

  if (width < 25 || height < 14) return;
  context.font = `${Math.min(11, width / 2.7)}px ${getComputedStyle(canvas).fontFamily}`;
  context.textAlign = "center";
  positions(rows).forEach((row, y) => across.forEach((column, x) => {
    const value = atlas.value(row, column);
    context.fillStyle = Math.abs(value) > data.colours.dark ? "#fff" : data.colours.ink;
    if (value !== null) context.fillText(formatted(value).replace("0.", "."), (x + 0.5) * width, (y + 0.5) * height);
  }));
}

function drawRules(context, atlas, axis, cell, length) {
  context.fillStyle = "#fff";
  if (cell >= 9) for (let at = 1; at < axis.count; at++) context.fillRect(0, Math.round(at * cell), length, 1);
  context.fillStyle = `${data.colours.ink}55`;
  for (const { from } of familyRuns(atlas, axis).slice(1)) context.fillRect(0, Math.round(from * cell), length, 1);
}

// Returns where the cells lie, in CSS pixels, and whether all rows have names.
function drawHeatmap(atlas, rows, columns) {
  const context = canvas.getContext("2d");
  context.font = `${LABEL_SIZE}px ${getComputedStyle(canvas).fontFamily}`;
  const side = canvas.clientWidth;
  const widest = Math.min(side * 0.27, 190);
  const usual = Math.min(side, Math.max(544, innerHeight - 128));
  const tallest = Math.max(usual, rows.count <= MOST_NAMED_ROWS ? rows.count * (NAME_ROOM + 1) + widest : 0);
  const [rowLabels, columnLabels] = [labelsOf(atlas, rows, tallest - widest), labelsOf(atlas, columns, side - widest)];
  const [left, below] = [rowLabels, columnLabels].map((labels) =>
    Math.ceil(Math.min(widest, Math.max(0, ...labels.map(({ text }) => context.measureText(text).width + 16)))));
  const top = LABEL_SIZE / 2;
  const width = Math.min(LARGEST_CELL, (side - left - top) / columns.count);
  const height = Math.min(LARGEST_CELL, (tallest - below - top) / rows.count);

  const sharpness = Math.max(2, devicePixelRatio); // also for print
  [canvas.width, canvas.height] = [side * sharpness, tallest * sharpness];
  context.scale(sharpness, sharpness);
  context.textBaseline = "middle";
  context.translate(left, top);
  drawCells(context, atlas, rows, columns, { width, height });
  drawRules(context, atlas, rows, height, width * columns.count);
  drawLabels(context, rowLabels, height, height * rows.count, left);
  context.translate(0, height * rows.count);
  context.rotate(-Math.PI / 2);
  drawRules(context, atlas, columns, width, height * rows.count);
  drawLabels(context, columnLabels, width, width * columns.count, below);
  return { left, top, width, height, isNamed: hasRoomForNames(rows, tallest - widest) };
}
