// The open document: its level, its marked text and its lists.
// Each page supplies `sheet`, which shows the text: report.js as it stands, and editor.js for typing in.

// A checked document without the findings that she has hidden.
function asShown(checked) {
  const findings = shownFindings(checked);
  tint(checked);
  return { ...checked, findings, hiddenCount: checked.findings.length - findings.length };
}

const noticesOf = ({ notices = [] }) => notices.map((notice) => element("li", "", notice));
const shadeLegend = (checked) => say(data.model ? "shaded_by_score" : "shaded", checked);

const view = {
  checked: null,
  shown: null,

  show(checked) {
    this.checked = checked;
    this.shown = asShown(checked);
    // The card stays open, and keeps the focus, if its finding is still there.
    const open = reason.first && placeOf(reason.first);
    reason.first = open && this.shown.findings.find((finding) => isSame(finding, open));
    if (!reason.first && !reason.card.hidden) reason.close();
    sheet.draw();
    this.drawVerdict();
    this.drawLists();
    fill($("#notices"), noticesOf(checked));
    $(".legend .shaded").textContent = shadeLegend(checked);
    for (const box of document.querySelectorAll(".legend input")) box.checked = !choices.hidden.includes(box.value);
  },

  drawVerdict() {
    fill($("#verdict"), verdict(this.checked));
    announce(this.checked);
  },

  drawLists() {
    refill($("#findings"), [hardestList(this.shown), ...findingsList(this.shown), hiddenList(this.checked)]);
  },

  // Brings a finding into view, with its reason.
  visit(finding) {
    if (!this.shown.findings.includes(finding)) return; // she has typed over it since
    sheet.goTo(startOf(finding));
    reason.show(startOf(finding), { first: finding, pinned: true });
  },

  visitSentence(sentence) {
    if (!this.shown.sentences.includes(sentence)) return;
    sheet.goTo(sentence.span[0]);
    reason.hide();
    sheet.light([sentence.span]);
  },

  // Visits the finding after or before the open one, or the nearest one to where she is.
  step(direction) {
    const { findings } = this.shown;
    const next = Math.max(findings.findIndex((finding) => startOf(finding) >= sheet.position()), 0);
    const open = reason.pinned ? findings.indexOf(reason.first) : -1;
    const place = open >= 0 ? open + direction : next + Math.min(direction, 0);
    if (findings.length) this.visit(findings.at(place % findings.length));
  },
};

addEventListener("choice", () => view.checked && view.show(view.checked));
$(".legend").onchange = ({ target }) => choose(choices.hidden, target.value, !target.checked);
$("#skip").onclick = () => $("#findings").focus();

document.addEventListener("keydown", (event) => {
  if (event.key !== "F8" || !view.checked) return;
  event.preventDefault();
  view.step(event.shiftKey ? -1 : 1);
});
