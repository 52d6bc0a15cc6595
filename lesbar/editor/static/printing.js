// A document on paper: the whole text, with numbers that lead to the findings after it.
function printed(checked) {
  const shown = asShown(checked);
  const text = drawnPieces(shown);
  const findings = text.flatMap(({ beginning }) => [...beginning].reverse()); // a sentence comes before its first word
  const numberOf = new Map(findings.map((finding, place) => [finding, place + 1]));
  for (const { node, beginning } of text) {
    if (beginning.length) node.dataset.numbers = beginning.map((finding) => numberOf.get(finding)).reverse();
  }
  const hardest = hardestSentences(shown).slice(0, HARDEST);
  const entry = (finding) =>
    element(
      "li",
      "",
      element("b", "", `${kinds[finding.kind].name}: `),
      element("span", { lang: "de" }, quote(finding, shown.text)),
      element("span", "small below", finding.message),
    );
  const groups = ["word", "phrase", "sentence"].map((name) => element("mark", name, labels[`legend_${name}`]));
  return element(
    "article",
    "",
    element("h2", "", checked.file),
    element("section", "verdict", verdict(checked)),
    element("ul", "notices", noticesOf(checked)),
    element("p", "legend", element("span", "shaded", shadeLegend(checked)), groups),
    element("div", { class: "text", lang: "de" }, text.map(({ node }) => node)),
    hardest.length > 0 && element("h3", "", hardestTitle()),
    element("ol", "", hardest.map((sentence) => element("li", "", hardSentence(sentence, shown)))),
    element("h3", "", findingsTitle(shown)),
    element("ol", "numbered", findings.map(entry)),
  );
}

// Calls `prepare(true)` before the page is printed, and `prepare(false)` after.
function onPrint(prepare) {
  addEventListener("beforeprint", () => prepare(true));
  addEventListener("afterprint", () => prepare(false));
  // A program that shows the page as in print sends neither of those events.
  matchMedia("print").onchange = ({ matches }) => matches && !$("#printed").firstChild && prepare(true);
}

$("#print").onclick = () => print();
