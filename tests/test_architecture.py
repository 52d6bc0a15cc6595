import ast

from tests.helpers import ROOT

RANKS = {"errors": 0, "lazy": 0, "tables": 1, "resources": 1, "annotation": 2, "german": 3, "encoders": 4}
RANKS |= {"features": 5, "engine": 6, "models": 7, "reports": 8, "editor": 9, "api": 10, "cli": 11}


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
