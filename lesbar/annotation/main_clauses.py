"""Whether a main clause stands on each side of a doubtful stop, judged without a parse from what each form can be."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from lesbar.annotation.wordlists import (
    ABBREVIATIONS,
    AUXILIARY_FORMS,
    COORDINATORS,
    DETERMINER_FORMS,
    NEVER_VERBS,
    PREPOSITIONS,
    RELATIVES,
    SUBJECT_PRONOUNS,
    SUBORDINATORS,
)
from lesbar.lexicon import dictionary
from lesbar.lexicon.conjugation import slots

# How many tokens are read on each side, so that time stays linear.
REACH = 60
_NOT_FINITE = dictionary.INFINITIVE | dictionary.PARTICIPLE
_WITHOUT_ICH = dictionary.FINITE & ~slots("Person=1", "Number=Sing") & ~slots("Mood=Sub", "Tense=Pres")
_BREAKS = frozenset(",;:–—")


class Reading:
    """The tokens of a batch, and what the lexicon says about them."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self.first = self.limit = 0  # where the sentence that is being read starts, and where its paragraph ends
        self._readings: dict[str, int] = {}

    def near(self, at: int) -> str:
        """The token; "" outside the sentence's paragraph or before its start, as other texts must not matter."""
        return self.words[at] if self.first <= at < self.limit else ""

    def look_up(self, forms: Iterable[str]) -> None:
        """Ahead of `can_be`, as many forms take hardly longer than one."""
        if new := list(set(forms).difference(self._readings)):
            self._readings.update(zip(new, dictionary.readings(new).tolist(), strict=True))

    def can_be(self, form: str, reading: int = dictionary.ANY) -> bool:
        if form not in self._readings:
            self.look_up([form])
        return bool(self._readings[form] & reading)

    def clause_ends(self, stop: int, strict: bool) -> bool:
        """Whether the sentence could end before `stop`.

        Its last clause needs its finite verb. Unless `strict`, an enumeration may follow it: "..., Brot und Käse".
        """
        anywhere = in_last_part = waiting = False
        for at in self._outside_brackets(max(self.first, stop - REACH), stop):
            word = self.words[at].lower()
            if word == "(":
                anywhere = in_last_part = False
            elif word in _BREAKS or word in COORDINATORS:
                in_last_part = False
            elif word in SUBORDINATORS or (word in RELATIVES and self._opens_clause(at)):
                waiting = True
            elif self._is_finite(at, at == self.first):
                anywhere = anywhere or not waiting
                in_last_part, waiting = True, False
        return anywhere and not waiting and (in_last_part or not strict)

    def clause_starts(self, start: int, strict: bool) -> bool:
        """Whether a main clause starts at `start`, with a verb in second place that cannot belong to the tokens before.

        If `strict`, only a short phrase may stand before the verb.
        """
        last_clause = takewhile(",".__ne__, reversed(self.words[max(self.first, start - REACH) : start]))
        expects_verb = any(word.lower() in AUXILIARY_FORMS for word in last_clause)
        expects_verb |= self.near(start - 3).lower() in DETERMINER_FORMS  # "geht zum 3. Mal baden"
        commas = 0
        for at in self._outside_brackets(start, min(self.limit, start + (4 if strict else REACH))):
            word, after = self.words[at].lower(), self.near(at + 1) or "."
            before = self.words[at - 1].lower()
            if word[0] in "!?;:)" or (
                word == "." and len(before) > 1 and before.isalpha() and before not in ABBREVIATIONS
            ):
                return False
            if word == ",":
                commas += 1  # only "Ärzte, die dort arbeiten, sind ..." goes on
                if strict or commas > 2 or not (after in RELATIVES if commas == 1 else self._is_finite(at + 1)):
                    return False
            elif commas == 1:
                continue
            elif word in SUBORDINATORS or (word in COORDINATORS and (strict or not after[0].isupper())):
                return False
            elif self._is_finite(at, at == start and not strict) and before not in COORDINATORS:
                if after[0].isalnum() and after.lower() not in COORDINATORS and after.lower() not in AUXILIARY_FORMS:
                    return True
                # At the end of its clause, a verb may close a dependent clause or the bracket of an auxiliary.
                is_second = at - start <= 2 and not self.can_be(before, dictionary.PARTICIPLE)
                return is_second and not (self.can_be(word, _NOT_FINITE) and expects_verb)
        return False

    def _opens_clause(self, at: int) -> bool:
        """For a word that may be an article: "..., der dort wohnt", but not "..., der Mann"."""
        after_comma = "," in (self.near(at - 1), self.near(at - 2))
        return after_comma and (not self.words[at + 1][0].isupper() or self.words[at].startswith("w"))

    def _outside_brackets(self, start: int, end: int) -> list[int]:
        """The tokens to read: those that are not in a pair of brackets."""
        self.look_up(map(str.lower, self.words[start:end]))
        kept: list[int] = []
        opened = None
        for at in range(start, end):
            if self.words[at] == "(":
                opened = len(kept)
            kept.append(at)
            if self.words[at] == ")" and opened is not None:
                del kept[opened:]
                opened = None
        return kept

    def _is_finite(self, at: int, is_first: bool = False) -> bool:
        word = self.near(at)
        small = word.lower()
        if word.istitle() and not is_first:
            return False
        if small in NEVER_VERBS or not self.can_be(small, dictionary.FINITE | dictionary.IMPERATIVE):
            return False
        before = "" if is_first else self.words[at - 1].lower()
        after = self.near(at + 1) or "."
        if before == "ich" or after.lower() in SUBJECT_PRONOUNS:
            return True
        if is_first and word[0].isupper():
            return small in AUXILIARY_FORMS or not self.can_be(word.capitalize(), dictionary.NOUN)
        if before == "zu" or not self.can_be(small, _WITHOUT_ICH):
            return False
        in_phrase = before in DETERMINER_FORMS or before in PREPOSITIONS or self.can_be(before, dictionary.ATTRIBUTE)
        if word.isupper() and self.can_be(word.capitalize(), dictionary.NOUN) and (in_phrase or before == "."):
            return small in AUXILIARY_FORMS
        after_subject = not in_phrase and (self.words[at - 1][0].isupper() or before in SUBJECT_PRONOUNS)
        return after_subject or not (self.can_be(small, dictionary.ATTRIBUTE) and after[0].isupper())
