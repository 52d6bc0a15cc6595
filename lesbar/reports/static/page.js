// What all pages share. Users' text only ever enters the page as text nodes.
const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

const tooltip = $("#tooltip");

// `entries` is a list of [heading, text].
function showTooltip(entries, x, y) {
  tooltip.replaceChildren(...entries.flatMap(([heading, text]) => [element("b", heading), element("p", text)]));
  tooltip.hidden = false;
  const { width, height } = tooltip.getBoundingClientRect();
  tooltip.style.left = `${clamp(x + 14, 4, document.documentElement.clientWidth - width - 4)}px`;
  tooltip.style.top = `${Math.max(4, y + 22 + height < innerHeight ? y + 18 : y - height - 12)}px`;
}

function hideTooltip() {
  tooltip.hidden = true;
}

// `describe(event)` gives the entries for the place under the pointer, or none.
function explainOnHover(area, describe) {
  area.addEventListener("pointermove", (event) => {
    const entries = describe(event);
    entries?.length ? showTooltip(entries, event.clientX, event.clientY) : hideTooltip();
  });
  area.addEventListener("pointerleave", hideTooltip);
}

addEventListener("scroll", hideTooltip, { capture: true, passive: true });
addEventListener("keydown", (event) => event.key === "Escape" && hideTooltip());
