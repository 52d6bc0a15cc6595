"""What a full stop means: whether it belongs to its word ("Abs.", "18."), and whether it ends the sentence.

The rules stand in the order of `_RULES`, and the first that gives a verdict decides.
"""

import re
from enum import Enum, auto
from functools import lru_cache

from lesbar.annotation import wordlists
from lesbar.annotation.main_clauses import Passage
from lesbar.annotation.readings import form_can_be
from lesbar.annotation.wordlists import BEFORE_DATES, DETERMINER_FORMS, OPENERS
from lesbar.lexicon import dictionary
from lesbar.lexicon.conjugation import slots
from lesbar.lexicon.dictionary import ADJECTIVE, ANY, ATTRIBUTE, IMPERATIVE, OTHER
from lesbar.lexicon.frequency import zipf
from lesbar.lexicon.spelling import begins_common_word

CONTINUATIONS = frozenset(",;:)]/")
_ORDINAL = re.compile(r"\d{1,4}|\d\d?\.\d\d?|\d\d?[-–/]\d\d?")
_DAY_AND_MONTH = re.compile(r"(?:[0-3]?\d\.?[-–])?[0-3]?\d\.(?:0?[1-9]|1[0-2])")
_ROMAN = re.compile(r"(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})")
_ABBREVIATED = re.compile(r"(?:[^\W\d_]\.)+[^\W\d_]{1,3}|(?:dipl|dr)\.-\w+|.*[-a-zß]str")
_INITIALS = re.compile(r"(?:[^\W\d_]\.)+[^\W\d_]")
# What an abbreviation leaves out of an adjective: ärztl-ich, techn-isch.
_LEFT_OUT = ("ich", "isch", "ig", "lich", "iell", "ell", "al", "iv", "at", "är", "iert", "onisch", "äisch")
_ENDS_LIKE_A_WORD = re.compile(r"(?:[aeiouyäöüß]|[aeiouä][nmr]|[rl]n|rm|ll|[ae]nd|ch|ig|ng|[^d]t|s)$")
_NO_BARE_STEM = ANY & ~IMPERATIVE & ~slots("Person=1", "Number=Sing")
# A more frequent string is a word, and a less frequent one is no usual name.
_COMMON_ZIPF, _RARE_ZIPF = 5, 2.5


class Ends(Enum):
    """Whether a mark ends its sentence. Syntax settles the doubtful ones: two sentences need two main clauses."""

    YES = auto()
    NO = auto()
    MAYBE = auto()
    HARDLY = auto()  # only on the clearest evidence


Verdict = tuple[bool, Ends]  # whether the stop belongs to the word, and whether it ends the sentence
_SENTENCE_END: Verdict = False, Ends.YES
_PART_OF_WORD: Verdict = True, Ends.NO


class _Stop:
    """A word that a full stop follows directly, and its neighbours."""

    def __init__(self, passage: Passage, at: int, following: str) -> None:
        self.passage, self.at, self.following = passage, at, following
        self.word, self.previous = passage.words[at], passage.near(at - 1)
        is_spaced = len(self.word) == 1 and self.previous == "." and len(passage.near(at - 2)) == 1
        # As the lists have it: "z. B." is "z.b".
        self.key = (f"{passage.near(at - 2)}.{self.word}" if is_spaced else self.word).lower()
        near = (*passage.words[max(at - 3, passage.first) : at + 1], following)
        self.in_capitals = "".join(near).isupper() and sum(len(word) > 1 and word.isalpha() for word in near) > 1

    def abbreviation(self, doubt: Ends = Ends.MAYBE) -> Verdict:
        """The stop is the word's own, and may end the sentence as well."""
        return True, Ends.YES if opens_sentence(self.following) else doubt if self.following[:1].isupper() else Ends.NO

    def by_syntax(self, strict: bool) -> Verdict:
        return _SENTENCE_END if self.passage.divides(self.at + 1, self.at + 2, strict) else _PART_OF_WORD


def judge_full_stop(passage: Passage, at: int, following: str) -> Verdict:
    """For the stop after the token `at`. `following` is the next word, or "" at the end of a paragraph."""
    word = passage.words[at]
    # This only saves time: no listed abbreviation is as long.
    if len(word) > 7 and (not following or following in OPENERS) and word.isalpha() and word[-3:].lower() != "str":
        return _SENTENCE_END
    stop = _Stop(passage, at, following)
    # At the end of a paragraph, the last rule would take time and change nothing.
    return next(filter(None, (rule(stop) for rule in (_RULES if following else _RULES[:-1]))), _SENTENCE_END)


