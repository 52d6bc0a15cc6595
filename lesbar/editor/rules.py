"""Which findings are looked for, and their limits: two sets of ours, or a user's file."""

import tomllib
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from lesbar.editor.advice import KINDS
from lesbar.errors import LesbarError
from lesbar.files.decoding import decode
from lesbar.models.levels import LEVELS


class Limits(NamedTuple):
    """The most that passes without a finding. These are rules of thumb, not fitted to ratings."""

    sentence_words: int = 24
    bracket_words: int = 6
    attribute_words: int = 2
    nominalisations: int = 2
    word_letters: int = 17
    citation_numbers: int = 2


@dataclass(frozen=True)
class Rules:
    kinds: frozenset[str]
    limits: Limits
    level: str  # words and sentences above it get a finding
    target: str | None = None  # a text above it fails
    separator: str = "-"  # between the parts of a split compound
    every_seam: bool = False  # go on splitting a compound's halves until they are everyday words
    allowed: frozenset[str] = frozenset()
    officialese: tuple[tuple[str, str], ...] = ()  # the user's own words, each with its alternative

    def aiming_at(self, target: str | None) -> "Rules":
        if target is None:
            return self
        if not isinstance(target, str) or target.upper() not in LEVELS:
            raise LesbarError(f"The target must be one of {', '.join(LEVELS)}, not {target!r}.")
        return replace(self, level=target.upper(), target=target.upper())


_ONLY_LEICHT = {"several_statements", "genitive", "subjunctive", "preterite", "special_character"}
RULE_SETS = {
    "einfach": Rules(frozenset(KINDS.keys() - _ONLY_LEICHT), Limits(), "B1"),
    "leicht": Rules(frozenset(KINDS), Limits(12, 4, 1, 1, 12, 1), "A2", every_seam=True),
}
_SETTINGS = {"base": str, "target": str, "separator": str, "on": list, "off": list, "allowed": list}
_SETTINGS |= {"limits": dict, "officialese": dict}


def load_rules(name_or_file: str | Path) -> Rules:
    if name_or_file in RULE_SETS:
        return RULE_SETS[str(name_or_file)]
    path = Path(name_or_file).expanduser()
    if not path.is_file():
        raise LesbarError(f"The rules must be einfach, leicht or a file, and there is no file {name_or_file}.")
    try:
        return _from_settings(tomllib.loads(decode(path.read_bytes(), str(path))))
    except (tomllib.TOMLDecodeError, LesbarError) as error:
        raise LesbarError(f"The rules in {path} cannot be used. {error}") from None


def _from_settings(settings: dict[str, Any]) -> Rules:
    _check_names("setting", settings, _SETTINGS)
    for name, value in settings.items():
        items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]
        wanted = int if name == "limits" else str
        if not isinstance(value, _SETTINGS[name]) or any(type(item) is not wanted for item in items):
            shape = {str: "a text in quotes", list: 'a list such as ["a", "b"]', dict: f"a section [{name}]"}
            contents = {"limits": " of whole numbers", "officialese": " of texts in quotes"}.get(name, "")
            raise LesbarError(f"{name} must be {shape[_SETTINGS[name]]}{contents}.")
    base, on, off = settings.get("base", "einfach"), settings.get("on", []), settings.get("off", [])
    limits, separator = settings.get("limits", {}), settings.get("separator", "-")
    _check_names("base", [base], RULE_SETS)
    _check_names("kind of finding", [*on, *off], KINDS)
    _check_names("limit", limits, Limits._fields)
    _check_names("separator", [separator], ("-", "·"))
    rules = RULE_SETS[base]
    return replace(
        rules.aiming_at(settings.get("target")),
        kinds=rules.kinds.union(on).difference(off),
        limits=rules.limits._replace(**limits),
        separator=separator,
        allowed=frozenset(filter(None, map(str.strip, settings.get("allowed", ())))),
        officialese=tuple(settings.get("officialese", {}).items()),
    )


def _check_names(what: str, given: Collection[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise LesbarError(f"There is no {what} {name!r}. Choose from: {', '.join(known)}.")
