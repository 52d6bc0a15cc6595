// The editor: it has the text checked after each change, and keeps it in the browser.
const STORED = "lesbar";
const TYPING_PAUSE = 1000; // milliseconds; a longer pause starts a new step for undo
const UNDO_STEPS = 200;

const view = new View($("main").appendChild(element("article")), applySuggestion);
const area = $("textarea");
const [rules, target] = [$("#rules"), $("#target")];
const empty = { text: "", findings: [], sentences: [], score: null, note: "no_words" };

// `first` is the verdict on the text as it came in, to compare with.
let state = { text: "", first: null, name: "text" };
const undone = [];
const done = [];
let lastTyped = 0;

function trouble(message) {
  Object.assign($("#trouble"), { textContent: message, hidden: !message });
}

function toast(...parts) {
  $("#toast").replaceChildren(...parts);
  clearTimeout(toast.timer);
  toast.timer = setTimeout(() => $("#toast").replaceChildren(), 5000);
}

// A tab gets its own text back on a reload, and a new tab gets the latest.
function save() {
  try {
    const stored = JSON.stringify({ state, rules: rules.value, target: target.value });
    for (const storage of [sessionStorage, localStorage]) storage.setItem(STORED, stored);
    onbeforeunload = null;
  } catch {
    toast(labels.unsaved);
    onbeforeunload = (event) => event.preventDefault();
  }
}

function restore() {
  try {
    return JSON.parse(sessionStorage.getItem(STORED) ?? localStorage.getItem(STORED));
  } catch {
    return null;
  }
}

