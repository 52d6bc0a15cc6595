"""Ways of writing that stop a weak reader: numbers that are hard to take in, and gender signs."""

from lesbar.annotation.arcs import after, before
from lesbar.annotation.arrays import Mask
from lesbar.annotation.tokens import Tokens
from lesbar.german.references import is_address
from lesbar.german.spans import selector
from lesbar.german.units import lower
from lesbar.german.word_classes import is_noun, tagged

_ROMAN = r"^(?=..)M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})\.?$"
_DATE = r"^(?:(?:0?[1-9]|[12]\d|3[01])\.(?:0?[1-9]|1[0-2])\.(?:\d\d|\d{4})?|\d{4}-[01]\d-[0-3]\d)$"
_TIME = r"^[012]?\d[:.][0-5]\d$"
_LONG = r"^[1-9]\d{0,2}(?:[.'’]\d{3})*[.'’](?!000|\d00$)\d{3}(?:,\d+)?$|^[1-9]\d{0,2}(?:\.\d{3}){2,}$"
_FRACTION = r"^\d+,\d+$|[¼½¾⅓⅔]|^[1-9]/[2-9]$"


@selector()
def hard_numbers(t: Tokens) -> Mask:
    """Roman numerals, dates in digits alone, long or broken numbers, percentages, old years, and long number words.
    Finds: Kapitel [XIV] fehlt. | Der Termin ist am [03.02.26] um [14:30] h. | Hier wohnen [14.795] Menschen. | Das sind
    [14] Prozent oder [2,5] Liter. | Das war im Jahr [1867]. | Wir sind [siebenundzwanzig] Leute. | Lesen Sie Kapitel
    [V] genau. | Das kostet [87450] Euro. | Die Stadt hat [23456] Einwohner.
    Ignores: Wir öffnen am 3. Mai 2026 um 14:30 Uhr. | Das kostet 2,50 Euro. | Die CD ist im Raum 12. | Es sind 2.000. |
    12345 Neustadt"""
    roman = t.written.search(_ROMAN) & ~t.form.isin("CD", "DC", "CV", "MC", "MD", "DI", "MI", "XL", "MM", "CM", "ML")
    roman |= t.written.search(r"^[IVX]\.?$") & after(t, is_noun(t)) & t.space
    time = t.form.search(_TIME) & before(t, t.form.isin("h"))
    money = before(t, t.form.isin("Euro", "€", "EUR", "Franken", "CHF"))
    amount = t.form.search(_LONG) | t.form.search(_FRACTION) & ~money
    amount |= t.form.search(r"^[1-9]\d{4,}(?<!000)$") & before(t, tagged(t, "NN") & ~is_address(t))
    share = t.form.search(r"^\d") & before(t, t.form.isin("Prozent", "%", "Promille"))
    year = t.form.search(r"^1[0-8]\d\d$") & after(t, lower(t).isin("jahr", "jahre", "seit"))
    word = tagged(t, "CARD") & lower(t).search("^[a-zäöüß]+(?:zehn|[zß]ig|hundert|tausend)")
    return roman | t.form.search(_DATE) | time | amount | share | year | word


@selector()
def gender_signs(t: Tokens) -> Mask:
    """Finds: Die [Bürger*innen] und [LehrerInnen] kennen [jede:r]. | Die [Schüler/-innen] kommen.
    Ignores: Die Lehrerinnen sind im Bundes·tag. | Das ist bei LinkedIn."""
    marked = t.written.search(
        r"[a-zäöüß](?:[*:_]|/-?|\()(?:[iI]n(?:nen)?|e|[nrms]|e[nr]|die|der|sie)\)?(?![a-zäöüß]{1,2}\b)"
    )
    return marked | t.written.search("[a-zäöüß]In(?:nen)?(?![a-zäöüß])") & t.form.search("^.[^A-Z]*$") & tagged(t, "NN")
