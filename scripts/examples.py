"""Read and run the examples that the rules of German carry in their docstrings: python -m scripts.examples [NAME]

    Finds: Der Antrag [wird] morgen [geprüft]. | Er ist [geprüft] [worden].
    Ignores: Er wird Arzt.

" | " stands between examples, and "¶" for a line break. A selector that is assigned has its docstring below it.
In `german/`, brackets enclose all that the selector finds, or each token for which the rule is true.
In `annotation/`, an example states the final annotation: brackets enclose one token and any of its labels, as in
"[Gib VVIMP geben] mir [Nr.] 3.", and " // " stands between sentences.
"""

import ast
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import pairwise
from pathlib import Path

import numpy as np

from lesbar.annotation.pipeline import annotate
from lesbar.annotation.tokens import Tokens
from lesbar.german.spans import Selector, select
from lesbar.resources.choice import Resources

ROOT = Path(__file__).parents[1]
_HEADING = re.compile(r"^\s*(?:Finds|Ignores):", re.MULTILINE)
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
        return _plain(self.marked) if self.is_annotation else re.sub(r"[][]", "", self.marked)


def _plain(marked: str) -> str:
    return _TOKEN.sub(r"\1", marked).replace(" // ", " ")


def read() -> list[Example]:
    paths = sorted(path for part in ("annotation", "german") for path in (ROOT / "lesbar" / part).rglob("*.py"))
    return [
        Example(".".join(path.relative_to(ROOT).with_suffix("").parts), rule, marked.replace("¶", "\n"))
        for path in paths
        for rule, docstring in _docstrings(ast.parse(path.read_text("utf-8")))
        for section in _HEADING.split(docstring)[1:]
        for marked in " ".join(section.split()).split(" | ")
    ]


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
    rule = getattr(import_module(example.module), example.rule)
    spans = (rule if isinstance(rule, Selector) else select(rule))(t)
    places = [place for span in spans[spans.texts.index == row].places() for place in span]
    text = example.text
    for offset, bracket in sorted([mark for start, end in places for mark in ((start, "["), (end, "]"))], reverse=True):
        text = text[:offset] + bracket + text[offset:]
    return text


def _annotated(example: Example, t: Tokens, tokens: range) -> str:
    asked = {len(_plain(example.marked[: mark.start()])): mark[2].split() for mark in _TOKEN.finditer(example.marked)}
    text, result, end = example.text, "", 0
    for token in tokens:
        start = int(t.start[token])
        gap, end = text[end:start], int(t.end[token])
        opens = token > tokens.start and t.sentences.index[token] != t.sentences.index[token - 1]
        result += " // " if opens and "\n" not in gap else gap
        if start in asked:
            labels = [column.at(token) for column in (t.tag, t.pos, t.lemma, t.dep)] + t.morph.at(token).split("|")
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
