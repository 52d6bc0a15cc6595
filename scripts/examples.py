"""Read and run the examples that the rules of German carry in their docstrings: python -m scripts.examples [NAME]

    Finds: Der Antrag [wird] morgen [geprüft]. | Er ist [geprüft] [worden].
    Ignores: Er wird Arzt.

" | " stands between examples, "¶" for a line break and "⇥" for a tab. A selector that is assigned has its docstring
below it.

In `german/`, brackets enclose all that the selector finds, or each token or sentence for which the rule is true. A
sentence's label stands in braces wherever it changes, and "ENTRY ⇒ " gives the entry that a pattern is to find.
A rule that rewrites its text has the new tokens after " → ".

In `annotation/`, an example states the final annotation: brackets enclose one token and any of its labels, as in
"[Gib VVIMP geben] mir [Nr.] 3.", "// " opens a sentence, and "++ " a list's item that a sentence runs through.

Examples that take several lines, or a whole letter, are in `tests/examples/MODULE.txt`, under a line "# RULE".
"""

import ast
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import chain, pairwise
from pathlib import Path

import numpy as np

from lesbar.annotation.arrays import Labels
from lesbar.annotation.pipeline import annotate
from lesbar.annotation.tokens import Tokens
from lesbar.german.patterns import Patterns
from lesbar.german.sentence_shapes import Shape
from lesbar.german.spans import Selector, select
from lesbar.german.units import sentences
from lesbar.resources.choice import Resources

ROOT = Path(__file__).parents[1]
_HEADING = re.compile(r"^\s*(?:Finds|Ignores):", re.MULTILINE)
_MARKS = re.compile(r"^.* ⇒ | → .*$|[][]|\{\w+\}")
_SPACES = str.maketrans("¶⇥", "\n\t")
_TOKEN = re.compile(r"\[([^\] ]+)([^\]]*)\]")


@dataclass(frozen=True)
class Example:
    module: str
    rule: str
    marked: str

    @property
    def is_annotation(self) -> bool:
        return self.module.startswith("lesbar.annotation")

    @property
    def text(self) -> str:
        return _plain(self.marked) if self.is_annotation else _MARKS.sub("", self.marked)


def _plain(marked: str) -> str:
    return re.sub(r"// |\+\+ ", "", _TOKEN.sub(r"\1", marked))


def read() -> list[Example]:
    paths = sorted(path for part in ("annotation", "german") for path in (ROOT / "lesbar" / part).rglob("*.py"))
    return [
        Example(".".join(path.relative_to(ROOT).with_suffix("").parts), rule, marked.translate(_SPACES))
        for path in paths
        for rule, marked in chain(_short_examples(path), _long_examples(ROOT / "tests/examples" / f"{path.stem}.txt"))
    ]


def _short_examples(module: Path) -> Iterator[tuple[str, str]]:
    for rule, docstring in _docstrings(ast.parse(module.read_text("utf-8"))):
        for section in _HEADING.split(docstring)[1:]:
            yield from ((rule, marked) for marked in " ".join(section.split()).split(" | "))


def _long_examples(path: Path) -> Iterator[tuple[str, str]]:
    _, *sections = re.split(r"(?m)^# (\w+)$", path.read_text("utf-8") if path.exists() else "")
    for rule, lines in zip(sections[::2], sections[1::2], strict=True):
        yield from ((rule, line) for line in lines.split("\n") if line)


def _docstrings(module: ast.Module) -> Iterator[tuple[str, str]]:
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef):
            yield node.name, ast.get_docstring(node) or ""
    for assignment, below in pairwise(module.body):
        if isinstance(assignment, ast.Assign) and isinstance(below, ast.Expr) and isinstance(below.value, ast.Constant):
            yield ast.unparse(assignment.targets[0]), str(below.value.value)


def failures(examples: Sequence[Example], t: Tokens | None = None) -> dict[Example, str]:
    """The examples that fail, each with what we make of it. `t` has their texts, if they are annotated already."""
    t = annotate([example.text for example in examples], Resources()) if t is None else t
    edges = np.searchsorted(t.texts.index, np.arange(len(examples) + 1)).tolist()
    results = {
        example: _annotated(example, t, range(*edges[row : row + 2]))
        if example.is_annotation
        else _found(example, t, row)
        for row, example in enumerate(examples)
    }
    return {example: result for example, result in results.items() if result != example.marked}


def _found(example: Example, t: Tokens, row: int) -> str:
    entry = example.marked[: example.marked.find(" ⇒ ") + 3] if " ⇒ " in example.marked else ""
    text = example.text
    for offset, mark in sorted(_marks(example, entry.removesuffix(" ⇒ "), t, row), reverse=True):
        text = text[:offset] + mark + text[offset:]
    return entry + text


def _marks(example: Example, entry: str, t: Tokens, row: int) -> list[tuple[int, str]]:
    """What the rule makes of one text, as marks at offsets."""
    if entry:
        runs = [run for match in Patterns({"": {entry: ""}}).find(t) for run in match.places]
        places = [(t.start[first], t.end[last]) for first, last in runs if t.texts.index[first] == row]
        return [mark for start, end in places for mark in ((start, "["), (end, "]"))]
    rule = getattr(import_module(example.module), example.rule)
    values = None if isinstance(rule, Selector) else rule(t)
    if isinstance(values, Tokens):
        return [(len(example.text), " → " + " ".join(values.form[values.texts.index == row].tolist()))]
    if isinstance(values, Labels):
        rule = select(lambda t: ~values.isin(""))
    elif values is not None and len(values) != len(t):  # one value per sentence
        if values.dtype != bool:
            own = t.sentence_texts.index == row
            labels = [value if isinstance(value, str) else Shape(value).name.lower() for value in values[own]]
            starts = zip(t.sentences.min(t.start)[own].astype(int), labels, ["", *labels], strict=False)
            return [(start, f"{{{label}}}") for start, label, previous in starts if label != previous]
        rule = sentences.where(lambda t: values[t.sentences.index])
    spans = (rule if isinstance(rule, Selector) else select(rule))(t)
    places = [place for span in spans[spans.texts.index == row].places() for place in span]
    return [mark for start, end in places for mark in ((start, "["), (end, "]"))]


def _annotated(example: Example, t: Tokens, tokens: range) -> str:
    asked = {len(_plain(example.marked[: mark.start()])): mark[2].split() for mark in _TOKEN.finditer(example.marked)}
    text, result, end = example.text, "", 0
    for token in tokens:
        start = int(t.start[token])
        gap, end = text[end:start], int(t.end[token])
        sentence = t.sentences.index[token]
        opens = token > tokens.start and sentence != t.sentences.index[token - 1]
        result += gap + ("++ " if t.runs_on[sentence] else "// ") * bool(opens)
        if start in asked:
            labels = [column.at(token) for column in (t.tag, t.pos, t.lemma, t.dep, t.entity)]
            labels += t.morph.at(token).split("|")
            shown = asked[start] if set(asked[start]) <= set(labels) else labels
            result += f"[{' '.join([text[start:end], *shown])}]"
        else:
            result += text[start:end]
    return result + text[end:]


def describe(failed: dict[Example, str]) -> str:
    return "\n".join(f"{one.rule}: {one.marked!r}\n    gives {result!r}" for one, result in failed.items())


if __name__ == "__main__":
    chosen = [one for one in read() if any(name in f"{one.module}.{one.rule}" for name in sys.argv[1:] or [""])]
    failed = failures(chosen)
    print(f"{describe(failed)}\n{len(failed)} of {len(chosen)} examples fail".strip())
