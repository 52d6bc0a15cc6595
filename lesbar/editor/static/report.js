// A page of checked documents. Of a corpus, only those that come into view are drawn.
const several = data.documents.length > 1;
const waiting = new Map();

function draw(article) {
  const checked = waiting.get(article);
  if (!waiting.delete(article)) return;
  new View(article).show(withBrowserOffsets(checked));
  if (several) $("h2", article).textContent = checked.file;
}

const nearView = new IntersectionObserver(
  (entries) => entries.forEach(({ isIntersecting, target }) => isIntersecting && draw(target)),
  { rootMargin: "100% 0px" },
);

data.documents.forEach((checked, place) => {
  const plain = element("div", "sheet text", checked.text);
  const article = Object.assign(element("article", "", element("h2", "", checked.file), german(plain)), { id: `text-${place + 1}` });
  $("main").append(article);
  waiting.set(article, checked);
  place < 20 ? draw(article) : nearView.observe(article);

  const link = Object.assign(element("a", "", checked.file), { href: `#${article.id}` });
  const rating = checked.level ?? (checked.score === null ? noteOf(checked) : decimal(checked.score));
  const outcome = checked.passed ? "passed" : "failed";
  const result = checked.passed !== null && element("span", outcome, ` · ${say(outcome, checked)}`);
  $("tbody").append(element("tr", "", element("td", "", link), element("td", "", rating, result), element("td", "", String(checked.findings.length))));
});
$("#overview").hidden = !several;

addEventListener("beforeprint", () => [...waiting.keys()].forEach(draw));
