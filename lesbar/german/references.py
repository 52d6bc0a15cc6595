"""Words that point to someone or something and so cannot be reworded: names, addresses, file numbers and citations."""

import re

import numpy as np

from lesbar.annotation.arcs import after, before, continues_sentence, has_dependent, labelled
from lesbar.annotation.arrays import Groups, Mask
from lesbar.annotation.tokens import Tokens, derived, has_morph, is_word
from lesbar.german.spans import Extent, reaching, selector
from lesbar.german.word_classes import tagged
from lesbar.lexicon.word_lists import read_list

_LISTED = read_list("names")
_ENDINGS = {heading.removeprefix("endings of "): "|".join(entries) for heading, entries in _LISTED.items()}
_CODE = r"\d|@|\w\w\.[a-z]{2,}|://"  # a digit, or an address on the internet
_STREET = r"(?i)(?:stra(?:ß|ss)e|str\.|allee|gasse|chaussee|promenade)$"
_STREET_IF_NUMBERED = f"(?i)(?:{_ENDINGS['streets, with a house number']})$"
_STREET_OR_THING = f"..(?:{_ENDINGS['streets or things']})$"
_AT = ("An", "Auf", "Bei", "Hinter", "In", "Unter", "Vor")
_TOWN = f"..(?:{_ENDINGS['towns']})$"
_TITLES = _LISTED["titles of persons"] | _LISTED["other titles"]
_PLACES, _COMPANY_FORMS = _LISTED["kinds of places"], _LISTED["company forms"]
_FIELDS = (
    r"^(?:A[Zz]\.?|G[Zz]\.?|IBAN|BIC|Fax|Telefax|Name|Vorname|Nachname|\w*[zZ]eichen"
    r"|(?:Sachb|B)earbeiter(?:in)?|Ansprech\w+)$"
)
_BODIES = f"(?i)(?:{_ENDINGS['offices']})(?:e?s)?$"
_FEDERAL_BODY = rf"^(?:Bundes|Landes|Oberlandes|Oberverwaltungs)\w*(?:{_ENDINGS['federal bodies']})(?:e?s)?$"
LAW_IN_FULL = r"(?:gesetz|gesetzbuch|(?<!an)(?<!zu)(?<!tages)ordnung|satzung)(?:e?s)?$"
# As in "WoGG", "BayVwVfG", "StVO" and "BImSchV".
LAW = r"^(?=\w*[a-zäöü])[A-ZÄÖÜ][a-zäöü]{0,8}(?:[A-ZÄÖÜ][a-zäöü]{0,8}){0,5}(?:G|V|O|GB|VO)$"


def _continued(t: Tokens, tokens: Mask, through: Mask) -> Mask:
    """Up to three of `through` in a row, directly after one of the tokens."""
    found = after(t, tokens) & through
    for _ in range(2):
        found = found | after(t, found) & through
    return found


@derived
def is_code(t: Tokens) -> Mask:
    """All that stands between two spaces, if it has a digit or is an address on the internet: "S-III-W/4711-24".
    Finds: Das steht in Anlage([3]). | Das Zeichen ist [S-III-W]/[4711]."""
    ends = t.space | ~is_word(t) & ~t.form.isin("/", "-", ".", "_", ":", "@")
    chunks = np.cumsum(~after(t, ~ends), dtype=np.intp)
    signs = Groups(chunks, len(t) + 1).count(t.form.search(_CODE))
    return (signs[chunks] > 0) & is_word(t)


