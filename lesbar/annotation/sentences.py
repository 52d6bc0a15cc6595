"""Which full stops belong to a word ("Abs.", "18."), and which marks end a sentence."""

import re
from collections.abc import Sequence

from lesbar.annotation import wordlists
from lesbar.annotation.wordlists import DETERMINERS, MONTHS, OPENERS

_ORDINAL = re.compile(r"\d{1,4}|\d\d?\.\d\d?|\d\d?[-–/]\d\d?")
_ROMAN = re.compile(r"(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})")
_DOTTED = re.compile(r"(?:[^\W\d_]\.)+[^\W\d_]{1,3}|(?:dipl|dr)\.-\w+")
_STREET = re.compile(r".*[-a-zß][sS]tr")
_CLOSERS = frozenset("\"'“”‘’»«›‹)]")
_OPENING_MARKS = frozenset("\"'„“‚‘»«›‹([")
_CONTINUATIONS = frozenset(",;:)]/")


def find_stops(words: Sequence[str], gaps: Sequence[str]) -> tuple[list[int], list[int]]:
    """The full stops that belong to the token before them, and the tokens that start a new sentence.

    `gaps[i]` is the white space before `words[i]`.
    """
    attached, starts = [], []
    for stop in [position for position, word in enumerate(words) if word[0] in ".!?…"]:
        after = stop + 1
        while after < len(words) and words[after] in _CLOSERS and not gaps[after]:
            after += 1
        following = next((word for word in words[after : after + 3] if word not in _OPENING_MARKS), "")
        if words[stop] == "." and stop and not gaps[stop]:
            belongs, ends = _judge_full_stop(words[max(stop - 3, 0) : stop], following, words[0])
            if belongs:
                attached.append(stop)
        elif words[stop][0] in ".…" and words[stop] != ".":
            ends = following in OPENERS
        else:
            in_brackets = stop > 0 and words[stop - 1] in "(["
            ends = not in_brackets and not _continues(following, words[0])
        if ends and after < len(words) and following not in _CONTINUATIONS and not _runs_on(words[after], gaps[after]):
            starts.append(after)
    return attached, starts


def _runs_on(word: str, gap: str) -> bool:
    """As in "Sat.1" and "Math.-Nat.", or before the stop that follows a quoted question."""
    return not gap and (word[0] in "-.!?" or word[0].isdigit())


def _continues(following: str, first_word: str) -> bool:
    """A small letter continues the sentence, unless the writer uses no capitals."""
    return following in _CONTINUATIONS or (following[:1].islower() and not first_word.islower())


def _judge_full_stop(before: Sequence[str], following: str, first_word: str) -> tuple[bool, bool]:
    """Whether the stop belongs to the last of the tokens `before`, and whether it ends the sentence."""
    word, key = before[-1], before[-1].lower()
    previous = before[-2] if len(before) > 1 else ""
    opens = following in OPENERS
    if len(word) == 1 and len(before) == 3 and previous == "." and len(before[0]) == 1 and word.isalpha():
        key = f"{before[0]}.{word}".lower()  # "z. B." is "z.B."
    elif (
        key in wordlists.UNITS and (previous[:1].isdigit() or previous in ("/", "°")) and not _continues(following, "")
    ):
        return False, True

    if _ORDINAL.fullmatch(word):
        ordinal = _is_ordinal(word, previous, following)
        return ordinal, not ordinal
    if word.isupper() and len(word) > 1 and word.isalpha() and not _ROMAN.fullmatch(word):
        return False, True  # "in der DDR.", whatever it spells
    if key in wordlists.LEADING_ABBREVIATIONS:
        return True, False
    if key in wordlists.CLOSING_ABBREVIATIONS or _DOTTED.fullmatch(key) or _STREET.fullmatch(word):
        return True, opens
    if _ROMAN.fullmatch(word):
        return True, opens
    if len(word) == 1 and word.isalpha():
        final = (opens and word.isupper()) or not following  # "Vitamin C. Es", but "John F. Kennedy"
        return not final, final or (opens and word == "f")
    if key in wordlists.AMBIGUOUS_ABBREVIATIONS and following[:1].isdigit() and key not in ("alt", "so"):
        return True, False
    if following.capitalize() in OPENERS and following not in wordlists.LINKING_WORDS:
        return False, True
    if _continues(following, first_word) and word.isalpha() and (len(word) <= 8 or not following.isalpha()):
        return following not in ")]", False  # an abbreviation that we do not know
    return False, True


def _is_ordinal(number: str, previous: str, following: str) -> bool:
    if following in MONTHS and len(number) <= 2:
        return True
    if following in OPENERS or not following:
        return "." in number and bool(previous) and previous.lower() in DETERMINERS
    if previous.lower() in DETERMINERS:
        return len(number) < 4 or not following.isdigit()
    if len(number) == 4 and number.isdigit():
        return False
    if following[0].islower() or not following[0].isalnum():
        return True
    # "Seite 5. Peter", but "Beethovens 9. Sinfonie"
    return not (previous[:1].isupper() and not previous.endswith("s")) and previous not in (".", "§")
