"""Stems by NLTK's Cistem (Weissweiler and Fraser 2017), without importing the rest of NLTK.

`import nltk` takes seconds, since the package's `__init__` imports all of NLTK, SciPy and scikit-learn. So we run the
stemmer's own module and the few that it imports, and skip the `__init__`s. They stay out of `sys.modules`, so a
caller's own `import nltk` is not affected.
"""

import builtins
import importlib.util
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from lesbar.resources.home import stamp


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """Case-insensitive, so that "Arbeit" and "arbeiten" have one stem."""
    return _stemmer()(word)


def fingerprint() -> str:
    return stamp([_file("nltk.stem.cistem")])


@cache
def _stemmer() -> Callable[[str], str]:
    return _module("nltk.stem.cistem").Cistem(case_insensitive=True).stem


def _file(module: str) -> Path:
    spec = importlib.util.find_spec("nltk")
    assert spec and spec.origin
    return Path(spec.origin).parents[1].joinpath(*module.split(".")).with_suffix(".py")


@cache
def _module(name: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location(name, _file(name))
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    vars(module)["__builtins__"] = {**vars(builtins), "__import__": _import}
    spec.loader.exec_module(module)
    return module


def _import(name: str, scope: Any = None, local: Any = None, fromlist: Sequence[str] = (), level: int = 0) -> Any:
    if name == "nltk":
        return SimpleNamespace(**{child: _module(f"nltk.{child}") for child in fromlist})
    return _module(name) if name.startswith("nltk.") else __import__(name, scope, local, fromlist, level)