def opens_sentence(word: str) -> bool:
    """Whether the word has a capital that only the start of a sentence explains.
    Finds: Wir kaufen Brot usw. // Danach Pause. | Wir kaufen Brot usw. // Obendrein Milch. | Er wurde [80][.] // (Das
    war schön.)
    Ignores: Wir kaufen 3 Mio. Morgen Land. | ER IST SELBSTÄND. IN BONN."""
    return word in OPENERS or (word.istitle() and not form_can_be(word) and form_can_be(word.lower(), OTHER))


def goes_on(passage: Passage, following: str) -> bool:
    """A small letter continues the sentence, unless the writer uses no capitals.
    Finds: kommst du? // und wann?"""
    return following[:1].islower() and not passage.words[passage.first].islower()


def _after_unit(s: _Stop) -> Verdict | None:
    """Finds: Er fuhr 90 km/[h]. // Autos hupten. | Der Weg misst 5 [m]. // Autos fehlen.
    Ignores: Der Weg ist 5 [m.] lang."""
    is_measure = s.key in wordlists.UNITS and (s.previous[:1].isdigit() or s.previous in ("/", "°"))
    return _SENTENCE_END if is_measure and not s.following[:1].islower() and s.following not in CONTINUATIONS else None


def _in_date(s: _Stop) -> Verdict | None:
    """Finds: Wir öffnen am [3.5.] // Gäste sind willkommen. | Wir öffnen am 3. [5.] // Gäste sind willkommen.
    Ignores: Ab [1.] [3.] (Montag) gilt das. | Heute ist das Fest [1.] Mai. | [3.5.] Ausflug nach Ulm"""
    is_expected = s.previous.lower() in BEFORE_DATES
    if is_expected and _DAY_AND_MONTH.fullmatch(s.word):
        return s.abbreviation()
    if s.previous == "." and _DAY_AND_MONTH.fullmatch(f"{s.passage.near(s.at - 2)}.{s.word}"):
        return s.abbreviation()
    before_month = s.following.capitalize() in wordlists.MONTHS
    before_month |= is_expected and s.following.isdigit() and s.passage.near(s.at + 3) == "."
    return _PART_OF_WORD if before_month and len(s.word) <= 2 and s.word.isdigit() else None


def _after_number(s: _Stop) -> Verdict | None:
    """Finds: Das war [1998]. // Neue Mieter nie. | Lesen Sie Seite [5]. // Viel Spaß. | Siehe § [5]. // Neue Regeln. |
    Er wurde [80]. // Dann Pause. | Die Zahl stieg auf [45]. // Ärzte sind besorgt. | Er wurde [80]. | Das steht auf
    Seite [88][.] // Regino von Prüm, ein Abt, schrieb es.
    Ignores: Das ist der [1000.] Gast. | Heute öffnet Berlins [2.] Zoo. | DAS IST DIE KLASSE [3.] STUFE. | Der [13.]
    Monatslohn kommt. | Er ist im Lauf [3.] geworden. | Er wurde im Lauf [3.] (von zehn). | Sie lebt in Ulm, und ihr
    runder [60.] Geburtstag war gestern. | Das gilt (siehe Punkt [1.]). | Der frisch renovierte [4.] Stock bleibt leer.
    | Sie lebt in Ulm, und Omas runder [60.] Geburtstag war gestern."""
    if not _ORDINAL.fullmatch(s.word):
        return None
    following = s.following.capitalize() if s.in_capitals else s.following
    after_determiner = s.previous.lower() in DETERMINER_FORMS
    is_year = len(s.word) == 4 and s.word.isdigit() and not after_determiner
    after_attribute = form_can_be(s.previous, ATTRIBUTE)
    after_determiner |= after_attribute
    if not following or is_year or (opens_sentence(following) and s.following not in ("DES", "UND", "BIS")):
        return _SENTENCE_END
    if following[0].islower() or not following[0].isalnum():
        return _PART_OF_WORD
    is_label = s.previous[:1].isupper() and not s.previous.endswith("s") and not s.in_capitals
    if not after_determiner and (is_label or s.previous in (".", "§")):
        return _SENTENCE_END
    # After an adjective, a word such as "renovierte" is an attribute too, and not the verb of a whole clause.
    if after_attribute and form_can_be(s.passage.near(s.at - 2), ADJECTIVE):
        return _PART_OF_WORD
    return s.by_syntax(strict=after_determiner)


