"""`lesbar.select`: the selectors, for plug-ins and other programs that hold a spaCy `Doc`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from lesbar.annotation.docs import origin
from lesbar.errors import LesbarError
from lesbar.german import clauses, connectives, fields, infinitives, phrases, verbs, word_formation
from lesbar.german.spans import Selector

SELECTORS: dict[str, Selector] = {
    "clauses": clauses.clauses,
    "main_clauses": clauses.t_units,
    "dependent_clauses": clauses.dependent_clauses,
    "relative_clauses": clauses.relative_clauses,
    "adverbial_clauses": clauses.adverbial_clauses,
    "complement_clauses": clauses.complement_clauses,
    "infinitive_clauses": clauses.infinitive_clauses,
    "centre_embedded_clauses": clauses.centre_embedded_clauses,
    "prefields": fields.prefields,
    "verb_brackets": fields.verb_brackets,
    "subordinate_brackets": fields.subordinate_brackets,
    "verb_final_clauses": fields.verb_final_clauses,
    "passives": verbs.passives,
    "state_passives": verbs.state_passives,
    "perfects": verbs.perfects,
    "futures": verbs.futures,
    "sein_zu": infinitives.sein_zu,
    "verb_clusters": verbs.verb_clusters,
    "noun_phrases": phrases.noun_phrases,
    "prepositional_phrases": phrases.prepositional_phrases,
    "extended_attributes": phrases.extended_attributes,
    "genitive_chains": phrases.genitive_chains,
    "connectives": connectives.connectives,
    "compounds": word_formation.compound_nouns,
    "nominalisations": word_formation.nominalisations,
}


@dataclass(frozen=True)
class Occurrence:
    """Iterating gives its own tokens, which may have gaps: "wird ... geprüft"."""

    tokens: tuple[Any, ...]
    head: Any  # the token that its rule picks, such as a clause's verb

    def __iter__(self) -> Iterator[Any]:
        return iter(self.tokens)

    def __len__(self) -> int:
        return len(self.tokens)

    @property
    def span(self) -> Any:
        """The spaCy `Span` from its first token to its last."""
        return self.head.doc[self.tokens[0].i : self.tokens[-1].i + 1]

    @property
    def text(self) -> str:
        return " ".join(token.text for token in self.tokens)


def select(doc: Any, name: str) -> list[Occurrence]:
    """The occurrences of a construction in the `Doc` that a plug-in gets, as the built-in columns count them."""
    if name not in SELECTORS:
        raise LesbarError(f"There is no selector {name!r}. Choose among {', '.join(SELECTORS)}.")
    if not (place := origin(doc)):
        raise LesbarError("lesbar.select needs the Doc that a plug-in gets. For other texts, use lesbar.explain.")
    t, start = place
    spans = SELECTORS[name](t)
    spans = spans[np.arange(*np.searchsorted(spans.head, [start, start + len(doc)]))]
    return [
        Occurrence(tuple(doc[i - start] for first, last in runs for i in range(first, last + 1)), doc[head - start])
        for head, runs in zip(spans.head.tolist(), spans.stretches(), strict=True)
    ]