@derived
def is_address(t: Tokens) -> Mask:
    """Streets, codes, offices, what follows a title or a postcode, and a field such as "Aktenzeichen: ...".
    Finds: Am [Hang] [7] | [Az.]: [5] [AZR] [216] | Sie wohnt in der [Karlstraße]. | Sie wohnt im [Lindenweg] [5]. | An
    der [Kapelle] [7] | Er wohnt am [Ulmer] Platz. | Er wohnt in der [Heidelberger] [Straße]. | gez. [Dr.] [Brandt] |
    Das sagt Herr [von] [Gordon]. | [53119] [Bonn] | [Magistrat] der [Stadt] [Linz] | Es kamen [6000] Anwohner. | [8010]
    [Neudorf] | [Amt] Bad [Feldberg] | [IBAN] [DE02] [1203] | Die [Gemeinde] [Bessungen] wächst. | Müller & [Söhne]
    GmbH"""
    capital, house_number = t.form.search("^[A-ZÄÖÜ]"), t.form.search(r"^\d{1,3}[a-z]?(?:[-–/]\d+)?$")
    street = capital & (t.form.search(_STREET) | t.form.search(_STREET_IF_NUMBERED) & before(t, house_number))
    at = t.form.isin("Am", "Im", "Zum", "Zur", "Beim") | t.form.isin("der", "den", "dem") & after(t, t.form.isin(*_AT))
    street |= capital & _continued(t, at, capital) & before(t, house_number)
    street |= capital & t.form.search("..er$") & before(t, street | t.form.isin("Weg", "Platz", "Ring", "Damm"))
    person = _continued(
        t, t.form.isin(*_TITLES), capital | t.form.isin("von", "van", "zu") & before(t, tagged(t, "NE"))
    )
    town = after(t, t.form.search(r"^\d{4,5}$") | t.form.isin(*_PLACES)) & capital & ~t.form.isin("Euro", "EUR")
    counted = tagged(t, "NN") & has_morph(t, "Number=Plur") & after(t, after(t, tagged(t, "VVFIN", "VAFIN", "ADV")))
    town &= after(t, t.form.search(r"^\d{5}$")) & ~counted | after(t, t.form.isin(*_PLACES)) | t.form.search(_TOWN)
    town |= after(t, t.form.isin("in", "In", "aus", "nach", "bei", "von", "Bad")) & capital & t.form.search(_TOWN)
    field = _continued(t, t.form.isin(":") & after(t, t.form.search(_FIELDS)), capital | is_code(t))
    field |= t.form.search(_FIELDS) & before(t, t.form.isin(":") | is_code(t))
    company = capital & before(t, t.form.isin(*_COMPANY_FORMS))
    # With its town, a kind of office is the name of one: "Landratsamt Passau", "Magistrat der Stadt Wien".
    seat = town | tagged(t, "NE") & t.form.search("^.[a-zäöüß]") | before(t, town) & t.form.isin(*_PLACES)
    body = capital & t.form.search(_BODIES) & before(t, seat | t.form.isin("der", "des") & before(t, seat))
    seat_word = t.form.isin(*_PLACES) & after(t, after(t, body))
    return street | person | town | field | company | body | seat_word | is_code(t)


@derived
def is_name(t: Tokens) -> Mask:
    """Addresses, places, a cited law, what the tagger takes for a name or a foreign word, and a surname after it.
    Finds: [Annas] Mutter kocht. | Das [Bundesministerium] zahlt. | Wir sind am [Marktplatz]. | Das steht in § [68] der
    [Gerichtsordnung]. | Das [Rote] [Kreuz] hilft. | Das ist [Goethes] [Faust].
    Ignores: Ich finde einen Sitzplatz."""
    # "am Marktplatz" is a name, and "einen Parkplatz" is none.
    place = t.form.search(_STREET_OR_THING) & ~has_dependent(t, t.form.search("^(?:[KkMmSs]?[Ee]in|[Ii]hr|[Jj]ede)"))
    law = t.form.search(LAW_IN_FULL) & after(t, after(t, _is_number(t)))
    titled = tagged(t, "ADJA") & t.form.search("^[A-ZÄÖÜ]") & after(t, is_word(t))  # "der Deutsche Bundestag"
    surname = after(t, tagged(t, "NE") & ~labelled(t, "ag") & t.form.search("^.[a-zäöüß]"))
    nouns = tagged(t, "NN") & (place | law | surname | after(t, titled) | t.form.search(_FEDERAL_BODY))
    return is_address(t) | nouns | titled | tagged(t, "NE", "NNE", "FM", "XY")


