// Ties each sentence to its card, and each underline to its reason.
const main = $("main");
const cardOf = (sentence) => document.getElementById(sentence.getAttribute("aria-describedby"));

function setOnly(className, parts) {
  $$(`.${className}`).forEach((part) => part.classList.remove(className));
  parts.forEach((part) => part.classList.add(className));
}

// The reasons for the words under the pointer, or the one reason that it is on.
function reasonsAt(target) {
  if (target.closest("[data-mark]")) return [target.closest("[data-mark]")];
  const reasons = [];
  for (let mark = target.closest("mark:not(.off)"); mark; mark = mark.parentElement.closest("mark:not(.off)")) {
    reasons.push(...mark.dataset.marks.split(" ").reverse().map((number) => $(`[data-mark="${number}"]`, mark.closest("article"))));
  }
  return reasons;
}

main.addEventListener("pointerover", ({ target }) => {
  const [reason] = reasonsAt(target); // the shortest mark
  setOnly("lit", reason ? $$(`[data-marks~="${reason.dataset.mark}"]`, reason.closest("article")) : []);
});
main.addEventListener("pointerleave", () => setOnly("lit", []));

explainOnHover(main, ({ target }) => {
  if (!target.closest(".text")) return null;
  const reasons = reasonsAt(target).map((reason) => [$("b", reason).textContent, $("p", reason).textContent]);
  const sentence = target.closest(".several .sentence");
  if (reasons.length || !sentence) return reasons;
  const [name, interval, score] = [...$("p", cardOf(sentence)).children].map((part) => part.textContent);
  return [[`${name}: ${score}`, interval]];
});

main.addEventListener("focusin", ({ target }) => {
  if (!target.matches(".sentence")) return;
  const card = cardOf(target);
  setOnly("chosen", [target, card]);
  // Level with its sentence as far as the list can scroll. `scrollIntoView` would move the text too.
  const notes = card.parentElement;
  const { top, bottom } = notes.getBoundingClientRect();
  const lowest = Math.min(bottom, innerHeight) - card.offsetHeight;
  notes.scrollBy(0, card.getBoundingClientRect().top - clamp(target.getBoundingClientRect().top, top, lowest));
});

$(".kinds")?.addEventListener("change", ({ target }) => {
  $$(`[data-kind="${CSS.escape(target.value)}"]`, main).forEach((part) => part.classList.toggle("off", !target.checked));
});