def _after_roman_numeral(s: _Stop) -> Verdict | None:
    """Finds: Ihm folgte Ludwig [XV.] // Er war ein Kind.
    Ignores: Es regierte Ludwig [XIV.] von Frankreich."""
    return s.abbreviation(Ends.HARDLY) if _ROMAN.fullmatch(s.word) and s.key == s.word.lower() else None


def _after_acronym(s: _Stop) -> Verdict | None:
    """Whatever abbreviation it spells.
    Finds: Er ist bei der [FA]. // Kunden mögen ihn.
    Ignores: DAS KOSTET [CA.] ZEHN EURO."""
    return _SENTENCE_END if s.word.isupper() and len(s.word) > 1 and s.word.isalpha() and not s.in_capitals else None


def _after_leading_abbreviation(s: _Stop) -> Verdict | None:
    """Finds: Die Miete beträgt 650 Euro [mtl.] // Haustiere sind erlaubt. | Das ist eine neue [Art]. // Forscher fanden
    sie.
    Ignores: Das steht in [Art.] 5 der Liste. | Er kommt [ggf.] Montag."""
    if s.key in wordlists.TRAILING_ABBREVIATIONS and s.following[:1].isupper():
        return True, Ends.MAYBE
    before_number = s.key in wordlists.AMBIGUOUS_ABBREVIATIONS - {"alt", "so"} and s.following[:1].isdigit()
    return _PART_OF_WORD if before_number or s.key in wordlists.LEADING_ABBREVIATIONS else None


def _after_title(s: _Stop) -> Verdict | None:
    """Some degrees spell a word or a name.
    Finds: Ich treffe heute [Phil]. // Danach gehe ich. | Das ist Tee, den ich [mag]. // Kinder trinken Saft. | Sie ist
    Dr. [phil][.] // Er ist Arzt.
    Ignores: Herr [Mag.] Huber kommt. | Es spricht Dr. [phil.] Eva Roth. | Bitte wenden Sie sich an [Mag.] Karin
    Steiner."""
    is_title = s.word == "Mag" or (s.key in wordlists.AMBIGUOUS_ABBREVIATIONS and s.previous in (".", "Herr", "Frau"))
    return _PART_OF_WORD if is_title and s.following and not opens_sentence(s.following) else None


def _within_abbreviation(s: _Stop) -> Verdict | None:
    """Ignores: Das gilt [i.] [d.] [R.] für alle. | Der Autor ist [J.] K. Berg. | Das steht bei Hacker, a. a. O., Seite
    9."""
    before_letter = len(s.following) == 1 and s.following.isalpha() and s.passage.near(s.at + 3) == "."
    return _PART_OF_WORD if before_letter and len(s.word) == 1 else None


def _after_initials(s: _Stop) -> Verdict | None:
    """Ignores: Wir lesen [J.K.] Rowling gern."""
    first = s.passage.near(s.at - 2) if len(s.word) == 1 else s.word
    return s.abbreviation(Ends.HARDLY) if _INITIALS.fullmatch(s.key) and (first + s.word).isupper() else None


def _after_closing_abbreviation(s: _Stop) -> Verdict | None:
    """Finds: Wir kaufen Brot [usw.] // Getränke gibt es nebenan. | Wir öffnen am [Mo]. // Danach ist zu. | Das kostet
    45 [Fr]. // Sie zahlen vor Ort.
    Ignores: Sie gab 3 [Mio.] Euro aus. | Er wohnt in der [Hauptstr.] 5. | Wir öffnen [Mo.] Vormittag. | Sie wohnt in
    der [Karl-Marx-Str.] 112."""
    if s.key in wordlists.CLOSING_ABBREVIATIONS or _ABBREVIATED.fullmatch(s.key):
        return s.abbreviation()
    is_weekday = s.word in wordlists.WEEKDAYS and s.following and not opens_sentence(s.following)
    return (True, Ends.HARDLY) if is_weekday else None


def _after_letter(s: _Stop) -> Verdict | None:
    """An initial has its own stop, and a label has not.
    Finds: Er nimmt Vitamin [C]. // Es hilft. | Fisch hat Vitamin [D]. // Ärzte empfehlen ihn. | Das steht auf Seite 5
    [f.] // Kritik übt Meier. | Er nimmt Vitamin [C]. | Das sind 5 [%][.] // mehr nicht. | Wir wählen Plan [B][.] // Für
    alle.
    Ignores: Den Preis erhielt Anna [M.] Berger."""
    if len(s.word) > 1 or not s.word.isalpha():
        return None
    if not s.following or (s.following in OPENERS and s.word.isupper()):
        return _SENTENCE_END
    if s.word == "f":
        return s.abbreviation()
    may_be_label = s.previous.isalpha() and s.word.isupper() and s.following[0].isupper()
    return s.by_syntax(strict=True) if may_be_label else _PART_OF_WORD


