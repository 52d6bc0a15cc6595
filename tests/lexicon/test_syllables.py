import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lesbar.lexicon.numbers import from_roman, spoken
from lesbar.lexicon.syllables import count_nuclei, count_syllables
from lesbar.lexicon.word_lists import read_list

SPLITS = {
    "a lone vowel": "A|bend I|dee o|der O|fen a|ber ü|ber U|fer Ü|bung O|a|se Ö|ko|no|mie E|sel U|hu",
    "many consonants": "Fort|schritt Eu|ro|pa Herbst Strumpf schimpfst Angst|schweiß",
    "one nucleus": "Bau|er Ei|er Quel|le Reu|e Bee|re Waa|ge Moor Bay|ern Träu|me Bie|ne Wien viel|leicht Ver|dienst",
    "two nuclei": "Mu|se|um The|a|ter I|de|en Se|en Ru|i|ne Cha|os Po|e|sie na|iv A|the|ist Ju|bi|lä|um Zo|o|lo|ge",
    "a glide": "Na|ti|on Fa|mi|li|e Li|ni|e Ra|di|o Fe|ri|en Pa|ti|ent spe|zi|ell Kar|ri|e|re Bel|gi|er Me|di|en",
    "stressed ie": "Che|mie Ma|gie Bat|te|rie Ka|ros|se|rie Pa|pier stu|die|ren er|schien E|ner|gie|netz",
    "a prefix": "be|en|den ge|ehrt be|in|hal|ten ge|impft be|ur|lau|ben be|ei|len be|ach|ten Ko|o|pe|ra|ti|on",
    "a seam": "Kli|ma|an|la|ge Rei|se|un|ter|neh|men Ge|mein|de|e|be|ne Au|to|un|fall Mö|bel|in|dus|trie Stein|pilz",
    "a loan": "Team Jeans Coach Soft|ware on|line Home|page Ni|veau Pla|teaus Toi|let|te Yo|ga Ca|fé Ba|by Steak",
    "a loan in a compound": "Quell|code Pro|jekt|ma|nage|ment Se|gel|yacht Fuß|ball|team ge|streamt Ba|guettes",
    "no loan": "be|ach|ten ge|ar|bei|tet Kro|a|ti|en ver|mu|te Vi|si|te O|li|ve Re|gi|ment Schaum|stoff",
    "no loan either": "Be|am|te re|al Stu|be ma|ri|ti|me Fa|cet|te Pres|se|aus|weis Ho|mer",
}


@pytest.mark.parametrize("splits", SPLITS.values(), ids=SPLITS)
def test_words_are_split_as_in_duden(splits):
    expected = {split.replace("|", ""): split.count("|") + 1 for split in splits.split()}
    assert {word: count_syllables(word) for word in expected} == expected


@pytest.mark.parametrize(
    ("form", "syllables"),
    {
        "EU": 2, "USA": 3, "DSGVO": 5, "GmbH": 4, "Lkw": 3, "PCs": 2, "EU-Gesetz": 4, "NATO": 2, "TÜV": 1, "UND": 1,
        "ACHTUNG": 2, "Y": 1, "z.": 1, "Abs.": 1, "hm": 1, "Pst": 1, "geht's": 1, "Ein-": 1, "Bundes-Tag": 3,
        "Tee-Ei": 2, "BahnCard": 2, "21": 4, "1990": 6, "1990er": 7, "20-jährig": 4, "18.": 3, "XIV.": 3, "CO2": 3,
        "12:30": 3, "250.000": 7, "Москва": 2, "½": 1, ".": 0, "§": 0, "—": 0, "_": 0, "": 0,
    }.items(),
)  # fmt: skip
def test_other_tokens_are_read_aloud(form, syllables):
    assert count_syllables(form) == syllables


@pytest.mark.parametrize(
    ("number", "words"),
    {
        "0": "null",
        "21": "einundzwanzig",
        "101": "einhunderteins",
        "1099": "eintausendneunundneunzig",
        "1100": "elfhundert",
        "1990": "neunzehnhundertneunzig",
        "1.990": "eintausendneunhundertneunzig",
        "2021": "zweitausendeinundzwanzig",
        "101000": "einhunderteintausend",
        "2.000.001": "zwei millionen eins",
        "1000000000": "eine milliarde",
        "1.250,50": "eintausendzweihundertfünfzig komma fünf null",
        "1.": "erste",
        "7.": "siebte",
        "18.": "achtzehnte",
        "100.": "einhundertste",
        "31.12.2025": "einunddreißigste zwölfte zweitausendfünfundzwanzig",
        "03.05.": "dritte fünfte",
        "007": "null null sieben",
        "1" * 13: "eins" * 13,
    }.items(),
)
def test_spoken_numbers(number, words):
    assert spoken(number).replace(" ", "") == words.replace(" ", "")


def test_every_exception_is_read_as_it_is_written():
    sections = dict(read_list("syllables"))
    del sections["second parts"]
    entries = [entry.strip("-") for entries in sections.values() for entry in entries]
    assert [entry for entry in entries if count_nuclei(entry.replace("|", "")) != entry.count("|") + 1] == []


def test_roman_numerals():
    assert [from_roman(numeral) for numeral in ("II", "IV", "IX", "XIV", "XXIII")] == [2, 4, 9, 14, 23]


@given(st.text() | st.text("0123456789.,-'aeiuyEUXI", max_size=30))
def test_a_token_has_syllables_exactly_if_it_is_a_word(form):
    assert (count_syllables(form) > 0) == any(map(str.isalnum, form))


@pytest.mark.parametrize("form", ["ie" * 5000, "9" * 10_000, "1." * 5000, "A" * 9999 + "b"], ids=len)
def test_the_longest_tokens(form):
    assert count_syllables(form) >= 5000


def test_accuracy_on_the_duden_list(data):
    with (data / "syllables" / "words.csv").open(encoding="utf-8") as file:
        right = [count_syllables(row["word"]) == int(row["syllables"]) for row in csv.DictReader(file)]
    assert sum(right) / len(right) >= 0.991
