// A document's level, or its score or label from another model.
const noteOf = ({ note }) => labels[note.toLowerCase().replaceAll(" ", "_")] ?? note;
const counted = (count) => say(count > 1 ? "findings" : count ? "finding" : "no_findings", { count });

// "C1 (4,6)", "schwer (3,7)" or "3,7"
function rating({ level, label, score }) {
  return level || label ? `${level ?? label} (${decimal(score)})` : decimal(score);
}

function outcome(passed, target) {
  const name = passed ? "passed" : "failed";
  return element("span", name, say(name, { target }));
}

function verdict(checked) {
  const { level, label, score, score_low: low, score_high: high, target, passed, pending, first } = checked;
  const heading = element("h3", "", data.rating_name);
  const headline = (value, words) => element("p", pending ? "level pending" : "level", element("b", "", value), " ", words);
  if (score === null) return [heading, headline("–", noteOf(checked))];
  const likely = low === null ? "" : say("likely", { low: decimal(low), high: decimal(high) });
  if (!level) return [heading, label ? headline(label) : headline(decimal(score), likely)];
  const step = (each) => element("span", each === level ? "here" : levels.indexOf(each) > levels.indexOf(target) ? "above" : "", each);
  const [lower, upper] = checked.between ?? [];
  return [
    heading,
    headline(level, labels[level]),
    element("p", { class: "scale", "aria-hidden": true }, levels.map(step)),
    element("p", "outcome", pending ? labels.pending : passed !== null && outcome(passed, target)),
    element("p", "small", labels.needs, lower && ` ${say("between", { low: lower, high: upper })}`),
    element("p", "small", say("difficulty", { score: decimal(score) }), likely && ` (${likely})`),
    first && element("p", "at-first", say("at_first", { verdict: first })),
  ];
}

// Tells a screen reader the level, but not again after every keystroke.
function announce({ level, target, score, note }) {
  const told = level ? say("announced", { level, words: labels[level], target }) : score === null ? noteOf({ note }) : "";
  if ($("#announcement").textContent !== told) $("#announcement").textContent = told;
}
