const { rows, predicted } = JSON.parse($("#data").textContent);
const REACH = 10; // pixels from the pointer to a dot

for (const chart of $$(".chart")) {
  const points = JSON.parse(chart.dataset.points);
  explainOnHover(chart, ({ clientX, clientY }) => {
    const { left, top, width, height } = chart.getBoundingClientRect();
    const distance = ([, x, y]) => Math.hypot(left + x * width - clientX, top + y * height - clientY);
    const nearest = points.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    if (distance(nearest) > REACH) return null;
    const [title, text, rating] = rows[nearest[0]];
    const prediction = predicted[chart.dataset.model][nearest[0]];
    return [[`${title}: rated ${rating.toFixed(2)}, predicted ${prediction.toFixed(2)}`, text]];
  });
}

$("#worst").addEventListener("change", ({ target }) => {
  for (const table of $$("#worst [data-model]")) table.hidden = table.dataset.model !== target.value;
});

// On a phone each row becomes a card, whose cells repeat their headings.
for (const cell of $$(".cards td:not(.wide)")) cell.dataset.heading = cell.closest("table").rows[0].cells[cell.cellIndex].textContent;
