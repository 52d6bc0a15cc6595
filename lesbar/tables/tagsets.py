"""The tags and labels that the features are defined on, and how other tools spell them."""

import tomllib
from collections.abc import Mapping
from pathlib import Path

MEANINGS: dict[str, dict[str, str]] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))

# Each maps a spelling to ours.
STTS = {tag: tag for tag in (*MEANINGS["stts"], "NNE", "PPOSS", "VAIMP", "_SP")}
STTS |= {"PAV": "PROAV", "PIDAT": "PIAT", "$[": "$(", "$LRB": "$("}
TIGER = {spelling: label for label in (*MEANINGS["tiger"], "dh", "oa2", "sp") for spelling in (label, label.upper())}
TIGER |= {"--": "punct", "root": "ROOT"}
UNIVERSAL = {tag: tag for tag in (*MEANINGS["universal"], "SPACE")} | {"CONJ": "CCONJ"}
_ALSO_IN_UD = ("root", "punct", "cc", "dep")


def is_stts_and_tiger(tags: Mapping[str, int], labels: Mapping[str, int]) -> bool:
    """Judged by how often each occurs, so that a slip of the hand does not pass for another scheme."""
    telling = {label: count for label, count in labels.items() if label not in _ALSO_IN_UD}
    return _mostly(tags, STTS) and _mostly(telling, TIGER)


def _mostly(counts: Mapping[str, int], known: Mapping[str, str]) -> bool:
    return 2 * sum(count for name, count in counts.items() if name in known) > sum(counts.values())
