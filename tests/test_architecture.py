import ast

from tests.helpers import ROOT

LAYERS = """errors lazy files documents tables resources lexicon annotation german encoders features engine models
reports editor runs learning scoring api cli"""
RANKS = {part: rank for rank, part in enumerate(LAYERS.split())}


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = ((prefix + alias.name).split(".") for alias in node.names)
            yield from (name[1] for name in names if name[0] == "lesbar" and name[1:] and name[1] in RANKS)


def test_imports_point_one_way():
    upward = [
        (path.name, imported)
        for part, rank in RANKS.items()
        for path in (ROOT / "lesbar" / part).rglob("*.py")
        for imported in imported_parts(path)
        if imported != part and RANKS[imported] >= rank
    ]
    assert upward == []
