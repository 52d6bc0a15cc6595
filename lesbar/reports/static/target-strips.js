// The feature-target heatmap: a strip of cells per family, with and without length held constant.
const strips = $("#strips");
const { target } = data;

function drawStrips() {
  const values = target.correlation[measure()];
  const panels = [[`${MEASURE_NAME[measure()]}’s ${SYMBOL[measure()]}`, values]];
  if (target.partial) panels.push(["With length held constant", target.partial[measure()]]);
  const rank = (family) => Math.min(...membersOf[family].map((index) => target.ranking.indexOf(index)));
  const families = data.families.map((name, family) => ({ name, family, rank: rank(family) })).sort((a, b) => a.rank - b.rank);

  const rows = [[element("span", ""), ...panels.map(([title]) => element("h3", title))]];
  for (const { name, family } of families) {
    const members = membersOf[family].toSorted((a, b) => (values[b] ?? -2) - (values[a] ?? -2));
    rows.push([element("span", name), ...panels.map(([, shownValues]) => strip(members, shownValues))]);
  }
  rows.forEach((row, at) => row.forEach((part) => part.style.setProperty("--row", at + 1)));
  strips.style.setProperty("--cells", Math.max(...membersOf.map((members) => members.length)));
  strips.replaceChildren(...rows.flat());
}

function strip(members, values) {
  const cells = element("div", "", "strip");
  for (const index of members) {
    const cell = cells.appendChild(element("i", ""));
    cell.dataset.feature = index;
    cell.style.background = colourOf(values[index]);
  }
  return cells;
}

function describeTargetCell({ target: cell }) {
  const index = cell.dataset.feature;
  if (!index) return null;
  const { name, definition } = data.features[index];
  const partial = target.partial ? `${formatted(target.partial[measure()][index])} with length held constant · ` : "";
  const value = `${SYMBOL[measure()]} = ${formatted(target.correlation[measure()][index])}`;
  return [[name, definition], [value, partial + counted(target.rows[index], "row")]];
}

if (target) {
  drawStrips();
  onMeasureChange(drawStrips);
  explainOnHover(strips, describeTargetCell);
}
