// What she has chosen not to see: kinds of marks, allowed words and single findings.
// Each page supplies `dismissedIn(checked)`, the list of a document's dismissed findings as { kind, at }.
const CHOICES = `choices ${location.pathname}`;
const choices = { hidden: [], allowed: [], dismissed: {}, ...recall(CHOICES) };

const startOf = (finding) => finding.spans[0][0];
const placeOf = (finding) => ({ kind: finding.kind, at: startOf(finding) });
const isSame = (finding, { kind, at }) => finding.kind === kind && startOf(finding) === at;
const markedWords = (finding, text) => wordsOf(finding.spans.map((span) => text.slice(...span)).join(" … ")).join(" ");
const isHidden = (kind) => choices.hidden.includes(kind) || choices.hidden.includes(kinds[kind].group);
const isAboutWord = (finding) => kinds[finding.kind].group === "word" && finding.spans.length === 1;
const withoutEnding = (word) => word.toLowerCase().replace(/(e[mnrs]?|[ns])$/, "");

function shownFindings(checked) {
  const allowed = new Set(choices.allowed.flatMap((word) => [word.toLowerCase(), withoutEnding(word)]));
  const isAllowed = (word) => allowed.has(word.toLowerCase()) || allowed.has(withoutEnding(word));
  const dismissed = dismissedIn(checked);
  return checked.findings.filter(
    (finding) =>
      !isHidden(finding.kind) &&
      !dismissed.some((place) => isSame(finding, place)) &&
      !(allowed.size && isAboutWord(finding) && isAllowed(markedWords(finding, checked.text))),
  );
}

// Puts an entry on one of the lists, or takes it off.
function choose(list, entry, chosen) {
  if (list.includes(entry)) list.splice(list.indexOf(entry), 1);
  if (chosen) list.push(entry);
  const dismissed = Object.fromEntries(Object.entries(choices.dismissed).filter(([, places]) => places.length));
  if (!store(CHOICES, { ...choices, dismissed })) toast(labels.choice_unsaved);
  dispatchEvent(new Event("choice"));
}

addEventListener("storage", ({ key }) => {
  if (key !== CHOICES) return;
  Object.assign(choices, recall(CHOICES));
  dispatchEvent(new Event("choice"));
});
