// Keeps each tab's text in the browser. A tab holds a lock on its draft, so that no other tab opens or overwrites it.
const DRAFT_KEY = /^lesbar( |$)/;
const RELOAD_TIME = 1000; // milliseconds in which a page that is being reloaded lets go of its lock

// Resolves to whether the lock was granted. It is then held until the page is closed.
function lock(key, patience = 0) {
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), patience);
  const options = patience ? { signal: waiting.signal } : { ifAvailable: true };
  return new Promise((resolve) => {
    const hold = (granted) => {
      resolve(Boolean(granted));
      return granted && new Promise(() => {});
    };
    navigator.locks.request(key, options, hold).catch(() => resolve(false));
  });
}

// The keys of the drafts that no tab has open, the latest first.
async function closedDrafts() {
  try {
    const open = (await navigator.locks.query()).held.map(({ name }) => name);
    const closed = Object.keys(localStorage).filter((key) => DRAFT_KEY.test(key) && !open.includes(key) && recall(key)?.state.text);
    return closed.sort((a, b) => (recall(b).saved ?? 0) - (recall(a).saved ?? 0));
  } catch {
    return []; // storage is forbidden
  }
}

// A reloaded tab gets its own draft back. A new one gets the latest that is not open, or else an empty one.
async function claimDraft() {
  const own = recall("draft", "sessionStorage");
  if (own && (await lock(own, RELOAD_TIME))) return own;
  for (const key of await closedDrafts()) if (await lock(key)) return key;
  const key = `lesbar ${crypto.randomUUID()}`;
  await lock(key);
  return key;
}

const draft = {
  key: await claimDraft(),

  async read() {
    store("draft", this.key, "sessionStorage");
    const { text = "", origin = { name: "text" }, dismissed = [], isUnedited, isWord } = recall(this.key)?.state ?? {};
    this.wordFile = isWord ? await this.withFiles(async (files, name) => (await files.match(name)).blob()) : undefined;
    return { text, dismissed, origin: { ...origin, text: isUnedited && text, wordFile: this.wordFile } };
  },

  // An empty text leaves nothing behind.
  write({ text, dismissed, origin: { wordFile, text: opened, ...origin } }) {
    const state = { text, dismissed, origin, isUnedited: text === opened, isWord: Boolean(wordFile) };
    const saved = store(this.key, text ? { state, saved: Date.now() } : null) || !text;
    if (!saved) toast(labels.unsaved);
    onbeforeunload = saved ? null : (event) => event.preventDefault();
    if (wordFile === this.wordFile) return;
    this.wordFile = wordFile;
    this.withFiles((files, name) => (wordFile ? files.put(name, new Response(wordFile)) : files.delete(name)));
  },

  // A Word file is too large for local storage. If it cannot be kept, its copy is no longer offered after a reload.
  async withFiles(use) {
    try {
      return await use(await caches.open("lesbar"), encodeURIComponent(this.key));
    } catch {
      return undefined;
    }
  },
};
