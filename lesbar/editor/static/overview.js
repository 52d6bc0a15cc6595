// The first view of a page of several documents: how many meet the target, the commonest problems, and a table.
const ROWS_AT_A_TIME = 200;
const COMMONEST = 5;
const OPENING_WORDS = 12;

const meetsTarget = ({ level, target }) => levels.indexOf(level) <= levels.indexOf(target);
const byName = new Intl.Collator(data.lang, { numeric: true });
const ORDERS = {
  name: (a, b) => byName.compare(a.file, b.file),
  score: (a, b) => a.score - b.score,
  findings: (a, b) => a.findings.length - b.findings.length,
};

// A path may break after a folder or a separator, which reads better than a break within a word.
const breakable = (name) => (name.match(/[^/\\_-]*[/\\_-]?/g) ?? []).flatMap((part) => [part, element("wbr", "")]);

const overview = {
  order: "score",
  descending: true,
  length: ROWS_AT_A_TIME,

  draw() {
    const all = documents.map((checked) => ({ ...checked, findings: shownFindings(checked) }));
    this.rated = all.filter(({ score }) => score !== null);
    const unrated = all.filter(({ score }) => score === null);
    const leftOut = unrated.length > 0 && element("span", "below", say("unrated_count", { count: unrated.length }));
    fill($("#summary"), [this.summary(), " ", leftOut]);
    this.drawProblems();
    this.drawRows();
    $("#unrated").hidden = !unrated.length;
    fill($("#unrated ul"), unrated.map((checked) => element("li", "", this.link(checked), ` – ${noteOf(checked)}`)));
  },

  summary() {
    const total = this.rated.length;
    const byLabel = data.labelled ? grouped(this.rated, ({ label }) => label).map(([label, own]) => `${own.length} × ${label}`) : [];
    if (data.model) return [say("texts", { count: total }), ...byLabel].join(" · ");
    const count = this.rated.filter(meetsTarget).length;
    return say(count === 1 ? "passed_one" : "passed_count", { count, total, target: documents[0].target });
  },

  drawProblems() {
    const findings = this.rated.flatMap(({ findings, number }) => findings.map(({ kind }) => ({ kind, number })));
    const problems = grouped(findings, ({ kind }) => kind);
    const entry = ([kind, own]) => {
      const texts = new Set(own.map(({ number }) => number)).size;
      const where = say(texts === 1 ? "in_text" : "in_texts", { count: texts });
      return element("li", "", element("b", "", kinds[kind].name), `: ${counted(own.length)} ${where}`);
    };
    fill($("#problems ol"), problems.slice(0, COMMONEST).map(entry));
    $("#problems").hidden = !problems.length;
    const { value, firstElementChild: anyKind } = $("#with-kind");
    fill($("#with-kind"), [anyKind, ...problems.map(([kind]) => new Option(kinds[kind].name, kind, false, kind === value))]);
  },

  // The documents that pass the filters, in the table's order.
  rows() {
    const [sought, kind, wanted] = [$("#search").value.trim().toLowerCase(), $("#with-kind").value, $("#with-outcome")?.value];
    const passes = (checked) =>
      (!sought || `${checked.file}\n${checked.text}`.toLowerCase().includes(sought)) &&
      (!kind || checked.findings.some((finding) => finding.kind === kind)) &&
      (!wanted || meetsTarget(checked) === (wanted === "passed"));
    return this.rated.filter(passes).sort((a, b) => ORDERS[this.order](a, b) * (this.descending ? -1 : 1));
  },

  drawRows(length = this.length) {
    const rows = this.rows();
    fill($("tbody"), rows.slice(0, length).map((checked) => this.row(checked)));
    $("#more-rows").hidden = rows.length <= length;
    $("#row-count").textContent = rows.length < this.rated.length ? say("filtered", { count: rows.length, total: this.rated.length }) : "";
    for (const heading of document.querySelectorAll("th[data-order]")) {
      const direction = this.descending ? "descending" : "ascending";
      heading.setAttribute("aria-sort", heading.dataset.order === this.order ? direction : "none");
    }
  },

  row(checked) {
    const words = wordsOf(checked.text.slice(0, 40 * OPENING_WORDS));
    const opening = words.slice(0, OPENING_WORDS).join(" ") + (words.length > OPENING_WORDS ? " …" : "");
    return element(
      "tr",
      "",
      element("th", { scope: "row" }, this.link(checked), element("span", { class: "small below", lang: "de" }, opening)),
      element("td", "", rating(checked), checked.level && element("span", "below", outcome(meetsTarget(checked), checked.target))),
      element("td", "", counted(checked.findings.length), checked.notices?.length > 0 && element("span", "small below", labels.partly_read)),
    );
  },

  link: ({ number, file }) => element("a", { href: `#text-${number}` }, breakable(file)),
};

$("#filters").oninput = () => overview.drawRows();
$("thead").onclick = ({ target }) => {
  const { order } = target.closest("th").dataset;
  overview.descending = order === overview.order ? !overview.descending : order !== "name";
  overview.order = order;
  overview.drawRows();
};
$("#more-rows").onclick = () => {
  const firstNew = overview.length;
  overview.length += ROWS_AT_A_TIME;
  overview.drawRows();
  $("a", $("tbody").children[firstNew]).focus();
};
