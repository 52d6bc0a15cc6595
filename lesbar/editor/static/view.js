// Shows a checked document: its level, its marked text, its findings, and the reason for a mark.
// Users' text only ever enters the page as text nodes.
const $ = (selector, within = document) => within.querySelector(selector);
const data = JSON.parse($("#data").textContent);
const { kinds, labels, levels } = data;

const say = (label, values = {}) => labels[label].replace(/\{(\w+)\}/g, (_, name) => values[name]);
const decimal = (value) => value.toFixed(1).replace(".", labels.decimal);
const counted = (count) => say(count > 1 ? "findings" : count ? "finding" : "no_findings", { count });
const noteOf = ({ note }) => labels[note.toLowerCase().replaceAll(" ", "_")] ?? note;
const size = (finding) => finding.spans.reduce((sum, [start, end]) => sum + end - start, 0);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

const german = (node) => Object.assign(node, { lang: "de" });

// Python counts an emoji as one character, and JavaScript as two.
function withBrowserOffsets(checked) {
  const places = [0];
  for (const character of checked.text) places.push(places.at(-1) + character.length);
  const moved = (span) => span.map((offset) => places[offset]);
  return {
    ...checked,
    findings: checked.findings.map((finding) => ({ ...finding, spans: finding.spans.map(moved) })),
    sentences: checked.sentences.map((sentence) => ({ ...sentence, span: moved(sentence.span) })),
  };
}

// Cuts the text wherever a sentence or a mark begins or ends. Each piece knows its findings, the narrowest first.
function pieces({ text, sentences, findings }) {
  const cuts = new Set([0, text.length, ...sentences.flatMap(({ span }) => span), ...findings.flatMap(({ spans }) => spans.flat())]);
  const edges = [...cuts].sort((a, b) => a - b);
  const all = edges.slice(1).map((end, place) => ({ start: edges[place], end, findings: [] }));
  const placeOf = new Map(edges.map((edge, place) => [edge, place]));
  const within = ([start, end]) => all.slice(placeOf.get(start), placeOf.get(end));
  for (const sentence of sentences) for (const piece of within(sentence.span)) piece.sentence = sentence;
  for (const finding of [...findings].sort((a, b) => size(a) - size(b))) {
    for (const piece of finding.spans.flatMap(within)) piece.findings.push(finding);
  }
  return all;
}

function example(kind) {
  const rows = ["before", "after"].flatMap((side) => [element("dt", "", labels[side]), german(element("dd", "", kinds[kind][side]))]);
  return element("dl", "example", ...rows);
}

function verdict(checked) {
  const { level, score, score_low: low, score_high: high, target } = checked;
  const heading = element("h3", "", data.model ? say("model_score", data) : labels.level);
  if (score === null) return [heading, element("p", "level", element("b", "", "–"), noteOf(checked))];
  const likely = low === null ? "" : say("likely", { low: decimal(low), high: decimal(high) });
  if (!level) return [heading, element("p", "level", element("b", "", decimal(score)), likely)];
  const step = (each) => element("span", each === level ? "here" : levels.indexOf(each) > levels.indexOf(target) ? "above" : "", each);
  const [lower, upper] = checked.between ?? [];
  const outcome = checked.passed ? "passed" : "failed";
  return [
    heading,
    element("p", "level", element("b", "", level), labels[level]),
    Object.assign(element("p", "scale", ...levels.map(step)), { ariaHidden: "true" }),
    checked.passed === null ? "" : element("p", outcome, say(outcome, checked)),
    element("p", "small", labels.needs, lower && ` ${say("between", { low: lower, high: upper })}`),
    element("p", "small", say("difficulty", { score: decimal(score) }), likely && ` (${likely})`),
  ];
}

// What sticks to the top of the window must know how high the one above it is.
function shareHeight(node, property) {
  new ResizeObserver(() => node.parentElement.style.setProperty(property, `${node.offsetHeight}px`)).observe(node);
}
shareHeight($("header"), "--header");

const byKind = (findings) => [...Map.groupBy(findings, ({ kind }) => kind)].sort(([, a], [, b]) => b.length - a.length);
const viewOf = new WeakMap();
const pieceOf = new WeakMap();

