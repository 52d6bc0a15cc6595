// A page of checked documents. It shows one of them at a time, or the overview of several.
const documents = data.documents.map((checked, place) => ({ ...withBrowserOffsets(checked), number: place + 1 }));
const several = documents.length > 1;

// The length and the score tell a text from a later version in the same file.
const dismissedKey = ({ number, file, text, score }) => `${number} ${file} ${text.length} ${score}`;
const dismissedIn = (checked) => (choices.dismissed[dismissedKey(checked)] ??= []);

const sheet = {
  pieces: [],

  draw() {
    this.pieces = drawnPieces(view.shown);
    for (const { node, beginning } of this.pieces) {
      if (!beginning.length) continue;
      node.tabIndex = 0;
      node.setAttribute("role", "button");
      node.setAttribute("aria-haspopup", "dialog");
    }
    fill($("#text"), this.pieces.map(({ node }) => node));
  },

  pieceOf: (node) => sheet.pieces.find((piece) => piece.node === node),
  nodeAt: (offset) => sheet.pieces.find(({ span }) => offset < span[1]).node,
  offsetOf: (node) => sheet.pieceOf(node).span[0],
  lineAt: (offset) => sheet.nodeAt(offset).getClientRects()[0],
  position: () => sheet.pieceOf(document.activeElement)?.span[0] ?? 0,

  light(spans) {
    for (const node of document.querySelectorAll(".lit")) node.classList.remove("lit");
    for (const span of spans) for (const piece of this.pieces) if (overlap(span, piece.span)) piece.node.classList.add("lit");
  },

  focus(offset) {
    const node = this.nodeAt(offset);
    if (node.tabIndex < 0) node.tabIndex = -1; // the attribute makes it focusable
    node.focus({ preventScroll: true });
  },

  goTo(offset) {
    this.focus(offset);
    this.nodeAt(offset).scrollIntoView({ block: "nearest" });
  },
};

function explainMark(node) {
  const piece = sheet.pieceOf(node);
  if (piece?.beginning.length) reason.show(piece.span[0], { first: piece.beginning[0], pinned: true });
}

// Tab goes from mark to mark and shows their reasons. Enter goes into the card.
$("#text").addEventListener("keyup", ({ key, target }) => key === "Tab" && explainMark(target));
$("#text").addEventListener("keydown", (event) => {
  if ((event.key !== "Enter" && event.key !== " ") || !event.target.matches("[role=button]")) return;
  event.preventDefault();
  if (!reason.pinned) explainMark(event.target);
  $("button", reason.card).focus();
});

function openFromAddress() {
  const left = view.checked;
  const checked = several ? documents[location.hash.match(/^#text-(\d+)$/)?.[1] - 1] : documents[0];
  reason.hide();
  $("#overview").hidden = Boolean(checked);
  $("#document").hidden = !checked;
  $("#back").hidden = !several || !checked;
  if (!checked) {
    view.checked = null;
    overview.draw();
    return left && ($(`a[href="#text-${left.number}"]`) ?? $("#search")).focus();
  }
  view.show(checked);
  fill($("#name"), breakable(checked.file)).classList.toggle("unseen", !several); // the header names a single document
  if (several) $("#name").focus({ preventScroll: true });
  if (several) scrollTo(0, 0);
}

let printsAll = false;
$("#print-all").onclick = () => {
  printsAll = true;
  print();
};

onPrint((printing) => {
  printsAll &&= printing;
  const chosen = view.checked ? [view.checked] : printsAll ? overview.rows().map(({ number }) => documents[number - 1]) : [];
  fill($("#printed"), printing ? chosen.map(printed) : []);
  if (!view.checked) overview.drawRows(printing ? Infinity : overview.length);
});

addEventListener("hashchange", openFromAddress);
addEventListener("choice", () => view.checked || overview.draw());
openFromAddress();
