from tests.helpers import ROOT
from tests.test_architecture import imported_parts


def test_models_see_matrices_only():
    """`encoders` serves the neural models alone."""
    for path in (ROOT / "lesbar" / "models").rglob("*.py"):
        allowed = {"models", "tables", "errors", "files", "lazy"} | (
            {"encoders"} if path.parent.name == "neural" else set()
        )
        assert set(imported_parts(path)) <= allowed, path.name
