// Opens a file in the editor, and saves the text, the Word copy or the rules as one.

// A question above the text, which does not stop her typing. Resolves to whether she agrees.
function ask(message, yes, no) {
  ask.answer?.(false);
  return new Promise((resolve) => {
    ask.answer = (agreed) => {
      if ($("#question").contains(document.activeElement)) sheet.focus();
      fill($("#question"), []);
      resolve(agreed);
    };
    fill($("#question"), [message, button("", () => ask.answer(false), no), button("", () => ask.answer(true), yes)]);
    if (!editor.hasFocus) $("#question button").focus();
  });
}

// Stays until she closes it, whatever the checks of her text report meanwhile.
function tell(message) {
  ask.answer?.(false);
  const close = () => {
    fill($("#question"), []);
    sheet.focus();
  };
  fill($("#question"), [message, button("", close, labels.close)]);
}

const hasOwnWork = () => currentText().trim() && currentText() !== currentOrigin().text;

async function openFile(file) {
  if (!file) return;
  const refuse = (cause) => tell(`${file.name}: ${cause}`);
  if (file.size > data.largest) return refuse(labels.oversized);
  const [, name, suffix = ""] = file.name.match(/^(.*?)(\.[^.]*)?$/s);
  openFile.latest = file;
  toast(say("opening", { name: file.name }));
  // A copy, because a browser no longer reads a file that was saved again since she chose it.
  const bytes = await file.arrayBuffer().then((buffer) => new Blob([buffer]), () => null);
  const { content, error } = bytes ? await post(`api/read?${new URLSearchParams({ suffix })}`, bytes) : { error: labels.unreadable };
  if (openFile.latest !== file) return;
  toast();
  if (error) return refuse(error);
  const text = content.text.replace(/\r\n?/g, "\n");
  if (!text.trim()) return refuse([labels.empty_file, ...content.notices].join(" "));
  // She may have typed while the file was loading, so this is asked only now.
  if (hasOwnWork() && !(await ask(say("replace_question", { name: file.name }), labels.replace, labels.keep))) return;
  fill($("#question"), []);
  const wordFile = suffix.toLowerCase() === ".docx" ? bytes : undefined;
  replaceText(text, { name, text, wordFile, notices: content.notices, wantsFirst: true });
}

function download(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const asFile = (response) => response.blob();
const hiddenKinds = () => Object.keys(kinds).filter(isHidden);

function downloadText() {
  download(`${currentOrigin().name}-lesbar.txt`, new Blob([currentText()], { type: "text/plain;charset=utf-8" }));
}

async function downloadRules() {
  const { content, error } = await post("api/rules", question({ text: "", hidden: hiddenKinds() }), { read: asFile });
  error ? tell(error) : download(labels.rules_file, content);
}

async function downloadWordCopy() {
  const { name, wordFile } = currentOrigin();
  const shown = new Set(view.shown.findings);
  const unwanted = [...dismissed, ...view.checked.findings.filter((finding) => !shown.has(finding)).map(placeOf)];
  const emojis = [...currentText().matchAll(/[\u{10000}-\u{10ffff}]/gu)]; // each is one character for Python
  const forPython = ({ kind, at }) => `${kind} ${at - emojis.filter(({ index }) => index < at).length}`;
  const asked = question({ hidden: hiddenKinds(), dismissed: unwanted.map(forPython) });
  const { content, error } = await post("api/word", new Blob([asked, "\n", wordFile]), { read: asFile });
  error ? tell(error) : download(`${name}-lesbar.docx`, content);
}

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") openFile(event.dataTransfer.files[0]);
  });
}

$("#file").onchange = ({ target: chooser }) => {
  openFile(chooser.files[0]);
  chooser.value = "";
};
