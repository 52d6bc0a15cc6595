// The card that opens at a mark. Pointing shows it for the moment; a click, a tap or the keyboard pins it.
const POINTING_PAUSE = 200; // milliseconds

const reason = {
  card: $("#reason"),

  // `point` is where she pointed, if she did.
  show(offset, { first, pinned = false, point } = {}) {
    const [piece] = pieces(view.shown, [offset, offset + 1]);
    first ??= piece.findings[0];
    clearTimeout(this.timer);
    Object.assign(this, { offset, first, pinned });
    const sections = [...new Set([first, ...piece.findings])].filter(Boolean).map((finding) => this.section(finding));
    const rated = piece.sentence?.score != null && element("p", "small", say("of_sentence", { rating: rating(piece.sentence) }));
    const close = button({ class: "close", "aria-label": labels.close }, () => this.close(), "×");
    fill(this.card, [...sections, rated, close]).hidden = false;
    sheet.light(first?.spans ?? []);
    this.place(point ?? sheet.lineAt(offset));
  },

  section(finding) {
    const { name, group } = kinds[finding.kind];
    const suggested = element("b", { lang: "de" }, finding.suggestion);
    let offer = finding.suggestion && element("p", "", `${labels.suggestion}: `, suggested);
    if (sheet.apply && finding.applicable) offer = this.action("apply", () => sheet.apply(finding), `${labels.apply} `, suggested);
    else if (sheet.apply && offer) offer.append(element("br", ""), element("span", "small", labels.rewrite));
    const details = finding === this.first ? [example(finding.kind), this.waysOut(finding)] : [this.waysOut(finding)];
    return element("section", group, element("h3", "", name), element("p", "", finding.message), offer, details);
  },

  waysOut(finding) {
    const words = markedWords(finding, view.shown.text);
    const dismiss = () => leaveOut(dismissedIn(view.checked), placeOf(finding), labels.dismissed);
    const allow = () => leaveOut(choices.allowed, words, say("allowed_word", { words: quoted(words) }));
    return element(
      "p",
      "ways-out",
      this.action("link", dismiss, labels.dismiss),
      isAboutWord(finding) && this.action("link", allow, labels.allow),
      this.action("link", () => hideKind(finding.kind), labels.hide_kind),
    );
  },

  action(className, act, ...children) {
    const onclick = () => {
      const { offset } = this;
      this.hide();
      act();
      sheet.focus(offset);
    };
    return button(className, onclick, ...children);
  },

  // Under the line, or over it if it does not fit and there is more room.
  place(line) {
    const { card } = this;
    const roomAbove = line.top - Math.max(headerHeight(), visualViewport.offsetTop);
    const roomBelow = visualViewport.offsetTop + visualViewport.height - line.bottom;
    const over = card.scrollHeight > roomBelow && roomAbove > roomBelow;
    const left = Math.min(line.left - 40, document.documentElement.clientWidth - card.offsetWidth - 8);
    card.style.maxHeight = `${(over ? roomAbove : roomBelow) - 4}px`;
    card.style.left = `${scrollX + Math.max(left, 8)}px`;
    card.style.top = `${scrollY + (over ? line.top - card.offsetHeight : line.bottom)}px`;
    card.scrollTop = 0;
  },

  // Leaves the text's highlight as it is.
  forget() {
    clearTimeout(this.timer);
    this.card.hidden = true;
    this.offset = this.first = this.pinned = null;
  },

  hide() {
    this.forget();
    sheet.light([]);
  },

  // Hides the card, and takes the keyboard's focus from it back to the text.
  close() {
    if (this.card.contains(document.activeElement)) sheet.focus(this.offset);
    this.hide();
  },

  // Opens the reason for the place under the pointer, or closes it.
  point({ target, clientX: x, clientY: y }, pinned) {
    const node = (target.isConnected ? target : document.elementFromPoint(x, y))?.closest(".text .piece");
    const leave = () => (pinned || !this.card.hidden) && this.hide();
    // In a report, a sentence without findings still tells its score.
    if (!node || (sheet.apply && !node.matches("mark"))) return leave();
    const offset = sheet.offsetOf(node);
    const [{ findings, sentence }] = pieces(view.shown, [offset, offset + 1]);
    if (!findings.length && sentence?.score == null) return leave();
    const lines = [...node.getClientRects()];
    const { top, bottom } = lines.find((line) => line.top <= y && y <= line.bottom) ?? lines[0];
    if (pinned || offset !== this.offset) this.show(offset, { pinned, point: { left: x, top, bottom } });
  },
};

document.addEventListener("pointermove", (event) => {
  clearTimeout(reason.timer);
  if (event.pointerType !== "mouse" || event.buttons || reason.pinned || reason.card.contains(event.target)) return;
  reason.timer = setTimeout(() => reason.point(event, false), POINTING_PAUSE);
});

document.addEventListener("click", (event) => {
  if (event.target.closest("#reason, button")) return;
  getSelection().isCollapsed ? reason.point(event, true) : reason.hide();
});

// The card must not cover what has the focus.
document.addEventListener("focusin", ({ target }) => target.closest("#reason, .text") || reason.hide());
document.addEventListener("keydown", ({ key }) => key === "Escape" && reason.close());
