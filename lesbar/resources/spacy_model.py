"""Find the spaCy pipeline."""

import importlib.util
from pathlib import Path


def locate(name: str | None) -> Path:
    spec = importlib.util.find_spec(name or "de_core_news_lg")
    assert spec and spec.origin
    return next(Path(spec.origin).parent.glob("*/config.cfg")).parent