class View {
  // `apply(finding)` puts a suggestion into the text; a report has none.
  constructor(article, apply) {
    article.replaceChildren(...$("template").content.firstElementChild.cloneNode(true).children);
    Object.assign(this, { article, apply, pieces: [] });
    viewOf.set(article, this);
    shareHeight($(".verdict", article), "--verdict");
  }

  show(checked) {
    this.mark(checked);
    $(".verdict", this.article).replaceChildren(...verdict(checked));
    $(".legend .shaded", this.article).textContent = say(data.model ? "shaded_by_score" : "shaded", checked);
    this.list();
  }

  mark(checked) {
    if (reason.view === this) reason.hide();
    this.checked = checked;
    this.pieces = pieces(checked);
    this.numbers = new Map(byKind(checked.findings).flatMap(([, own]) => own).map((finding, place) => [finding, place + 1]));
    const marked = document.createDocumentFragment();
    for (const piece of this.pieces) {
      const [narrowest] = piece.findings;
      const node = element(narrowest ? "mark" : "span", narrowest && kinds[narrowest.kind].group, checked.text.slice(piece.start, piece.end));
      if (piece.sentence?.shade) {
        node.classList.add("shaded");
        node.style.setProperty("--shade", piece.sentence.shade);
      }
      const beginning = piece.findings.filter(({ spans }) => spans[0][0] === piece.start);
      if (beginning.length) {
        node.dataset.numbers = beginning.map((finding) => this.numbers.get(finding)).sort((a, b) => a - b);
        if (!this.apply) node.tabIndex = 0;
      }
      pieceOf.set(node, Object.assign(piece, { node, beginning }));
      marked.append(node);
    }
    $(".text", this.article).replaceChildren(marked);
  }

  list() {
    const section = $(".findings", this.article);
    const opened = new Set([...section.querySelectorAll("[open]")].map((group) => group.dataset.kind));
    const groups = byKind(this.checked.findings).map(([kind, findings]) => {
      const summary = element("summary", "", kinds[kind].name, element("span", "", String(findings.length)));
      const items = element("ul");
      for (const finding of findings) items.append(this.item(finding));
      const group = element("details", kinds[kind].group, summary, example(kind), items);
      group.dataset.kind = kind;
      group.open = opened.has(kind);
      return group;
    });
    section.replaceChildren(element("h3", "", counted(this.checked.findings.length)), ...groups);
  }

  item(finding) {
    const words = finding.spans.map((span) => this.checked.text.slice(...span)).join(" … ").split(/\s+/);
    const quote = words.length > 10 ? [...words.slice(0, 5), "…", ...words.slice(-3)] : words;
    const button = german(element("button", "", quote.join(" "), finding.suggestion && ` → ${finding.suggestion}`));
    button.dataset.number = this.numbers.get(finding);
    button.onclick = () => this.visit(finding);
    return element("li", "", button, element("p", "", finding.message));
  }

  // Brings a finding into view, with its reason.
  visit(finding) {
    const piece = this.pieces.find(({ beginning }) => beginning.includes(finding));
    if (!piece) return; // she has typed over it since
    const area = $("textarea", this.article);
    area?.setSelectionRange(piece.start, piece.start);
    if (!matchMedia("(pointer: coarse)").matches) (area ?? piece.node).focus({ preventScroll: true });
    piece.node.scrollIntoView({ block: "nearest" });
    reason.show(this, piece, { first: finding, pinned: true });
  }

  // Visits the finding after or before the open one, or the nearest one to the caret.
  step(direction) {
    const { findings } = this.checked;
    const caret = $("textarea", this.article)?.selectionStart ?? 0;
    const next = Math.max(findings.findIndex(({ spans }) => spans[0][0] >= caret), 0);
    const open = reason.view === this ? findings.indexOf(reason.first) : -1;
    const place = open >= 0 ? open + direction : next + Math.min(direction, 0);
    if (findings.length) this.visit(findings.at(place % findings.length));
  }
}

