"""Delete each exception of each rule in turn, and list those that no example needs: python -m scripts.exceptions [NAME]

An exception is a line with `&=` or `|=`, a negated condition (`& ~x`, `and not x`), an alternative (`| x`, `or x`), or
an `if` that returns early. It is needed if an example fails without it. A line below a comment that says "only saves
time" or "No example can show" is left alone.

It covers the sentence splitter, `annotation/corrections/` and `german/`. No file is changed.
"""

import ast
import gc
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType

from lesbar.annotation.pipeline import annotate
from lesbar.resources.choice import Resources
from scripts import examples

_EXEMPT = re.compile("#.*(?:only saves time|No example can show)")
_SPLITTER = ("full_stops", "layout", "main_clauses", "sentences")
# These hold no rule of German, but the arithmetic of measures and of matching. Tests check them by their definitions.
_ARITHMETIC = "expressions norms repetition sentence_links spans trees units word_frequency word_vectors".split()


@dataclass(frozen=True)
class Deletion:
    line: int
    deleted: str
    function: FunctionType
    code: CodeType  # that of the function without the exception

    @contextmanager
    def applied(self) -> Iterator[None]:
        original, self.function.__code__ = self.function.__code__, self.code
        self._clear_caches()
        try:
            yield
        finally:
            self.function.__code__ = original
            self._clear_caches()

    def _clear_caches(self) -> None:
        for value in self.function.__globals__.values():
            if hasattr(value, "cache_clear") and value.__module__ == self.function.__module__:
                value.cache_clear()


def deletions(module: str) -> Iterator[Deletion]:
    path = import_module(module).__file__
    # Decorators hide a rule's function, so it is looked for among all objects.
    functions = [one for one in gc.get_objects() if type(one) is FunctionType and one.__code__.co_filename == path]
    by_line = {function.__code__.co_firstlineno: function for function in functions}
    source = Path(path).read_text("utf-8")
    shortcuts = {number + 1 for number, line in enumerate(source.splitlines(), 1) if _EXEMPT.search(line)}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef):
            function = by_line.get(min(part.lineno for part in [node, *node.decorator_list]))
            for exception in _exceptions(node) if function and not function.__closure__ else ():
                if exception.lineno not in shortcuts:
                    deleted = ast.unparse(exception).partition("\n")[0]
                    yield Deletion(exception.lineno, deleted, function, _without(node, exception, path))


def _exceptions(function: ast.FunctionDef) -> Iterator[ast.stmt | ast.expr]:
    for node in (node for statement in function.body for node in ast.walk(statement)):
        match node:
            case ast.AugAssign(op=ast.BitAnd() | ast.BitOr()):
                yield node
            case ast.If(body=[ast.Return()], orelse=[]) if not _is_shortcut(node.test):
                yield node
            case ast.BinOp() if _is_constant(node.right):
                pass
            case ast.BinOp(op=ast.BitAnd()) | ast.BoolOp(op=ast.And()):
                yield from (part for part in _operands(node) if isinstance(part, ast.UnaryOp))
            case ast.BinOp(op=ast.BitOr()) | ast.BoolOp(op=ast.Or()):
                yield from (part for part in _operands(node) if type(getattr(part, "op", None)) is not type(node.op))


def _operands(node: ast.BinOp | ast.BoolOp) -> list[ast.expr]:
    return [node.left, node.right] if isinstance(node, ast.BinOp) else node.values


def _is_constant(node: ast.expr) -> bool:
    """The lexicon's readings are bits, and `FINITE | IMPERATIVE` is a list of them, not an alternative."""
    name = ast.unparse(node).removeprefix("~").removeprefix("dictionary.")
    return name.isupper() or name.startswith("slots(")


def _is_shortcut(test: ast.expr) -> bool:
    """A return that only saves the work on an empty selection."""
    return ast.unparse(test).startswith("not len(") or ast.unparse(test).endswith(".any()")


def _without(function: ast.FunctionDef, exception: ast.AST, path: str) -> CodeType:
    class Deleter(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            if node is exception:
                return ast.Pass()
            if isinstance(node, ast.BinOp | ast.BoolOp) and exception in _operands(node):
                rest = [part for part in _operands(node) if part is not exception]
                return ast.BoolOp(node.op, rest) if len(rest) > 1 else rest[0]
            return self.generic_visit(node)

    changed = Deleter().visit(deepcopy(function, {id(exception): exception}))
    module = compile(ast.fix_missing_locations(ast.Module([changed], [])), path, "exec")
    return next(code for code in module.co_consts if isinstance(code, CodeType) and code.co_name == function.name)


def modules() -> list[str]:
    package = examples.ROOT / "lesbar"
    paths = [*sorted(package.glob("annotation/corrections/*.py")), *sorted(package.glob("german/*.py"))]
    paths = [path for path in paths if path.stem not in ("__init__", *_ARITHMETIC)]
    names = [".".join(path.relative_to(examples.ROOT).with_suffix("").parts) for path in paths]
    return [f"lesbar.annotation.{name}" for name in _SPLITTER] + names


def unneeded(module: str, listed: Sequence[examples.Example]) -> Iterator[Deletion]:
    """A module's own examples are tried first, as they are few."""
    own = [one for one in listed if one.module == module]
    related = [one for one in listed if module.startswith("lesbar.annotation") or not one.is_annotation]
    trials = [_trial(tuple(chosen)) for chosen in (own, related) if chosen]
    for deletion in deletions(module):
        with deletion.applied():
            try:
                needed = any(trial() for trial in trials)
            except (AssertionError, AttributeError, IndexError, KeyError, TypeError, ValueError):
                needed = True
        if not needed:
            yield deletion


@cache
def _trial(chosen: tuple[examples.Example, ...]) -> Callable[[], object]:
    """Runs the examples. The rules of `german/` share one parse; those of `annotation/` need a new one each time."""
    parsed = None if any(one.is_annotation for one in chosen) else annotate([one.text for one in chosen], Resources())
    if failed := examples.failures(chosen, parsed):
        raise SystemExit(examples.describe(failed))
    return lambda: examples.failures(chosen, parsed and parsed.replace())


def main(names: Sequence[str]) -> None:
    listed = examples.read()
    found = tried = 0
    for module in (module for module in modules() if any(name in module for name in names or [""])):
        tried += len(list(deletions(module)))
        for deletion in unneeded(module, listed):
            print(f"{module.replace('.', '/')}.py:{deletion.line}: {deletion.deleted}")
            found += 1
    print(f"No example needs {found} of {tried} exceptions.")
    raise SystemExit(bool(found))


if __name__ == "__main__":
    main(sys.argv[1:])
