import re

import pytest

import lesbar
from lesbar.editor.advice import KINDS, labels, quote
from lesbar.editor.exemptions import EXPLANATIONS
from lesbar.editor.replacements import REPLACERS
from lesbar.german.patterns import _pattern
from lesbar.lexicon.word_lists import read_list
from tests.helpers import EXAMPLES

WORDING = {kind for kind, rule in KINDS.items() if "priority" in rule}


def found(text, rules="einfach"):
    (document,) = lesbar.check(text, rules)
    return {(finding["kind"], quote(text, finding["spans"])): finding for finding in document["findings"]}


def applied(text, rules="einfach"):
    for finding in reversed(lesbar.check(text, rules)[0]["findings"]):
        if finding["applicable"]:
            ((start, end),) = finding["spans"]
            text = text[:start] + finding["suggestion"] + text[end:]
    return text


def bracketed(document, kind):
    text = document["text"]
    spans = [span for finding in document["findings"] if finding["kind"] == kind for span in finding["spans"]]
    for start, end in sorted(spans, reverse=True):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    return text


@pytest.mark.parametrize("kind", KINDS)
def test_a_rule_finds_and_ignores_its_examples(kind):
    rule = KINDS[kind]
    examples = [rule["after"], *rule.get("finds", ()), *rule.get("ignores", ())]
    texts = [rule["before"], *(re.sub(r"[][]", "", example) for example in examples)]
    before, *others = (bracketed(each, kind) for each in lesbar.check(texts, rule.get("only", "einfach"), jobs=1))
    assert before != rule["before"]
    assert others == examples


@pytest.mark.parametrize("kind", KINDS)
def test_a_rule_is_declared_in_full(kind):
    optional = {"priority", "shares", "digits", "limit", "only", "words", "explainable", "finds", "ignores"}
    assert KINDS[kind].keys() - optional == {"find", "group", "before", "after", "de", "en"}
    assert KINDS[kind]["de"].keys() == KINDS[kind]["en"].keys() >= {"name", "message"}


def test_both_languages_have_every_label():
    assert labels("de").keys() - {"search_phrases"} == labels("en").keys()  # CodeMirror has its own in English


@pytest.mark.parametrize(
    "text",
    [
        "Das Amt ist in der Klosterbrauereistraße 12.",
        "Wir sind am Schlosserinnungsplatz.",
        "Fragen Sie Frau Morgenthaler-Eschenbach.",
        "Geschäftszeichen: IV/2-Bauakte-77",
        "Schreiben Sie an hundesteuerstelle@dorf.example.",
    ],
)
def test_names_and_addresses_are_left_alone(text):
    assert found(text) == {}


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Umgehend kam eine umgehende Antwort.", "Sofort kam eine sofortige Antwort."),
        ("Kommen Sie mit den erforderlichen Lichtbildern.", "Kommen Sie mit den nötigen Fotos."),
        ("Er benötigt einen Pass. Der Pass wird benötigt.", "Er braucht einen Pass. Der Pass wird gebraucht."),
        ("Ich benötige Zeit, sofern das geht.", "Ich brauche Zeit, wenn das geht."),
        ("Wir haben z.B. Tee, Saft usw. Kommen Sie!", "Wir haben zum Beispiel Tee, Saft und so weiter. Kommen Sie!"),
        ("Es sind u. a. ca. 20 EUR nach Abs. 2.", "Es sind unter anderem etwa 20 Euro nach Absatz 2."),
        ("Das gilt für Leistungsempfänger*innen.", "Das gilt für Leistungs-Empfänger*innen."),
        ("BITTE LICHTBILD MITBRINGEN", "BITTE FOTO MITBRINGEN"),
    ],
)
def test_applied_suggestions_give_correct_german(text, plain):
    assert applied(text) == plain


@pytest.mark.parametrize(
    "text",
    [
        "Baden untersagt.",
        "Das gilt gemäß dem Plan.",
        "Zahlen Sie unverzüglich.",
        "Bringen Sie eine Ablichtung oder Kopie.",
        "Bis zum jetzigen Zeitpunkt kam nichts.",
        "Das steht in der Regel, die hier gilt.",
        "Den Ort umgehend, fuhr sie heim.",
        "Wir wollen das im Übrigen nicht.",
        "Sie zahlen ggf. mehr.",
        "Die Nr. 2 und 3 gelten.",
        "Es gilt der Text des Abs. 2.",
        "Das ist das u. a. Konto.",
        "(Wir haben Tee, Saft usw.)",
        "Das sind ca.-Werte.",
        "Es gilt das Betäubungsmittelgesetz.",
    ],
)
def test_a_finding_has_no_click_where_a_swap_could_be_wrong(text):
    findings = found(text).values()
    assert findings
    assert not any(finding["applicable"] for finding in findings)


def test_a_legal_term_is_named_as_one():
    assert (
        "im Recht eine eigene Bedeutung" in found("Zahlen Sie unverzüglich.")["officialese", "unverzüglich"]["message"]
    )


def test_leicht_splits_compounds_and_spells_signs_out():
    assert applied("Die Geburtsurkunde kostet 5% mehr.", "leicht") == "Die Geburts-Urkunde kostet 5 Prozent mehr."
    assert applied("Wir sind bei Meier & Kunz.", "leicht") == "Wir sind bei Meier & Kunz."
    assert found("Wir gaben den Brief ab.") == {}


