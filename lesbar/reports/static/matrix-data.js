// The numbers of the feature report, as `matrix_page.py` packs them.
const data = JSON.parse($("#data").textContent);
const SYMBOL = { spearman: "ρ", pearson: "r" };
const MEASURE_NAME = { spearman: "Spearman", pearson: "Pearson" };

const measure = () => $("[name=measure]:checked").value;
const onMeasureChange = (redraw) => $$("[name=measure]").forEach((input) => input.addEventListener("change", redraw));

// A symmetric matrix from its lower triangle of integers.
function symmetric({ base64, bytes, unit, missing }) {
  const { buffer } = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const cells = bytes === 2 ? new Int16Array(buffer) : new Int32Array(buffer);
  return (a, b) => {
    const cell = cells[a > b ? (a * (a + 1)) / 2 + b : (b * (b + 1)) / 2 + a];
    return cell === missing ? null : cell * unit;
  };
}

const between = { spearman: symmetric(data.between.spearman), pearson: symmetric(data.between.pearson) };
const familyMeans = { spearman: symmetric(data.familyMeans.spearman), pearson: symmetric(data.familyMeans.pearson) };
const sharedRows = symmetric(data.sharedRows);
const everyFeature = data.features.map((_, index) => index);
const membersOf = data.families.map((_, family) => everyFeature.filter((index) => data.family[index] === family));

const colourOf = (value) =>
  value === null ? data.colours.undefined : data.colours.scale[Math.round(((value + 1) / 2) * (data.colours.scale.length - 1))];
const formatted = (value) => (value === null ? "undefined" : value.toFixed(2).replace(/^-(?=0\.00)/, "").replace("-", "−"));
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
