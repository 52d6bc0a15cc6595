"""Which findings are looked for, and their limits: two sets of ours, or a user's file."""

import tomllib
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import tomli_w

from lesbar.editor.advice import KINDS
from lesbar.errors import LesbarError
from lesbar.files.decoding import decode
from lesbar.models.levels import LEVELS


@dataclass(frozen=True)
class Rules:
    base: str  # the name of the set that these started from
    kinds: frozenset[str]
    limits: dict[str, int] = field(hash=False)  # the most that passes, by the names in the rule book
    level: str  # words and sentences above it get a finding
    target: str | None = None  # a text above it fails
    separator: str = "-"  # between the parts of a split compound
    allowed: frozenset[str] = frozenset()
    officialese: tuple[tuple[str, str], ...] = ()  # the user's own words, each with its alternative

    def aiming_at(self, target: str | None) -> "Rules":
        if target is None:
            return self
        if not isinstance(target, str) or target.upper() not in LEVELS:
            raise LesbarError(f"The target must be one of {', '.join(LEVELS)}, not {target!r}.")
        return replace(self, level=target.upper(), target=target.upper())


def _rule_set(name: str, level: str) -> Rules:
    kinds = frozenset(kind for kind, rule in KINDS.items() if rule.get("only", name) == name)
    limits = {rule["limit"]["name"]: rule["limit"][name] for rule in KINDS.values() if "limit" in rule}
    return Rules(name, kinds, limits, level)


RULE_SETS = {"einfach": _rule_set("einfach", "B1"), "leicht": _rule_set("leicht", "A2")}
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


def rules_file(rules: Rules) -> str:
    """What `load_rules` reads as these rules. It names only what differs from their base."""
    base = RULE_SETS[rules.base]
    settings = {
        "base": rules.base,
        "target": rules.target,
        "separator": rules.separator != base.separator and rules.separator,
        "on": sorted(rules.kinds - base.kinds),
        "off": sorted(base.kinds - rules.kinds),
        "allowed": sorted(rules.allowed),
        "limits": {name: limit for name, limit in rules.limits.items() if limit != base.limits[name]},
        "officialese": dict(rules.officialese),
    }
    return tomli_w.dumps({name: value for name, value in settings.items() if value})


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
    _check_names("limit", limits, RULE_SETS[base].limits)
    _check_names("separator", [separator], ("-", "·"))
    rules = RULE_SETS[base]
    return replace(
        rules.aiming_at(settings.get("target")),
        kinds=rules.kinds.union(on).difference(off),
        limits=rules.limits | limits,
        separator=separator,
        allowed=frozenset(filter(None, map(str.strip, settings.get("allowed", ())))),
        officialese=tuple(settings.get("officialese", {}).items()),
    )


def _check_names(what: str, given: Collection[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise LesbarError(f"There is no {what} {name!r}. Choose from: {', '.join(known)}.")
