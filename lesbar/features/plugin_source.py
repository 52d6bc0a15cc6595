"""A plug-in's source text, by which a model notices an edit if the author states no version."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from typing import Any

from lesbar.resources.home import digest

_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_NO_SOURCE = (OSError, TypeError, SyntaxError)  # typed at a prompt, or a lambda inside a larger expression


def code_of(function: Callable[..., Any]) -> str:
    """The function and the statements of its file that set the names it uses, without docstrings and comments."""
    try:
        own = _parse(function)
        statements = ast.parse("".join(inspect.findsource(inspect.unwrap(function))[0])).body
    except _NO_SOURCE:
        return ""
    for node in own.body:
        if isinstance(node, _DEFINITIONS):
            node.decorator_list = []
    used: list[ast.AST] = [own]
    for user in used:  # grows as it goes
        names = {node.id for node in ast.walk(user) if isinstance(node, ast.Name)} - _local_names(user)
        used += [statement for statement in statements if statement not in used and names & _names_set_by(statement)]
    return "\n".join(ast.unparse(_without_docstrings(node)) for node in used)


def version_in_0_1(function: Callable[..., Any]) -> str:
    try:
        return digest(ast.unparse(_parse(function)))[:8]
    except _NO_SOURCE:
        return "1"


def _parse(function: Callable[..., Any]) -> ast.Module:
    return ast.parse(textwrap.dedent(inspect.getsource(function)))


def _local_names(node: ast.AST) -> set[str]:
    inside = list(ast.walk(node))
    assigned = {n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    shared = {name for n in inside if isinstance(n, ast.Global) for name in n.names}
    return (assigned - shared) | {n.arg for n in inside if isinstance(n, ast.arg)}


def _names_set_by(node: ast.AST) -> set[str]:
    """Also by `WORDS.add(...)` and `WEIGHTS[...] = ...`."""
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.Name(id=name, ctx=ast.Store()):
            return {name}
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))) | ast.Subscript(ast.Name(name), ctx=ast.Store()):
            return set() if name == "lesbar" else {name}
        case ast.comprehension():
            return set()
    return set().union(*map(_names_set_by, ast.iter_child_nodes(node)))


def _without_docstrings(tree: ast.AST) -> ast.AST:
    for node in ast.walk(tree):
        if isinstance(node, _DEFINITIONS) and ast.get_docstring(node) is not None:
            node.body = node.body[1:]
    return tree