@pytest.mark.parametrize("rules", ["einfach", "leicht"])
def test_nothing_that_a_click_puts_in_is_marked_itself(rules):
    values = [value for heading in REPLACERS for value in read_list("officialese")[heading].values()]
    values += [value for section in read_list("abbreviations").values() for value in section.values() if "|" in value]
    plain = {re.split(", | \\| ", value)[0] for value in values} - {"Telefonnummer", "Mehrwertsteuer"}  # split if long
    documents = lesbar.check([f"Hier steht nun {words} im Text." for words in sorted(plain)], rules, jobs=1)
    marked = [(each["text"], f["kind"]) for each in documents for f in each["findings"] if f["kind"] in WORDING]
    assert len(plain) > 80
    assert marked == []


@pytest.mark.parametrize("explanation", EXPLANATIONS)
def test_a_term_that_the_text_explains_is_not_marked(explanation):
    later = "\n\nDie VHS kennt keine Sperrzeit."
    left = {"Sperrzeit" if "VHS" in explanation else "VHS"}
    assert {words for _, words in found(explanation + later)} & {"VHS", "Sperrzeit"} == left


@pytest.mark.parametrize("quoted", ["„{}“", "»{}«", "«{}»", '"{}"'])
def test_a_quotation_gets_no_advice_on_its_wording(quoted):
    sentences = "Wir benötigen das. Es wird ggf. geprüft."
    assert len(found(f"Da steht: {sentences}")) == 3
    assert found(f"Da steht: {quoted.format(sentences)} Das ist lediglich alt.").keys() == {
        ("officialese", "lediglich")
    }


def test_every_entry_of_a_list_can_be_read():
    entries = [
        entry
        for rule in KINDS.values()
        if isinstance(rule.get("words"), str)
        for section in read_list(rule["words"]).values()
        for entry in section.items()
    ]
    assert len(entries) > 2500
    assert [entry for entry, plain in entries if not plain or not _pattern(entry).anchored] == []


@pytest.mark.parametrize("rules", ["einfach", "leicht"])
def test_a_word_has_one_finding_on_its_wording_and_a_shaded_sentence_has_a_reason(rules):
    (document,) = lesbar.check(EXAMPLES / "bescheid.txt", rules)
    marked = [at for f in document["findings"] if f["kind"] in WORDING for span in f["spans"] for at in range(*span)]
    assert len(marked) == len(set(marked)) > 0
    starts = [finding["spans"][0][0] for finding in document["findings"]]
    shaded = [sentence["span"] for sentence in document["sentences"] if sentence["shade"]]
    assert len(shaded) > 5
    assert all(any(start <= at < end for at in starts) for start, end in shaded)


def test_a_file_sets_rules_limits_and_words(tmp_path):
    rules = tmp_path / "regeln.toml"
    settings = 'off = ["passive"]\nallowed = ["unverzüglich"]\nseparator = "·"\n[limits]\nsentence_words = 5\n'
    rules.write_text(settings + '[officialese]\n"Kasse" = "Zahlstelle"', "utf-8-sig")
    findings = found("Der Bewilligungsantrag wird von der Kasse unverzüglich geprüft.", rules)
    assert {kind: finding["suggestion"] for (kind, _), finding in findings.items()} == {
        "long_sentence": None,
        "long_compound": "Bewilligungs·antrag",
        "officialese": "Zahlstelle",
    }


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ('of = ["passive"]', "no setting 'of'"),
        ('off = ["passiv"]', "no kind of finding 'passiv'"),
        ('allowed = "Wohngeld"', "must be a list"),
        ('[limits]\nsentence_words = "12"', "whole numbers"),
        ('target = "B3"', "one of A1"),
        ("base = leicht", "line 1"),
    ],
)
def test_a_faulty_file_of_rules_names_its_fault(tmp_path, settings, complaint):
    (tmp_path / "r.toml").write_text(settings)
    with pytest.raises(lesbar.LesbarError, match=complaint):
        lesbar.check("Gut.", tmp_path / "r.toml")


@pytest.mark.parametrize("rules", ["einfach", "leicht"])
@pytest.mark.parametrize(
    "text",
    [
        "An der Marienbergkapelle 7",
        "Hinter dem Schützenvereinshaus 12",
        "Wir sind am Zaunkönigsteig.",
        "Verbandsgemeindeverwaltung Bitburg",
        "Magistrat der Stadt Linz",
        "Das ist das Ende der Luisenbrücke.",
        "z. Hd. Herrn Sauerbier",
        "Telefon (030) 9018-0, Fax: 030 9018-1",
        "Er wurde am 2. Juni 1990 in Ulm geboren.",
        "Das Formular ist im Briefkasten.",
    ],
)
def test_a_letterhead_and_everyday_words_are_left_alone(text, rules):
    assert found(text, rules) == {}


def test_a_verb_group_leaves_a_word_to_the_finding_on_its_wording():
    findings = found("😀 Gut. Die Erlaubnis wird heute untersagt.")
    assert findings.keys() == {("passive", "wird"), ("officialese", "untersagt")}
    assert "„wird … untersagt“" in findings["passive", "wird"]["message"]
    assert found("Wir setzen den Preis für das Essen in der Schule heute fest.").keys() == {
        ("officialese", "setzen … fest")
    }


def test_a_swiss_text_gets_swiss_spelling():
    assert ("officialese", "gemäss") in found("Das gilt gemäss dem Plan.")
    assert applied("Des Weiteren ist die Strasse zu.") == "Ausserdem ist die Strasse zu."
    assert applied("Des Weiteren ist die Tür zu.") == "Außerdem ist die Tür zu."