// The card that opens at a mark. Pointing shows it for the moment; a click, a tap or the keyboard pins it.
const reason = {
  card: $("#reason"),

  show(view, piece, { first = piece.findings[0], pinned = false, point } = {}) {
    this.hide();
    Object.assign(this, { view, piece, first, pinned });
    const findings = new Set([first, ...piece.findings].filter(Boolean));
    const { level, score } = piece.sentence ?? { score: null };
    const rated = score === null ? "" : say(level ? "level_of_sentence" : "score_of_sentence", { level, score: decimal(score) });
    const close = Object.assign(element("button", "close", "×"), { ariaLabel: labels.close, onclick: () => this.dismiss() });
    const sections = [...findings].map((finding) => this.section(finding));
    this.card.replaceChildren(...sections, rated && element("p", "small", rated), close);
    for (const each of view.pieces) if (each.findings.includes(first)) each.node.classList.add("lit");
    $(".sheet", view.article).after(this.card); // next in the order of the Tab key
    this.card.hidden = false;
    this.place(piece.node, point);
  },

  section(finding) {
    const { name, group } = kinds[finding.kind];
    const { apply } = this.view;
    const suggested = german(element("b", "", finding.suggestion));
    let offer = finding.suggestion && element("p", "", `${labels.suggestion}: `, suggested);
    if (apply && finding.applicable) {
      offer = Object.assign(element("button", "apply", `${labels.apply} `, suggested), { onclick: () => apply(finding) });
    } else if (apply && offer) offer.append(element("br"), element("span", "small", labels.rewrite));
    return element("section", group, element("h3", "", name), element("p", "", finding.message), offer, finding === this.first && example(finding.kind));
  },

  // Under the line that was pointed at, or over it if only there is room.
  place(node, point) {
    const lines = [...node.getClientRects()];
    const line = lines.find(({ top, bottom }) => point && top <= point.y && point.y <= bottom) ?? lines[0];
    const { offsetWidth: width, offsetHeight: height } = this.card;
    const left = Math.min((point?.x ?? line.left) - 40, document.documentElement.clientWidth - width - 8);
    const over = line.bottom + height > visualViewport.offsetTop + visualViewport.height && line.top - height > 0;
    this.card.style.left = `${scrollX + Math.max(left, 8)}px`;
    this.card.style.top = `${scrollY + (over ? line.top - height : line.bottom)}px`;
  },

  hide() {
    clearTimeout(this.timer);
    for (const node of document.querySelectorAll(".lit")) node.classList.remove("lit");
    this.card.hidden = true;
    this.view = this.piece = this.first = this.pinned = null;
  },

  // Closes the card without leaving the keyboard's focus in it.
  dismiss() {
    if (this.card.matches(":focus-within") && !matchMedia("(pointer: coarse)").matches) {
      ($("textarea", this.view.article) ?? this.piece.node).focus({ preventScroll: true });
    }
    this.hide();
  },
};

// Opens the reason for the place under the pointer, which may lie beneath the text area, or closes it.
function explain(event, pinned) {
  const point = { x: event.clientX, y: event.clientY };
  const nodes = event.target.closest(".paper") ? document.elementsFromPoint(point.x, point.y) : [];
  const piece = nodes.map((node) => pieceOf.get(node)).find(Boolean);
  const view = piece && viewOf.get(piece.node.closest("article"));
  // In a report, a sentence without findings still tells its score.
  if (!piece?.findings.length && !(piece?.sentence && !view.apply)) reason.hide();
  else if (pinned || piece !== reason.piece) reason.show(view, piece, { pinned, point });
}

document.addEventListener("pointermove", (event) => {
  clearTimeout(reason.timer);
  if (event.pointerType !== "mouse" || event.buttons || reason.pinned || reason.card.contains(event.target)) return;
  reason.timer = setTimeout(() => event.target.isConnected && explain(event, false), 200);
});

document.addEventListener("click", (event) => {
  if (event.target.closest("#reason, button")) return;
  const selecting = event.target.selectionStart !== event.target.selectionEnd || !getSelection().isCollapsed;
  selecting ? reason.hide() : explain(event, true);
});

document.addEventListener("focusin", ({ target }) => {
  const piece = pieceOf.get(target);
  if (!piece || !target.matches(":focus-visible")) return;
  reason.show(viewOf.get(target.closest("article")), piece, { first: piece.beginning[0], pinned: true });
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") reason.dismiss();
  if (event.key !== "F8") return;
  event.preventDefault();
  (reason.view ?? viewOf.get(event.target.closest("article") ?? $("article")))?.step(event.shiftKey ? -1 : 1);
});
