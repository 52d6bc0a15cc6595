// The marks on a text: where they begin and end, and how they look.
const lengthOf = (finding) => finding.spans.reduce((sum, [start, end]) => sum + end - start, 0);
const narrowestFirst = (findings) => [...findings].sort((a, b) => lengthOf(a) - lengthOf(b));
const overlap = ([start, end], [from, to]) => start < to && from < end;

// Python counts an emoji as one character, and JavaScript as two.
function withBrowserOffsets(checked) {
  if (!/[\ud800-\udbff]/.test(checked.text)) return checked;
  const places = [0];
  for (const character of checked.text) places.push(places.at(-1) + character.length);
  const moved = (span) => span.map((offset) => places[offset]);
  return {
    ...checked,
    findings: checked.findings.map((finding) => ({ ...finding, spans: finding.spans.map(moved) })),
    sentences: checked.sentences.map((sentence) => ({ ...sentence, span: moved(sentence.span) })),
  };
}

// Gives each shaded sentence a `tint` that grows with its score, so that sentences of one level differ too.
function tint({ sentences }) {
  const shaded = sentences.filter(({ shade }) => shade).sort((a, b) => a.score - b.score);
  shaded.forEach((sentence, rank) => {
    sentence.tint = 0.15 + 0.85 * sentence.shade * ((rank + 1) / shaded.length);
  });
}

// Cuts a range of the text wherever a sentence or a mark begins or ends.
// Each piece knows its sentence and its findings, the narrowest first.
function pieces(shown, range = [0, shown.text.length]) {
  const sentences = shown.sentences.filter(({ span }) => overlap(span, range));
  const findings = shown.findings.filter(({ spans }) => spans.some((span) => overlap(span, range)));
  const cuts = [range, ...sentences.map(({ span }) => span), ...findings.flatMap(({ spans }) => spans)];
  const edges = [...new Set(cuts.flat())].sort((a, b) => a - b);
  const all = edges.slice(1).map((end, place) => ({ span: [edges[place], end], findings: [] }));
  const indexOf = new Map(edges.map((edge, place) => [edge, place]));
  const within = ([start, end]) => all.slice(indexOf.get(start), indexOf.get(end));
  for (const sentence of sentences) for (const piece of within(sentence.span)) piece.sentence = sentence;
  for (const finding of narrowestFirst(findings)) for (const piece of finding.spans.flatMap(within)) piece.findings.push(finding);
  return all.filter(({ span }) => overlap(span, range));
}

function lookOf({ findings: [narrowest], sentence }) {
  const shaded = sentence?.tint && !choices.hidden.includes("shaded");
  const classes = ["piece", narrowest && kinds[narrowest.kind].group, shaded && "shaded"].filter(Boolean).join(" ");
  return { tagName: narrowest ? "mark" : "span", attributes: { class: classes, style: shaded ? `--tint: ${sentence.tint.toFixed(2)}` : "" } };
}

// The pieces of the whole text, each with its element and with the findings that begin there.
function drawnPieces(shown) {
  return pieces(shown).map((piece) => {
    const { tagName, attributes } = lookOf(piece);
    const beginning = piece.findings.filter((finding) => startOf(finding) === piece.span[0]);
    return { ...piece, beginning, node: element(tagName, attributes, shown.text.slice(...piece.span)) };
  });
}