@derived
def is_part_of_name(t: Tokens) -> Mask:
    """A noun or "&" that stands in a row with a name.
    Finds: Wir nutzen Microsoft [Office]. | Die Firma heißt Müller [&] [Söhne] GmbH. | Sie ist bei Müller [&] [Co.] in
    Ulm. | Das Haus [&] [Garten] AG zahlt. | Es singen die Brüder [&] [Anna].
    Ignores: Unser Support hilft. | Toms Meeting fällt aus."""
    named = tagged(t, "NE") & t.form.search("^.[a-zäöüß]") & ~labelled(t, "ag")
    ampersand = t.form.isin("&") & (after(t, named) | before(t, named | before(t, t.form.isin(*_COMPANY_FORMS))))
    nouns = tagged(t, "NE", "FM") | tagged(t, "NN") & labelled(t, "nk", "pnc", "cj")
    nouns &= after(t, named | ampersand)
    return ampersand | nouns & ~t.form.isin(*_COMPANY_FORMS)


# A citation is matched on one letter per token. "i. V. m." and "in Verbindung mit" are several links in a row.
_ROLES = {
    "P": r"§§?|Art\.|Artikels?|Paragra(?:f|ph)(?:en)?",
    "U": r"Abs\.?|Abs[aä]tz(?:en?|es)?|S\.|S[aä]tze?|Nrn?\.?|Nummern?"
    r"|Buchst\.|Buchstabe|lit\.|Ziff\.|Ziffer|Halbsatz|Hs\.",
    "N": r"\d{1,4}[a-z]?(?:[-–]\d+)?\.?|[a-z]|[IVX]{1,4}",
    "l": r",|und|u\.|oder|bis|sowie|bzw\.|in|Verbindung|mit|den|dem|i\.|V\.|m\.|i\.V\.m\.|ff?\.",
    "G": rf"{LAW[1:-1]}|[A-ZÄÖÜ]{{2,6}}",
}
_ROLE = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in _ROLES.items()))
_CITATION = re.compile("[P^]N(?:l{0,4}[PU]?N|G)*")  # "^" is a § that opens its sentence


def _role(form: str) -> str:
    match = _ROLE.fullmatch(form)
    return str(match.lastgroup) if match else "."


@derived
def _whole_citation(t: Tokens) -> Extent:
    roles = t.form.map(_role, "U1")
    roles = np.where(continues_sentence(t), roles, np.where(roles == "P", "^", "."))
    edges = np.array([match.span() for match in _CITATION.finditer("".join(roles.tolist()))], np.intp).reshape(-1, 2)
    return reaching(t, edges[:, 0], edges[:, 1] - 1)


@selector(extent=_whole_citation)
def citations(t: Tokens) -> Mask:
    """From the first § or "Artikel" to the last number or law: "§ 4 Abs. 2 i. V. m. § 7 WoGG"."""
    first, last, _ = _whole_citation(t)
    return last > first


citation_sizes = citations.measured(lambda s: np.where(s.within(_is_paragraph_sign) > 1, 99, s.within(_is_place)))
"""How many numbers each has, without the year of its law ("§ 24 ROG 2014"). One with two § is over any limit."""


def _is_paragraph_sign(t: Tokens) -> Mask:
    return t.form.isin("§")


def _is_place(t: Tokens) -> Mask:
    """Finds: Das steht in § [24] ROG 2014."""
    return _is_number(t) & ~(t.form.search(r"^(?:19|20)\d\d$") & after(t, t.form.search("[A-Z]$")))


def _is_number(t: Tokens) -> Mask:
    return t.form.search(r"^\d")
