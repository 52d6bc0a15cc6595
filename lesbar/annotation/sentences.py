"""Which full stops belong to a word ("Abs.", "18."), and which marks end a sentence."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

import numpy as np

from lesbar.annotation import wordlists
from lesbar.annotation.arrays import Indices, Mask
from lesbar.annotation.main_clauses import REACH, Reading
from lesbar.annotation.markup import EMOTICON
from lesbar.annotation.wordlists import DETERMINER_FORMS, MONTHS, OPENERS, POLITE_FORMS, PREPOSITIONS
from lesbar.lexicon import dictionary
from lesbar.lexicon.conjugation import slots
from lesbar.lexicon.frequency import word_list
from lesbar.lexicon.spelling import begins_common_word

_ORDINAL = re.compile(r"\d{1,4}|\d\d?\.\d\d?|\d\d?[-–/]\d\d?")
_DAY_AND_MONTH = re.compile(r"(?:[0-3]?\d\.?[-–])?[0-3]?\d\.(?:0?[1-9]|1[0-2])")
_ROMAN = re.compile(r"(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})")
_DOTTED = re.compile(r"(?:[^\W\d_]\.)+[^\W\d_]{1,3}|(?:dipl|dr)\.-\w+")
_INITIALS = re.compile(r"(?:[^\W\d_]\.)+[^\W\d_]")
_STREET = re.compile(r".*[-a-zß]str")
_SMILEY = re.compile(rf"{EMOTICON}|[\u2600-\u27bf\U0001f300-\U0001faff]")
_MARK = re.compile(rf"[.!?…]|(?:{_SMILEY.pattern})$")
# What an abbreviation leaves out of an adjective: ärztl-ich, techn-isch.
_LEFT_OUT = ("ich", "isch", "ig", "lich", "iell", "ell", "al", "iv", "at", "är", "iert", "onisch", "äisch")
_ENDS_LIKE_A_WORD = re.compile(r"(?:[aeiouyäöüß]|[aeiouä][nmr]|[rl]n|rm|ll|[ae]nd|ch|ig|ng|[^d]t|s)$")
_NO_BARE_STEM = dictionary.ANY & ~dictionary.IMPERATIVE & ~slots("Person=1", "Number=Sing")
# A more frequent string is a word, and a less frequent one is no usual name.
_COMMON_ZIPF, _RARE_ZIPF = 5, 2.5
_CLOSERS = frozenset("\"'“”‘’»«›‹)]")
_OPENING_MARKS = frozenset("\"'„“‚‘»«›‹([")
_DASHES = frozenset("-–—")
_CONTINUATIONS = frozenset(",;:)]/")


class Ends(Enum):
    """Whether a mark ends its sentence. Syntax settles the doubtful ones: two sentences need two main clauses."""

    YES = auto()
    NO = auto()
    MAYBE = auto()
    HARDLY = auto()  # only on the clearest evidence


def find_stops(words: Sequence[str], initials: Indices, space: Mask, breaks: Mask) -> tuple[list[int], list[int]]:
    """The full stops that belong to the token before them, and the tokens that start a new sentence.

    `initials` is the code point that each token starts with. `breaks` marks the tokens that no sentence reaches across
    to, and has one more entry for the end.
    """
    candidates = np.flatnonzero(np.isin(initials, list(map(ord, ".!?…:;^<x"))) | (initials >= 0x2600))
    marks = [mark for mark in candidates.tolist() if _MARK.match(words[mark])]
    edges = np.flatnonzero(breaks)
    units = np.searchsorted(edges, marks, "right")
    reader = _Reader(words, space)
    inner = [mark for mark in marks if not breaks[mark + 1] and words[mark + 1] not in OPENERS]
    reader.look_up(form for mark in inner for form in (words[mark - 1], words[mark + 1], words[mark + 1].lower()))
    attached, starts = [], [0]
    for mark, first, limit in zip(marks, edges[units - 1].tolist(), edges[units].tolist(), strict=True):
        if mark >= reader.next:
            belongs, start = reader.judge(mark, max(first, starts[-1]), limit)
            if belongs:
                attached.append(mark)
            if start:
                starts.append(start)
    return attached, starts


class _Reader(Reading):
    def __init__(self, words: Sequence[str], space: Mask) -> None:
        super().__init__(words)
        self.space = space
        self.next = 0  # the first token after the last mark and its closing quotes and emoticons

    def judge(self, mark: int, first: int, limit: int) -> tuple[bool, int | None]:
        """Whether the mark belongs to the token before it, and where the next sentence starts if it ends one."""
        words, self.first, self.limit = self.words, first, limit
        after = mark + 1
        while after < limit and (
            (words[after] in _CLOSERS and not self.space[after - 1]) or _SMILEY.fullmatch(words[after])
        ):
            after += 1
        word = self.next = after
        while word < min(limit, after + 3) and (words[word] in _OPENING_MARKS or words[word] in _DASHES):
            word += 1
        following = words[word] if word < limit else ""

        belongs, clause_end = False, mark
        if words[mark] == "." and mark > first and not self.space[mark - 1]:
            belongs, ends = self._full_stop(mark - 1, following)
        elif words[mark][0] in "!?":
            clause_end = self._start_of_insertion(mark, after)
            ends = self._question_or_exclamation(mark, after, following, inserted=clause_end < mark)
        elif words[mark] == ".":
            ends = Ends.MAYBE if self._continues(following) else Ends.YES
        else:  # an ellipsis or an emoticon
            ends = Ends.YES if self._opens(following) else Ends.HARDLY if following[:1].isupper() else Ends.NO

        if ends is Ends.NO or not following or following in _CONTINUATIONS:
            return belongs, None
        if not self.space[after - 1] and (words[after][0] in "-–.!?" or words[after][0].isdigit()):
            return belongs, None  # "Sat.1", "Math.-Nat.", or the stop after a quoted question
        if ends is not Ends.YES:
            strict = ends is Ends.HARDLY
            start = after if words[after] == "(" else word
            if not (self.clause_ends(clause_end, strict) and self.clause_starts(start, strict)):
                return belongs, None
        return belongs, after

    def _opens(self, following: str) -> bool:
        """Whether the word has a capital that only the start of a sentence explains."""
        return following in OPENERS or (
            following.istitle()
            and len(following) > 3
            and following not in POLITE_FORMS
            and self.can_be(following.lower(), dictionary.OTHER)
            and not self.can_be(following.lower(), dictionary.ADJECTIVE | dictionary.ATTRIBUTE)
            and not self.can_be(following)
        )

    def _continues(self, following: str) -> bool:
        """A small letter continues the sentence, unless the writer uses no capitals."""
        return following in _CONTINUATIONS or (following[:1].islower() and not self.words[self.first].islower())

    def _start_of_insertion(self, mark: int, after: int) -> int:
        """Where the title or aside begins that the mark closes within a sentence; the mark's own place if none."""
        words = self.words
        if after > mark + 1 and words[mark + 1] in _CLOSERS:
            openings = frozenset("([") if words[mark + 1] in ")]" else _OPENING_MARKS - set("([")
        elif after < self.limit and words[after] in _DASHES:
            openings = _DASHES
        else:
            return mark
        found = next((at for at in range(mark - 1, max(self.first, mark - REACH), -1) if words[at] in openings), mark)
        return mark if words[found - 1] == ":" else found

    def _question_or_exclamation(self, mark: int, after: int, following: str, inserted: bool) -> Ends:
        if mark > self.first and self.words[mark - 1] in "([":
            return Ends.NO
        if inserted:
            if following[:1].islower():
                return Ends.NO
            return Ends.YES if self._opens(following) and following not in POLITE_FORMS else Ends.MAYBE
        if not self._continues(following):
            return Ends.YES
        if self.words[after - 1] in _CLOSERS or self.words[after] != following:
            return Ends.NO
        if following in wordlists.COORDINATORS or not self.can_be(following):
            return Ends.MAYBE  # "Yahoo! und Google"
        if following in wordlists.NEVER_VERBS or not self.can_be(following, dictionary.FINITE):
            return Ends.YES
        # "Wer da? fragte er." goes on, and "Kommst du? hast du Zeit?" does not.
        rest = self.words[after : min(self.limit, after + REACH)]
        asks = next((word[0] for word in rest if word[0] in ".!?"), "") in ("?", "!")
        return Ends.YES if asks or not self.can_be(following, slots("Person=3", "Mood=Ind")) else Ends.NO

    def _full_stop(self, at: int, following: str) -> tuple[bool, Ends]:
        """Whether the stop belongs to the token `at`, and whether it ends the sentence."""
        word = self.words[at]
        if len(word) > 7 and (not following or following in OPENERS) and word.isalpha() and word[-3:].lower() != "str":
            return False, Ends.YES  # most stops, quickly: no listed abbreviation is this long
        goes_on = following[:1].islower() or following in _CONTINUATIONS
        key, previous = word.lower(), self.near(at - 1)
        in_capitals = not (word.islower() or (word.istitle() and len(word) > 1)) and self._is_in_capitals(at, following)
        if len(word) == 1 and word.isalpha() and previous == "." and len(self.near(at - 2)) == 1:
            key = f"{self.near(at - 2)}.{word}".lower()  # "z. B." is "z.B."
        elif key in wordlists.UNITS and (previous[:1].isdigit() or previous in ("/", "°")) and not goes_on:
            return False, Ends.YES

        if word[0].isdigit() and (_ORDINAL.fullmatch(word) or _DAY_AND_MONTH.fullmatch(word)):
            return self._number(at, previous, following.capitalize() if in_capitals else following, in_capitals)
        if word.isupper() and len(word) > 1 and word.isalpha() and not in_capitals and not _ROMAN.fullmatch(word):
            return False, Ends.YES  # "in der DDR.", whatever it spells
        if key in wordlists.LEADING_ABBREVIATIONS:
            may_close = key in wordlists.TRAILING_ABBREVIATIONS and following[:1].isupper()
            return True, Ends.MAYBE if may_close else Ends.NO
        before_letter = len(following) == 1 and following.isalpha() and self.near(at + 3) == "."
        if before_letter and (len(word) == 1 or "." in word or not (self.space[at + 1] or self.can_be(word))):
            return True, Ends.NO  # within "i. d. R." or "Ges.m.b.H."
        if _INITIALS.fullmatch(key) and word.isupper() and self.words[at - 2 if len(word) == 1 else at].isupper():
            return True, Ends.YES if following in OPENERS else Ends.HARDLY
        if key in wordlists.CLOSING_ABBREVIATIONS or ("." in key and _DOTTED.fullmatch(key)) or _STREET.fullmatch(key):
            return True, self._after_abbreviation(following, Ends.MAYBE)
        if word in wordlists.WEEKDAYS and following and not self._opens(following):
            return True, Ends.HARDLY
        if word.isupper() and _ROMAN.fullmatch(word):
            return True, self._after_abbreviation(following, Ends.HARDLY)
        if len(word) == 1 and word.isalpha():
            return self._letter(at, previous, following)
        if key in wordlists.AMBIGUOUS_ABBREVIATIONS and following[:1].isdigit() and key not in ("alt", "so"):
            return True, Ends.NO
        if not following or following in OPENERS or not word.isalpha():
            return False, Ends.YES
        if self._is_cut_short(word):
            return following not in ")]", self._after_abbreviation(following, Ends.MAYBE)
        if following.capitalize() in OPENERS and following not in wordlists.LINKING_WORDS and not in_capitals:
            return False, Ends.YES
        if self._is_abbreviation(at, key if in_capitals else word, following):
            return following not in ")]", self._after_abbreviation(following, Ends.MAYBE)
        return False, Ends.YES

    def _is_in_capitals(self, at: int, following: str) -> bool:
        near = [word for word in (*self.words[max(at - 3, self.first) : at + 1], following) if word.isalpha()]
        return all(map(str.isupper, near)) and sum(len(word) > 1 for word in near) > 1

    def _after_abbreviation(self, following: str, doubt: Ends) -> Ends:
        return Ends.YES if self._opens(following) else doubt if following[:1].isupper() else Ends.NO

    def _letter(self, at: int, previous: str, following: str) -> tuple[bool, Ends]:
        """An initial ("John F. Kennedy") or a label ("Vitamin C."), whose stop is not its own."""
        word = self.words[at]
        if not following or (following in OPENERS and word.isupper()):
            return False, Ends.YES
        if word == "f":
            return True, self._after_abbreviation(following, Ends.MAYBE)
        is_label = previous.isalpha() and word.isupper() and following[0].isupper()
        return (False, Ends.YES) if is_label and self._divides(at + 1, strict=True) else (True, Ends.NO)

    def _number(self, at: int, previous: str, following: str, in_capitals: bool) -> tuple[bool, Ends]:
        number, after_determiner = self.words[at], previous.lower() in DETERMINER_FORMS
        opens = not following or (self._opens(following) and not (in_capitals and following in ("Des", "Und", "Bis")))
        is_day = previous.lower() in wordlists.BEFORE_DATES and _DAY_AND_MONTH.fullmatch(f"{number}.{following}")
        is_date = _DAY_AND_MONTH.fullmatch(number) and (not previous or previous.lower() in wordlists.BEFORE_DATES)
        if is_date or (previous == "." and _DAY_AND_MONTH.fullmatch(f"{self.near(at - 2)}.{number}")):
            return True, Ends.YES if opens else self._after_abbreviation(following, Ends.MAYBE)
        if len(number) <= 2 and (following in MONTHS or (is_day and self.near(at + 3) == ".")):
            return True, Ends.NO
        if opens or (len(number) == 4 and number.isdigit() and not after_determiner):
            return False, Ends.YES
        if following[0].islower() or not following[0].isalnum():
            return True, Ends.NO
        # "Seite 5. Peter", but "Beethovens 9. Sinfonie"
        is_label = previous[:1].isupper() and not previous.endswith("s") and not in_capitals
        if not after_determiner and (is_label or previous in (".", "§")):
            return False, Ends.YES
        return (False, Ends.YES) if self._divides(at + 1, strict=after_determiner) else (True, Ends.NO)

    def _divides(self, stop: int, strict: bool) -> bool:
        """Whether main clauses stand on both sides of the stop."""
        return self.clause_ends(stop, strict) and self.clause_starts(stop + 1, strict)

    def _is_cut_short(self, word: str) -> bool:
        """No word, but the start of one: "Staatsangeh.", "selbstst."."""
        if len(word) < 4 or word[-1] in "aeiouy" or self.can_be(word) or self.can_be(word.lower()):
            return False
        return _zipf(word) < _RARE_ZIPF and begins_common_word(word)

    def _is_abbreviation(self, at: int, word: str, following: str) -> bool:
        """For a word that no list of abbreviations has."""
        if following in _CONTINUATIONS:
            return True
        known = (
            self.can_be(word)
            or self.can_be(word.lower())
            or (self.words[at].isupper() and self.can_be(word.capitalize()))
        )
        previous = self.near(at - 1).lower()
        in_phrase = previous in DETERMINER_FORMS or previous in PREPOSITIONS
        if word.islower() and word not in wordlists.ABBREVIATIONS and _zipf(word) > _COMMON_ZIPF:
            return False
        if self._continues(following) and len(word) <= (4 if known else 8):
            # "4 Pers. zahlen mehr", but "Ich habe Zeit. und du kannst kommen."
            start = at + 2 + (self.near(at + 2) in wordlists.COORDINATORS and known)
            return not (self.clause_ends(at + 1, strict=False) and self.clause_starts(start, strict=False))
        if known:  # "in den folg. Wochen" and "sucht erfahr. Köche" have no imperative
            is_stem = word.islower() and word[-1] != "e" and not self.can_be(word, _NO_BARE_STEM)
            return is_stem and (in_phrase or (previous != "ich" and self.can_be(word + "ene", dictionary.ATTRIBUTE)))
        endings = _LEFT_OUT if word.islower() else ("ung",)
        is_noun, *completions = dictionary.can_be([word.capitalize(), *(word + ending for ending in endings)]).tolist()
        if (any(completions) and word[-1] not in "aeiou") or not re.search("[aeiouyäöü]", word.lower()):
            return True
        if is_noun or not word.islower():
            return False
        return not _ENDS_LIKE_A_WORD.search(word) or (in_phrase and not word.endswith(("e", "n", "t")))


@lru_cache(maxsize=1 << 12)
def _zipf(word: str) -> float:
    listed = word_list()
    return float(listed.zipf[listed.rows([word])[0]])
