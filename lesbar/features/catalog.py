"""Every built-in family, and what the words of `--features` select."""

import difflib
import importlib
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import cache

from lesbar.encoders import is_provider, provider_of
from lesbar.errors import LesbarError
from lesbar.features.declare import Family, Feature
from lesbar.features.sets import BEST
from lesbar.tables.recipe import Column

Selectors = str | Iterable[str]

# Each is a module of this package with a `family`, in the order of the columns.
_MODULES = """
    character token sentence syllable readability common frequency diversity morphology symbol scrabble
    pos tag dependency tree clause phrase field dlt cohesion entity vector norms learner quality meanvector wordnet
"""
FAMILIES: tuple[Family, ...] = tuple(
    importlib.import_module(f"{__package__}.{name}").family for name in _MODULES.split()
)
SETS = ("default", "core", "length_free", "length_and_rarity", "sebis", "ctap", "best")


@cache
def builtin() -> dict[str, Feature]:
    return {feature.name: feature for family in FAMILIES for feature in family.features}


def split(selectors: Selectors) -> list[str]:
    """The single selectors, with `best` spelt out. Only the names of models keep their letter case."""
    given = [
        part.strip() for item in ([selectors] if isinstance(selectors, str) else selectors) for part in item.split(",")
    ]
    words = [word if is_provider(word) else word.lower() for word in given if word]
    if not words:
        raise LesbarError("No features are named. Name at least one, or leave the option out for the default set.")
    return [part for word in words for part in (BEST if word == "best" else [word])]


def matching(selector: str, columns: Iterable[Column]) -> list[Column]:
    """The columns of a set, a family, a name or a glob."""
    if selector in SETS:
        features = builtin()
        return [
            column for column in columns if column.name in features and selector in features[column.name].column.sets
        ]
    if is_provider(selector):
        provider = provider_of(selector).selector
        return [column for column in columns if column.provider == provider]
    if any(wildcard in selector for wildcard in "*?["):
        return [column for column in columns if fnmatchcase(column.name, selector)]
    return [column for column in columns if selector in (column.name, column.family, column.name.partition(".")[0])]


def expand(selectors: Selectors, columns: Sequence[Column]) -> list[Column]:
    """What the selectors pick among these columns, each once. A selector that picks nothing is an error."""
    chosen = []
    for selector in split(selectors):
        found = matching(selector, columns)
        if not found:
            raise unknown(selector, columns)
        chosen += found
    return list(dict.fromkeys(chosen))


def unknown(selector: str, columns: Sequence[Column]) -> LesbarError:
    known = {*SETS, *(column.name for column in columns), *(column.family for column in columns)} - {selector}
    near = sorted(name for name in known if name.partition(".")[2] == selector)
    near = near or difflib.get_close_matches(selector, known)
    hint = f"Did you mean {' or '.join(map(repr, near[:3]))}? " if near else ""
    return LesbarError(
        f"No feature matches '{selector}'. {hint}`lesbar features` lists the features; "
        "a plug-in must be installed, or given with --plugin."
    )