def _after_unlisted_abbreviation(s: _Stop) -> Verdict | None:
    """Finds: Ich ging [heim]. // dann aß ich. | Er hat Niveau [B2][.] // *Ziel erreicht | Ich habe eine schöne
    [Kätz][.] // Aber sie ist krank.
    Ignores: Sie brauchen ein [ärztl.] Attest."""
    if s.following in OPENERS or not s.word.isalpha():
        return None
    small_opener = s.following.capitalize() in OPENERS and s.following not in wordlists.LINKING_WORDS
    if _is_cut_short(s.word) or ((s.in_capitals or not small_opener) and _is_abbreviation(s)):
        return s.following not in ")]", s.abbreviation()[1]
    return None


_RULES = (
    *(_after_unit, _in_date, _after_number, _after_roman_numeral, _after_acronym, _after_leading_abbreviation),
    *(_after_title, _within_abbreviation, _after_initials, _after_closing_abbreviation, _after_letter),
    _after_unlisted_abbreviation,
)


def _is_cut_short(word: str) -> bool:
    """Whether it is no word, but the start of one.
    Finds: Es war echt [Sehenswürdig][.] // Kinder lachten.
    Ignores: Sie ist [selbstst.] Architektin in Bonn."""
    is_unknown = len(word) > 3 and word[-1] not in "aeiouy" and not form_can_be(word.lower())
    return is_unknown and _zipf(word) < _RARE_ZIPF and begins_common_word(word)


def _is_abbreviation(s: _Stop) -> bool:
    """By what follows it, and by its shape.
    Finds: Ich habe [Zeit]. // und du kannst kommen. | Vielen [dank][.] // für alles. | Ich mag die [Wohnung][.] // aber
    teuer. | Das sind die [Fächer][.] // Unterrichtet wird dort. | Ich warte auf Ihre [antwörte][.] // Grüße aus Bonn. |
    wir waren im [kino][.] // der film war lang. | Er gab es dem [arm][.] // Kinder warten.
    Ignores: Er bekam eine [befrist.] Stelle. | Die Wohnung hat eine [mod.] Einbauküche. | Er sucht [erfahr.] Köche. |
    Das Zimmer ist [möbl.], hell und groß. | Wir liefern in den [folg.] Wochen. | Das ist z. [Hd.] Frau Yilmaz. | DER
    KURS IST [KOSTENL.] FÜR ALLE. | Wir suchen eine [exam.] Pflegekraft. | Das sagt Meier u. [Koll.], Seite 4."""
    word, previous = s.key if s.in_capitals else s.word, s.previous.lower()
    if s.following in CONTINUATIONS:
        return True
    if word.islower() and word not in wordlists.ABBREVIATIONS and _zipf(word) > _COMMON_ZIPF:
        return False
    known = form_can_be(word) or form_can_be(word.lower())
    if goes_on(s.passage, s.following) and len(word) <= (4 if known else 8):
        start = s.at + 2 + (known and s.following in wordlists.COORDINATORS)
        return not s.passage.divides(s.at + 1, start, strict=False)
    in_phrase = previous in DETERMINER_FORMS
    if known:  # a verb's bare stem, where no imperative can stand
        is_stem = word.islower() and word[-1] != "e" and not form_can_be(word, _NO_BARE_STEM)
        return is_stem and (in_phrase or (previous != "ich" and form_can_be(word + "ene", ATTRIBUTE)))
    endings = _LEFT_OUT if word.islower() else ("ung",)
    is_noun, *completions = dictionary.can_be([word.capitalize(), *(word + ending for ending in endings)]).tolist()
    if (any(completions) and word[-1] not in "aeiou") or not re.search("[aeiouyäöü]", word.lower()):
        return True
    is_odd = not _ENDS_LIKE_A_WORD.search(word) or (in_phrase and not word.endswith(("e", "n", "t")))
    return word.islower() and not is_noun and is_odd


@lru_cache(maxsize=1 << 12)
def _zipf(word: str) -> float:
    return float(zipf([word])[0])
