"""The rule book, a finding, and the words in which it is told."""

import tomllib
from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from lesbar.errors import LesbarError
from lesbar.german.spans import Stretch


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / name).read_text("utf-8"))


KINDS = _read("rulebook.toml")


class Finding(NamedTuple):
    kind: str
    stretches: list[Stretch]  # first and last tokens, in order; once it is placed in its text, offsets
    number: int = 0  # what broke the limit
    variant: str = "message"  # which of its kind's messages it gets
    suggestion: str | None = None
    applicable: bool = False  # whether the suggestion can replace the only stretch as it stands
    about: list[Stretch] | None = None  # the words that its message quotes, if not its own

    @property
    def edges(self) -> Stretch:
        return self.stretches[0][0], self.stretches[-1][1]

    @property
    def tokens(self) -> list[int]:
        return [token for first, last in self.stretches for token in range(first, last + 1)]

    def moved(self, move: Callable[[list[Stretch]], list[Stretch]]) -> "Finding":
        return self._replace(stretches=move(self.stretches), about=self.about and move(self.about))


def single_words(tokens: Iterable[int]) -> list[Stretch]:
    return [(token, token) for token in sorted(tokens)]


@cache
def labels(lang: str) -> dict[str, str]:
    if lang not in ("de", "en"):
        raise LesbarError(f"The language of the advice must be de or en, not {lang!r}.")
    return _read("labels.toml")[lang]


def quote(text: str, spans: list[Stretch], between: str = " … ") -> str:
    """The marked words on one line. Spans with only a space between them are joined by it."""
    quoted = text[slice(*spans[0])]
    for (_, end), (start, stop) in pairwise(spans):
        quoted += (between if text[end:start].strip() else " ") + text[start:stop]
    return " ".join(quoted.split())


def message(finding: Finding, text: str, target: str, lang: str) -> str:
    """The advice for a finding that is placed in this text."""
    template = KINDS[finding.kind][lang][finding.variant]
    listing = (finding.kind, finding.variant) == ("nominal_style", "message")
    words = quote(text, finding.about or finding.stretches, ", " if listing else " … ") if "{words}" in template else ""
    return template.format(words=labels(lang)["quoted"].format(words=words), count=finding.number, target=target)
