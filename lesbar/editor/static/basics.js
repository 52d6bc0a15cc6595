// What every part of the page needs. page.py joins a page's scripts into one, so they share their names.
// Users' text only ever enters the page as text nodes.
const $ = (selector, within = document) => within.querySelector(selector);
const data = JSON.parse($("#data").textContent);
const { kinds, labels, levels } = data;

const say = (label, values = {}) => labels[label].replace(/\{(\w+)\}/g, (_, name) => values[name]);
const decimal = (value) => value.toFixed(1).replace(".", labels.decimal);
const quoted = (words) => say("quoted", { words });
const wordsOf = (text) => text.match(/\S+/g) ?? [];
const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;

function shortened(text) {
  const words = wordsOf(text);
  return (words.length > 10 ? [...words.slice(0, 6), "…", ...words.slice(-3)] : words).join(" ");
}

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.get(keyOf(item))?.push(item) ?? groups.set(keyOf(item), [item]);
  return [...groups].sort(([, a], [, b]) => b.length - a.length);
}

// Children that are empty, null or false are left out.
function fill(node, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) if (child) fragment.append(child);
  node.replaceChildren(fragment);
  return node;
}

// `attributes` is an object, or just the name of a class.
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  const named = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(named)) if (value) made.setAttribute(name, value);
  return fill(made, children.flat());
}

const button = (attributes, onclick, ...children) => Object.assign(element("button", attributes, ...children), { onclick });

// Gives the keyboard's focus back to the new element that has the same `data-key` as the one that had it.
function refill(node, children) {
  const key = node.contains(document.activeElement) && document.activeElement.dataset.key;
  fill(node, children);
  if (key) ($(`[data-key="${CSS.escape(key)}"]`, node) ?? node).focus({ preventScroll: true });
}

function toast(...children) {
  fill($("#toast"), children);
  clearTimeout(toast.timer);
  toast.timer = setTimeout(() => fill($("#toast"), []), 8000);
}

// A browser may forbid storage, or have no room left.
function recall(key, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

// Null removes the entry. Returns whether it worked.
function store(key, value, storage = "localStorage") {
  try {
    value === null ? window[storage].removeItem(key) : window[storage].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// The part of the window that the header covers, if it sticks to the top.
const headerHeight = () => (getComputedStyle($("header")).position === "sticky" ? $("header").offsetHeight : 0);
new ResizeObserver(() => document.documentElement.style.setProperty("--header", `${headerHeight()}px`)).observe(document.body);