// Until the answer comes, the marks move with the text, and those that the edit touched go.
function shifted(checked, text) {
  const old = checked.text;
  const shortest = Math.min(old.length, text.length);
  let [from, kept] = [0, 0];
  while (from < shortest && old[from] === text[from]) from++;
  while (kept < shortest - from && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  const [to, growth] = [old.length - kept, text.length - old.length];
  const untouched = ([start, end]) => end < from || start > to;
  const around = ([start, end]) => start <= from && to <= end;
  const moved = ([start, end]) => [start > to ? start + growth : start, end < from ? end : end + growth];
  return {
    ...checked,
    text,
    findings: checked.findings.filter(({ spans }) => spans.every(untouched)).map((each) => ({ ...each, spans: each.spans.map(moved) })),
    sentences: checked.sentences.filter(({ span }) => untouched(span) || around(span)).map((each) => ({ ...each, span: moved(each.span) })),
  };
}

function become(next) {
  toast();
  state = next;
  if (area.value !== state.text) {
    area.value = state.text;
    state.text = area.value; // with the text area's line breaks
    area.setSelectionRange(state.caret ?? 0, state.caret ?? 0);
  }
  view.mark(shifted(view.checked, state.text));
  $("#undo").disabled = !done.length;
  $("#redo").disabled = !undone.length;
  save();
  check();
}

function edit(changes, typed = false) {
  if (!typed || Date.now() - lastTyped > TYPING_PAUSE) done.push(state);
  if (done.length > UNDO_STEPS) done.shift();
  lastTyped = typed ? Date.now() : 0;
  undone.length = 0;
  become({ ...state, ...changes });
}

function travel(from, to) {
  if (!from.length) return;
  to.push(state);
  lastTyped = 0;
  become(from.pop());
}

function applySuggestion({ spans: [[start, end]], suggestion }) {
  reason.dismiss();
  state.caret = start;
  edit({ text: state.text.slice(0, start) + suggestion + state.text.slice(end), caret: start + suggestion.length });
  toast(say("replaced", { words: suggestion }), Object.assign(element("button", "", labels.undo), { onclick: $("#undo").onclick }));
}

const question = () => JSON.stringify({ text: state.text.toWellFormed(), rules: rules.value, target: target.value, lang: data.lang });

// One question is under way at a time, and an answer counts only if its question still stands.
async function check() {
  if (check.busy) return;
  clearTimeout(check.retry);
  if (state.text.length > data.longest) return refuse(say("too_long", { count: data.longest.toLocaleString(data.lang) }));
  check.busy = true;
  const asked = question();
  const answer = await post("api/check", asked, { "Content-Type": "application/json" });
  check.busy = false;
  if (asked !== question()) return check();
  if (answer.offline) {
    check.retry = setTimeout(check, 2000);
    $(".verdict").replaceChildren(...verdict({ ...empty, note: "no_level" }));
    return trouble(labels.offline);
  }
  if (answer.error) return refuse(answer.error);
  trouble("");
  view.show(withBrowserOffsets({ ...answer, text: state.text }));
  compare(answer);
}

function refuse(message) {
  view.show({ ...empty, text: state.text, target: target.value, note: "no_level" });
  trouble(message);
}

async function post(path, body, headers) {
  const response = await fetch(path, { method: "POST", body, headers }).catch(() => null);
  if (!response) return { offline: true, error: labels.offline };
  return response.json().catch(() => ({ error: labels.failure }));
}

// Shows the level and the findings of the text as it came in. Other rules count other findings, so then they are left out.
function compare({ level, score, findings }) {
  const settings = rules.value + target.value;
  if (state.fresh && level) {
    state = { ...state, fresh: false, first: { level, score, settings, count: findings.length } };
    save();
  }
  const { first } = state;
  const comparable = first?.settings === settings;
  if (!first || !level || (first.score === score && (!comparable || first.count === findings.length))) return;
  const parts = [`${first.level} (${decimal(first.score)})`, comparable && counted(first.count)];
  $(".verdict").append(element("p", "at-first", say("at_first", { verdict: parts.filter(Boolean).join(", ") })));
}

async function load(file) {
  if (!file) return;
  if (file.size > data.largest) return trouble(labels.oversized);
  const [, name, suffix] = file.name.match(/^(.*?)(\.[^.]*)?$/s);
  const answer = await post(`api/read?${new URLSearchParams({ suffix: suffix ?? "" })}`, file);
  answer.error ? trouble(answer.error) : edit({ text: answer.text, caret: 0, name, first: null, fresh: true });
}

area.addEventListener("beforeinput", (event) => {
  if (event.inputType.startsWith("history")) {
    event.preventDefault();
    event.inputType === "historyUndo" ? travel(done, undone) : travel(undone, done);
  }
  state.caret = area.selectionStart;
  area.replacing = area.selectionEnd - area.selectionStart >= area.value.trim().length;
});

area.addEventListener("input", ({ inputType }) => {
  const typed = /^(insert(Text|CompositionText|LineBreak)|deleteContent)/.test(inputType);
  const anew = area.replacing ? { first: null, fresh: !typed } : {};
  edit({ text: area.value, caret: area.selectionEnd, ...anew }, typed && !area.replacing);
});

// The text area grows with its text and must never scroll away from the marks.
area.addEventListener("scroll", () => area.scrollTo(0, 0));

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  key === "z" && !event.shiftKey ? travel(done, undone) : travel(undone, done);
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") load(event.dataTransfer.files[0]);
  });
}

$("#open").onclick = () => $("#file").click();
$("#file").onchange = async ({ target: chooser }) => {
  await load(chooser.files[0]);
  chooser.value = "";
};
$("#undo").onclick = () => travel(done, undone);
$("#redo").onclick = () => travel(undone, done);
$("#clear").onclick = () => edit({ text: "", first: null, name: "text" });
$("#copy").onclick = () => navigator.clipboard.writeText(state.text).then(() => toast(labels.copied));
$("#download").onclick = () => {
  const href = URL.createObjectURL(new Blob([state.text], { type: "text/plain;charset=utf-8" }));
  Object.assign(element("a"), { href, download: `${state.name}-lesbar.txt` }).click();
  URL.revokeObjectURL(href);
};
rules.onchange = () => {
  target.value = data.targets[rules.value];
  become(state);
};
target.onchange = () => become(state);

const stored = restore();
const known = !data.targets.own && stored?.rules in data.targets; // rules from a file are meant to be used
if (known) rules.value = stored.rules;
target.value = known ? stored.target : data.targets[rules.value];
view.show({ ...empty, target: target.value });
become(stored?.state ?? state);
