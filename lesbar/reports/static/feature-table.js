// Sorting and filtering the table of features. Correlations sort by strength, and undefined ones come last.
const table = $("#features table");
const tableRows = [...table.tBodies[0].rows];
const rowTexts = tableRows.map((row) => row.cells[0].textContent);

function sortBy(heading) {
  const byName = heading.cellIndex === 0;
  const ascending = heading.ariaSort ? heading.ariaSort === "descending" : byName;
  $$("[aria-sort]").forEach((other) => other.removeAttribute("aria-sort"));
  heading.ariaSort = ascending ? "ascending" : "descending";
  const sign = ascending ? 1 : -1;
  const key = (row) => Number(row.cells[heading.cellIndex].dataset.key);
  const name = (row) => $("button", row).textContent;
  const compare = byName
    ? (a, b) => sign * name(a).localeCompare(name(b))
    : (a, b) => Number.isNaN(key(a)) - Number.isNaN(key(b)) || sign * (key(a) - key(b)) || 0;
  table.tBodies[0].replaceChildren(...tableRows.toSorted(compare));
  table.parentElement.scrollTop = 0;
}

function filterBy(query) {
  const words = query.toLowerCase().split(/\s+/);
  const matches = (text) => words.every((word) => text.toLowerCase().includes(word));
  tableRows.forEach((row, at) => (row.hidden = !matches(rowTexts[at])));
  $("#matches").textContent = `${tableRows.filter((row) => !row.hidden).length} of ${counted(tableRows.length, "feature")}`;
  const constant = $$("#constant span").filter((span) => query.trim() && matches(`${span.textContent} ${span.title}`));
  const names = constant.slice(0, 12).map((span) => span.textContent).join(", ");
  $("#constant-matches").textContent = `Not in the table, as they do not vary: ${names}${constant.length > 12 ? ` and ${constant.length - 12} more` : ""}.`;
  $("#constant-matches").hidden = !constant.length;
  table.parentElement.scrollTop = 0;
}

// Everything that correlates strongly with a row's feature. The names are filled in on opening: they can be millions.
function listAlike(row) {
  const index = Number($("[data-feature]", row).dataset.feature);
  const value = (other) => between[measure()](index, other);
  const alike = everyFeature
    .filter((other) => other !== index && Math.abs(value(other)) >= data.alike.strength && sharedRows(index, other) >= data.alike.rows)
    .sort((a, b) => Math.abs(value(b)) - Math.abs(value(a)));
  const wasOpen = $("details", row)?.open;
  $("details", row)?.remove();
  if (!alike.length) return;
  const details = row.cells[0].appendChild(element("details", "", "small"));
  const summary = element("summary", `${counted(alike.length, "feature")} with |${SYMBOL[measure()]}| ≥ ${data.alike.strength}`);
  const link = (other) => {
    const button = element("button", `${data.features[other].name} (${formatted(value(other))})`);
    button.dataset.feature = other;
    return button;
  };
  details.append(summary);
  details.addEventListener("toggle", () => details.append(...alike.map(link)), { once: true });
  details.open = wasOpen;
}

$$("thead button", table).forEach((button) => button.addEventListener("click", () => sortBy(button.parentElement)));
onMeasureChange(() => {
  tableRows.forEach(listAlike);
  const sorted = $(".heat[aria-sort]");
  if (sorted) sortBy(sorted.matches(".pearson") ? sorted.nextElementSibling : sorted.previousElementSibling);
});
$("#filter").addEventListener("input", ({ target: input }) => filterBy(input.value));
tableRows.forEach(listAlike);
