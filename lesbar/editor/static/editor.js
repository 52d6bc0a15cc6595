// The text for typing in. CodeMirror draws only the part that is in view, and has undo and search.
const { Decoration, EditorState, EditorView, MapMode, StateEffect, StateField } = CodeMirror;
const restored = await draft.read();

const { dismissed } = restored;
const dismissedIn = () => dismissed;

// Where the text came from: { name, text, notices, wordFile, first }. Undo brings it back with its text.
const setOrigin = StateEffect.define();
const hasNewOrigin = ({ effects }) => effects.some((effect) => effect.is(setOrigin));
const originField = StateField.define({
  create: () => restored.origin,
  update: (origin, { effects }) => effects.reduce((last, effect) => (effect.is(setOrigin) ? effect.value : last), origin),
});
const undoableOrigin = CodeMirror.invertedEffects.of((change) =>
  hasNewOrigin(change) ? [setOrigin.of(change.startState.field(originField))] : [],
);

const isUndoOrRedo = (change) => change.isUserEvent("undo") || change.isUserEvent("redo");

// A change that replaces everything begins a new text. A pasted one has a level to compare with later.
const newTexts = EditorState.transactionExtender.of((change) => {
  let removed = 0;
  change.changes.iterChangedRanges((from, to) => (removed += to - from));
  if (!change.docChanged || removed < change.startState.doc.length || hasNewOrigin(change) || isUndoOrRedo(change)) return null;
  return { effects: setOrigin.of({ name: "text", wantsFirst: change.isUserEvent("input.paste") }) };
});

const marks = EditorView.decorations.of(({ visibleRanges }) => {
  const visible = view.shown ? visibleRanges.flatMap(({ from, to }) => pieces(view.shown, [from, to])) : [];
  const marked = [...new Map(visible.map((piece) => [piece.span[0], piece])).values()]; // a piece may reach into two ranges
  const ranges = marked.filter(({ findings, sentence }) => findings.length || sentence?.tint);
  return Decoration.set(ranges.map((piece) => Decoration.mark(lookOf(piece)).range(...piece.span)), true);
});

let litSpans = [];
const lights = EditorView.decorations.of(() => {
  const spans = litSpans.filter(([start, end]) => start < end);
  return Decoration.set(spans.map((span) => Decoration.mark({ class: "lit" }).range(...span)), true);
});

// Until the next answer, the marks move with the text, and those that the change touched go.
function follow({ changes, newDoc }) {
  const moved = ([start, end]) => [changes.mapPos(start, 1), changes.mapPos(end, -1)];
  const exists = ([start, end]) => start < end;
  const { checked, shown } = view;
  const touched = (finding) => kinds[finding.kind].group !== "sentence" && finding.spans.some((span) => changes.touchesRange(...span));
  const gone = new Set(checked.findings.filter(touched));
  for (const finding of checked.findings) finding.spans = finding.spans.map(moved);
  for (const sentence of checked.sentences) {
    if (changes.touchesRange(...sentence.span)) sentence.score = null;
    sentence.span = moved(sentence.span);
  }
  const text = newDoc.toString();
  for (const each of [checked, shown]) {
    each.text = text;
    each.findings = each.findings.filter((finding) => !gone.has(finding) && finding.spans.every(exists));
    each.sentences = each.sentences.filter(({ span }) => exists(span));
  }
  for (const place of dismissed) place.at = changes.mapPos(place.at, 1, MapMode.TrackAfter);
  dismissed.splice(0, Infinity, ...dismissed.filter(({ at }) => at !== null));
}

function dispatchTransactions(transactions) {
  const changes = transactions.filter(({ docChanged }) => docChanged);
  for (const change of changes) {
    follow(change);
    litSpans = [];
    const showsWhere = isUndoOrRedo(change) && !hasNewOrigin(change);
    if (showsWhere) change.changes.iterChangedRanges((_from, _to, start, end) => litSpans.push([start, end]));
  }
  editor.update(transactions);
  if (changes.length) reason.forget();
  if (changes.length || transactions.some(hasNewOrigin)) textChanged(transactions.some(hasNewOrigin));
}

const editor = new EditorView({
  parent: $("#text"),
  doc: restored.text,
  dispatchTransactions,
  extensions: [
    [originField, undoableOrigin, newTexts, lights, marks],
    CodeMirror.history({ minDepth: 200 }),
    CodeMirror.search(),
    CodeMirror.keymap.of([
      { key: "Enter", run: CodeMirror.insertNewline, shift: CodeMirror.insertNewline },
      ...CodeMirror.standardKeymap,
      ...CodeMirror.historyKeymap,
      ...CodeMirror.searchKeymap,
    ]),
    CodeMirror.placeholder(labels.placeholder),
    EditorState.phrases.of(labels.search_phrases ?? {}),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": labels.text }), // the spelling check is off, as it may send the text away
    EditorView.scrollMargins.of(() => ({ top: headerHeight() + 16, bottom: 64 })),
    EditorView.domEventHandlers({ drop: (event) => event.dataTransfer.files.length > 0 }), // files.js opens those
  ],
});

const currentText = () => editor.state.doc.toString();
const currentOrigin = () => editor.state.field(originField);

// A change that is an undo step of its own.
function changeText(changes, more) {
  editor.dispatch({ changes, annotations: CodeMirror.isolateHistory.of("full"), ...more });
}

function replaceText(text, origin) {
  changeText({ from: 0, to: editor.state.doc.length, insert: text }, { effects: setOrigin.of(origin), selection: { anchor: 0 } });
  scrollTo(0, 0);
}

const sheet = {
  draw: () => editor.dispatch({}),
  offsetOf: (node) => editor.posAtDOM(node),
  lineAt: (offset) => editor.coordsAtPos(offset),
  position: () => editor.state.selection.main.head,
  focus: () => isTouchScreen() || editor.focus(), // a keyboard on the screen would cover the text

  light(spans) {
    if (!spans.length && !litSpans.length) return;
    litSpans = spans;
    this.draw();
  },

  goTo(offset) {
    this.focus();
    editor.dispatch({ selection: { anchor: offset }, effects: EditorView.scrollIntoView(offset, { yMargin: innerHeight / 4 }) });
  },

  apply({ spans: [[from, to]], suggestion }) {
    editor.dispatch({ selection: { anchor: from } }); // where undo will put the caret
    changeText({ from, to, insert: suggestion }, { selection: { anchor: from + suggestion.length } });
    offerUndo(say("replaced", { words: suggestion }));
  },
};

function undoOrRedo(command) {
  command(editor);
  sheet.focus();
}

function offerUndo(message) {
  toast(message, button("", () => undoOrRedo(CodeMirror.undo), labels.undo));
}
