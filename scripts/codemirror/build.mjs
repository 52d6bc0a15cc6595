// Rebuilds the live editor's copy of CodeMirror, with its licences: `npm ci && node build.mjs` in this folder.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const VENDOR = "../../lesbar/editor/static/vendor";
const USED = `
  export { history, historyKeymap, invertedEffects, isolateHistory, standardKeymap } from "@codemirror/commands";
  export { insertNewline, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
  export { search, searchKeymap } from "@codemirror/search";
  export { EditorState, MapMode, StateEffect, StateField } from "@codemirror/state";
  export { Decoration, EditorView, keymap, placeholder } from "@codemirror/view";
`;

// Of a very long paragraph, CodeMirror draws 10,000 characters on either side of what is in view, and has no option
// for that. The browser lays all of them out again on each key.
const narrowerMargin = {
  name: "narrower margin",
  setup(bundler) {
    bundler.onLoad({ filter: /@codemirror.view.dist.index\.js$/ }, ({ path }) => {
      const parts = readFileSync(path, "utf8").split("10000 /* LG.MarginWrap */");
      if (parts.length !== 2) throw new Error("CodeMirror no longer has this margin.");
      return { contents: parts.join("2000") };
    });
  },
};

const { metafile } = await build({
  stdin: { contents: USED, resolveDir: "." },
  outfile: `${VENDOR}/codemirror.min.js`,
  banner: { js: "/* CodeMirror 6, (c) Marijn Haverbeke and others, MIT licence: see codemirror.LICENSE */" },
  globalName: "CodeMirror",
  target: ["chrome92", "firefox96", "safari15.4"],
  plugins: [narrowerMargin],
  bundle: true,
  minify: true,
  metafile: true,
});

const folders = Object.keys(metafile.inputs).map((file) => file.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
const licences = [...new Set(folders.filter(Boolean))].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`));
  return `== ${name} ${version} ==\n\n${readFileSync(`${folder}/LICENSE`, "utf8").trim()}\n`;
});
writeFileSync(`${VENDOR}/codemirror.LICENSE`, licences.join("\n"));
