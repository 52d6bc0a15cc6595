"""Whether a main clause stands on each side of a doubtful stop, judged without a parse from what each form can be."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from lesbar.annotation import wordlists
from lesbar.annotation.arrays import Mask
from lesbar.annotation.readings import form_can_be, is_likely_finite, look_up
from lesbar.annotation.wordlists import AUXILIARY_FORMS, COORDINATORS, DETERMINER_FORMS, RELATIVES, SUBORDINATORS
from lesbar.lexicon.dictionary import INFINITIVE, PARTICIPLE

# How many tokens are read on each side, so that time stays linear.
REACH = 60
_BREAKS = frozenset(",;:–—")


@dataclass
class Passage:
    """The tokens of a batch, from the start of the sentence that is being read to the end of its paragraph."""

    words: Sequence[str]
    space: Mask
    first: int
    limit: int

    def near(self, at: int) -> str:
        """The token; "" outside the passage, as other texts must not matter."""
        return self.words[at] if self.first <= at < self.limit else ""

    def divides(self, stop: int, start: int, strict: bool) -> bool:
        """Whether one main clause can end before `stop`, and another start at `start`."""
        return self._clause_ends(stop, strict) and self._clause_starts(start, strict)

    def _clause_ends(self, stop: int, strict: bool) -> bool:
        """The last clause needs its finite verb. Unless `strict`, an enumeration may follow it.
        Finds: Er kam, weil es regnete usw. // Kinder warteten.
        Ignores: Er sagt, dass 3 Mio. Menschen hier leben. | Er kam, am 3. Tag ging er. | Er kam und am 3. Tag ging er.
        | Er kennt den Ort, wo rund 3 Mio. Menschen wohnen."""
        anywhere = in_last_part = waiting = False
        for at in self._outside_brackets(max(self.first, stop - REACH), stop):
            word = self.words[at].lower()
            if word == "(":
                anywhere = in_last_part = False
            elif word in _BREAKS or word in COORDINATORS:
                in_last_part = False
            elif word in SUBORDINATORS or self._opens_relative_clause(at):
                waiting = True
            elif self._is_finite(at):
                anywhere = anywhere or not waiting
                in_last_part, waiting = True, False
        return anywhere and not waiting and (in_last_part or not strict)

    def _clause_starts(self, start: int, strict: bool) -> bool:
        """A verb stands second, and cannot belong to the tokens before. If `strict`, it follows a short phrase.
        Finds: Er zahlt 3 Mio. Euro. // Das ist viel. | Er zahlt 3 Mio. Euro! // Wir sind froh. | Wir kaufen Brot usw.
        // Ärzte, die dort arbeiten, sind nett. | Wir kaufen Brot usw. // Tee und Saft gibt es dort. | Wir kaufen Brot
        usw. // Kinder warten
        Ignores: Er will 3 Mio. Euro zahlen und gehen. | Er zahlt 3 Mio. Euro weil er muss das tun. | Er zahlt 3 Mio.
        Euro, sagt er. | Er kam zum [3.] Fest und Anna kam auch. | Er zahlt 3 Mio. Euro und wir zahlen nichts. | Er soll
        3 Mio. Euro bekommen haben. | Er zahlt 3 Mio. Euro, Steuern inklusive, sagt er. | Daran arbeitete Hans [P.]
        Moser aus Ulm."""
        commas = 0
        for at in self._outside_brackets(start, min(self.limit, start + (4 if strict else REACH))):
            word, before, after = self.words[at].lower(), self.words[at - 1].lower(), self.near(at + 1) or "."
            is_stop = word == "." and len(before) > 1 and before.isalpha() and before not in wordlists.ABBREVIATIONS
            if is_stop or word[0] in "!?;:)":
                return False
            if word == ",":
                commas += 1  # only "Ärzte, die dort arbeiten, sind ..." goes on
                if not (after in RELATIVES if commas == 1 else self._is_finite(at + 1)):
                    return False
            elif commas == 1:
                continue
            elif word in SUBORDINATORS or (word in COORDINATORS and (strict or not after[0].isupper())):
                return False
            elif self._is_finite(at, opens=at == start and not strict) and before not in COORDINATORS:
                is_last = not after[0].isalnum() or after.lower() in COORDINATORS or after.lower() in AUXILIARY_FORMS
                return not is_last or self._ends_short_clause(start, at)
        return False

    def _ends_short_clause(self, start: int, verb: int) -> bool:
        """A verb in last place may also close a dependent clause, or the bracket of an auxiliary before the stop.
        Finds: Wir kaufen Brot usw. // Kinder warten.
        Ignores: Er geht zum 3. Mal baden. | Er will 3 Mio. Euro zahlen."""
        last_clause = takewhile(",".__ne__, reversed(self.words[max(self.first, start - REACH) : start]))
        expects_verb = any(word.lower() in AUXILIARY_FORMS for word in last_clause)
        expects_verb |= self.near(start - 3).lower() in DETERMINER_FORMS
        completes_verb = expects_verb and form_can_be(self.words[verb].lower(), INFINITIVE | PARTICIPLE)
        return verb - start <= 2 and not completes_verb

    def _opens_relative_clause(self, at: int) -> bool:
        """Before a capital, a word such as "der" is an article.
        Finds: Wir kaufen Brot, die Milch usw. // Getränke gibt es nebenan."""
        after_comma = "," in (self.near(at - 1), self.near(at - 2))
        return self.words[at].lower() in RELATIVES and after_comma and not self.words[at + 1][0].isupper()

    def _outside_brackets(self, start: int, end: int) -> list[int]:
        """The tokens to read: those that are not in a pair of brackets."""
        look_up([word.lower() for word in self.words[start:end]])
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

    def _is_finite(self, at: int, opens: bool = False) -> bool:
        return is_likely_finite("" if opens else self.near(at - 1), self.near(at), self.near(at + 1))
