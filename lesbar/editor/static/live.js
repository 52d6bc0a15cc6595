// The live editor: its buttons, her rules and target, and what follows a change of the text.
function saveDraft() {
  draft.write({ text: currentText(), dismissed, origin: currentOrigin() });
}

function textChanged(isNewText) {
  toast();
  saveDraft();
  updateButtons();
  if (isNewText) showUnchecked("pending");
  checker.request();
}

function updateButtons() {
  $("#undo").disabled = !CodeMirror.undoDepth(editor.state);
  $("#redo").disabled = !CodeMirror.redoDepth(editor.state);
  $("#word_copy").hidden = !currentOrigin().wordFile;
}

// A server that was started with other rules is meant to use them, so it has settings of its own.
const SETTINGS = `settings ${$("#rules").value}`;
const settings = { ...(recall(SETTINGS, "sessionStorage") ?? recall(SETTINGS)) };

// The target is that of the rules until she chooses one.
function applySettings() {
  if (settings.rules in data.targets) $("#rules").value = settings.rules;
  $("#target").value = settings.target ?? data.targets[$("#rules").value];
  for (const storage of ["sessionStorage", "localStorage"]) store(SETTINGS, settings, storage);
  checker.request();
}

for (const name of ["rules", "target"]) {
  $(`#${name}`).onchange = ({ target: { value } }) => {
    settings[name] = value;
    applySettings();
  };
}

$("#open").onclick = () => $("#file").click();
$("#undo").onclick = () => undoOrRedo(CodeMirror.undo);
$("#redo").onclick = () => undoOrRedo(CodeMirror.redo);
$("#copy").onclick = () => navigator.clipboard.writeText(currentText()).then(() => toast(labels.copied), () => tell(labels.not_copied));
$("#download").onclick = downloadText;
$("#word_copy").onclick = downloadWordCopy;
$("#save_rules").onclick = downloadRules;
$("#clear").onclick = () => {
  if (!currentText()) return;
  replaceText("", { name: "text" });
  offerUndo(labels.cleared);
};

// Undo also works while a button has the focus.
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y") || event.target.closest(".cm-editor")) return;
  event.preventDefault();
  undoOrRedo(key === "z" && !event.shiftKey ? CodeMirror.undo : CodeMirror.redo);
});

// The server knows all forms of an allowed word.
let allowedWords = String(choices.allowed);
addEventListener("choice", () => {
  saveDraft();
  if (allowedWords !== String(choices.allowed)) checker.request();
  allowedWords = String(choices.allowed);
});

async function offerClosedDrafts() {
  $("#closed-drafts").hidden = !(await closedDrafts()).length;
}
addEventListener("focus", offerClosedDrafts);

onPrint((printing) => fill($("#printed"), [printing && printed(view.checked)]));

showUnchecked("pending");
updateButtons();
applySettings();
offerClosedDrafts();
sheet.focus();
