"""The lexicon's indexes, which derive from the data of wordfreq and simplemma."""

from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from lesbar.errors import LesbarError
from lesbar.resources.home import Arrays, digest, index, stamp


def stored(name: str, build: Callable[[], Arrays], *keys: str) -> Arrays:
    """The arrays that `build` gives. `keys` identify any further data that it reads."""
    return index(name, digest(fingerprint(), *keys), build)


@cache
def fingerprint() -> str:
    """Changes with the data of these two packages."""
    frequencies = (package_folder("wordfreq") / "data").glob("*.msgpack.gz")
    return stamp([*frequencies, *package_folder("simplemma").glob("strategies/dictionaries/data/de.*")])


def package_folder(name: str) -> Path:
    """Found without importing the package, which would load its rules for dozens of languages."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise LesbarError(f"The package {name} is missing: pip install {name}")
    return Path(spec.origin).parent
