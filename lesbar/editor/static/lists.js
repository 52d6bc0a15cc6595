// The lists beside the text: the hardest sentences, the findings by kind, and what she has hidden.
const HARDEST = 5;
const MAIN_REASONS = 3;
const FINDINGS_AT_A_TIME = 25;

// Which groups are open, and how many entries each shows. This outlasts a new answer.
const lists = { open: new Set(["hardest"]), lengths: new Map() };

function example(kind) {
  const row = (side) => [element("dt", "", labels[side]), element("dd", { lang: "de" }, kinds[kind][side])];
  return element("dl", "example", row("before"), row("after"));
}

// Contents are made only when the group is open, as a long text has thousands of findings.
function group(key, className, title, count, contents) {
  const summary = element("summary", { "data-key": key }, title, " ", element("span", "", String(count)));
  const details = element("details", { class: className, open: lists.open.has(key) }, summary, lists.open.has(key) && contents());
  summary.onclick = () => {
    details.open ? lists.open.delete(key) : lists.open.add(key);
    if (!details.open && details.children.length === 1) details.append(...contents().filter(Boolean));
  };
  return details;
}

// The first entries of a list, and a button for more.
function firstOf(key, tag, items, atATime, entry) {
  const length = lists.lengths.get(key) ?? atATime;
  const entries = items.slice(0, length).map((item, place) => element("li", "", entry(item, { "data-key": `${key} ${place}` })));
  const more = () => {
    lists.lengths.set(key, length + atATime);
    view.drawLists();
    $(`[data-key="${key} ${length}"]`).focus();
  };
  return [element(tag, "", entries), items.length > length && button({ class: "link", "data-key": `${key} more` }, more, labels.show_more)];
}

const hardestTitle = () => labels[data.model ? "highest" : "hardest"];
const hardestSentences = ({ sentences }) => sentences.filter(({ shade, score }) => shade && score !== null).sort((a, b) => b.score - a.score);

// A sentence's length, and the kinds of findings that mark the most of it.
function mainReasons({ span }, { findings, text }) {
  const own = findings.filter(({ spans }) => overlap(spans[0], span));
  const extent = (some) => some.reduce((sum, finding) => sum + lengthOf(finding), 0);
  const main = grouped(own, ({ kind }) => kind).sort(([, a], [, b]) => extent(b) - extent(a));
  const named = ([kind, [finding]]) => kinds[kind].name + (isAboutWord(finding) ? ` ${quoted(markedWords(finding, text))}` : "");
  const count = wordsOf(text.slice(...span)).filter((word) => /[\p{L}\d]/u.test(word)).length;
  return [say(count === 1 ? "word" : "words", { count }), ...main.slice(0, MAIN_REASONS).map(named)].join(" · ");
}

function hardSentence(sentence, shown) {
  return [
    element("b", { class: "shaded", style: `--tint: ${sentence.tint}` }, rating(sentence)),
    " ",
    element("span", { lang: "de" }, shortened(shown.text.slice(...sentence.span))),
    element("span", "small below", mainReasons(sentence, shown)),
  ];
}

function hardestList(shown) {
  const sentences = hardestSentences(shown);
  const entry = (sentence, key) => button(key, () => view.visitSentence(sentence), hardSentence(sentence, shown));
  const contents = () => firstOf("hardest", "ol", sentences, HARDEST, entry);
  return sentences.length > 0 && group("hardest", "hardest", hardestTitle(), sentences.length, contents);
}

const quote = (finding, text) => shortened(markedWords(finding, text)) + (finding.suggestion ? ` → ${finding.suggestion}` : "");

function findingsTitle({ findings, hiddenCount, pending, score }) {
  if (pending || (score === null && !findings.length)) return labels.findings_title; // "no findings" would be a claim
  return counted(findings.length) + (hiddenCount ? ` (${say("hidden_count", { count: hiddenCount })})` : "");
}

function findingsList(shown) {
  const entry = (finding, key) => button({ lang: "de", ...key }, () => view.visit(finding), quote(finding, shown.text));
  const groups = grouped(shown.findings, ({ kind }) => kind).map(([kind, findings]) => {
    const hide = () => button({ class: "link", "data-key": `hide ${kind}` }, () => hideKind(kind), labels.hide_kind);
    const contents = () => [example(kind), ...firstOf(kind, "ul", findings, FINDINGS_AT_A_TIME, entry), hide()];
    return group(kind, kinds[kind].group, kinds[kind].name, findings.length, contents);
  });
  return [element("h3", "", findingsTitle(shown)), ...groups];
}

function leaveOut(list, entry, message) {
  choose(list, entry, true);
  const takeBack = () => {
    toast();
    choose(list, entry, false);
  };
  toast(message, button("", takeBack, labels.show_again));
}

const hideKind = (kind) => leaveOut(choices.hidden, kind, say("kind_hidden", { name: kinds[kind].name }));

function hiddenList(checked) {
  const dismissed = dismissedIn(checked);
  const entries = [
    ...choices.hidden.filter((kind) => kind in kinds).map((kind) => [choices.hidden, kind, say("all_of_kind", kinds[kind])]),
    ...choices.allowed.map((word) => [choices.allowed, word, say("allowed_word", { words: quoted(word) })]),
    ...dismissed.flatMap((place) => {
      const finding = checked.findings.find((each) => isSame(each, place));
      return finding ? [[dismissed, place, `${kinds[place.kind].name}: ${quoted(shortened(markedWords(finding, checked.text)))}`]] : [];
    }),
  ];
  const entry = ([list, value, name], key) =>
    button(key, () => choose(list, value, false), name, " ", element("span", "link", labels.show_again));
  const contents = () => firstOf("hidden", "ul", entries, FINDINGS_AT_A_TIME, entry);
  return entries.length > 0 && group("hidden", "left-out", labels.hidden, entries.length, contents);
}
