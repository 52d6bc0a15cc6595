// Has the text checked after each change. A level is shown only for the text that it belongs to.
const OUTDATED_AFTER = 1000; // milliseconds without an answer, after which the last level goes
const SLOW_AFTER = 8000; // after which she is told, and a newer question no longer waits for the old one
const RETRY_AFTER = 2000;
const NO_LEVEL = { score: null, level: null, passed: null };

function trouble(message) {
  if ($("#trouble").textContent !== message) $("#trouble").textContent = message;
}

// Resolves to { error } or to { content }, which `read` takes from the response.
async function post(path, body, { signal, read = (response) => response.json() } = {}) {
  try {
    const response = await fetch(path, { method: "POST", body, signal });
    if (response.ok) return { content: await read(response) };
    return await response.json().catch(() => ({ error: labels.failure }));
  } catch {
    return { error: labels.offline, offline: true };
  }
}

function question(more) {
  const settings = { rules: $("#rules").value, target: $("#target").value, lang: data.lang, allowed: choices.allowed };
  return JSON.stringify({ text: currentText(), ...settings, ...more });
}

function showUnchecked(note) {
  const { notices } = currentOrigin();
  view.show({ ...NO_LEVEL, note, notices, text: currentText(), target: $("#target").value, findings: [], sentences: [] });
}

const checker = {
  version: 0, // counts the changes, so that an answer to an earlier question is known
  running: null,

  request() {
    this.version++;
    Object.assign(view.checked, { pending: true, passed: null });
    view.drawVerdict();
    this.outdating ??= setTimeout(() => this.dropLevel("pending"), OUTDATED_AFTER);
    this.sendAfter(editor.state.doc.length / 500); // a long text waits for a pause in her typing
  },

  dropLevel(note) {
    if (view.checked.note !== note) view.show(Object.assign(view.checked, NO_LEVEL, { note }));
  },

  sendAfter(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), milliseconds);
  },

  // One question is under way at a time, but a short text does not wait for a long one.
  async send() {
    const { length } = editor.state.doc;
    if (this.running && !this.running.slow && length >= this.running.length / 2) return this.sendAfter(20);
    this.running?.request.abort();
    this.running = null;
    if (length > data.longest) return this.take({ error: say("too_long", { count: data.longest.toLocaleString(data.lang) }) });
    const running = (this.running = { request: new AbortController(), length, version: this.version });
    const slowness = setTimeout(() => {
      running.slow = true;
      trouble(labels.slow);
    }, SLOW_AFTER);
    const answer = await post("api/check", question(), { signal: running.request.signal });
    clearTimeout(slowness);
    if (this.running === running) this.running = null;
    if (running.version === this.version) this.take(answer);
  },

  take({ content, error = "", offline }) {
    clearTimeout(this.outdating);
    this.outdating = null;
    trouble(error);
    if (offline) {
      this.dropLevel("no_level");
      this.sendAfter(RETRY_AFTER);
    } else if (error) {
      showUnchecked("no_level");
    } else {
      view.show({ ...withBrowserOffsets(content), notices: currentOrigin().notices, first: atFirst(content) });
    }
  },
};

// The level and the findings of the text as it came in, if they have changed.
// Other rules count other findings, so then the findings are left out.
function atFirst({ level, score, findings }) {
  const origin = currentOrigin();
  const settings = `${$("#rules").value} ${$("#target").value} ${choices.allowed.length}`;
  if (origin.wantsFirst && level) {
    Object.assign(origin, { wantsFirst: false, first: { level, score, settings, count: findings.length } });
    saveDraft();
  }
  const { first } = origin;
  const comparable = first?.settings === settings;
  if (!first || (first.score === score && (!comparable || first.count === findings.length))) return null;
  return comparable ? `${rating(first)}, ${counted(first.count)}` : rating(first);
}
