// Sorting and filtering the table of features. Correlations sort by strength, and undefined ones come last.
const table = $("#features table");
const tableRows = [...table.tBodies[0].rows];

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
}

$$("thead button", table).forEach((button) => button.addEventListener("click", () => sortBy(button.parentElement)));
onMeasureChange(() => {
  const sorted = $(".heat[aria-sort]");
  if (sorted) sortBy(sorted.matches(".pearson") ? sorted.nextElementSibling : sorted.previousElementSibling);
});
$("#filter").addEventListener("input", ({ target: input }) => {
  const words = input.value.toLowerCase().split(/\s+/);
  for (const row of tableRows) row.hidden = !words.every((word) => row.cells[0].textContent.toLowerCase().includes(word));
  $("#matches").textContent = `${tableRows.filter((row) => !row.hidden).length} of ${counted(tableRows.length, "feature")}`;
});
