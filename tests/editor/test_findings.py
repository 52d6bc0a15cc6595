import re

import pytest

import lesbar
from lesbar.editor.advice import KINDS, labels, quote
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
    optional = {"priority", "shares", "digits", "limit", "only", "finds", "ignores"}
    assert KINDS[kind].keys() - optional == {"find", "group", "before", "after", "de", "en"}
    assert KINDS[kind]["de"].keys() == KINDS[kind]["en"].keys() >= {"name", "message"}


def test_both_languages_have_every_label():
    assert labels("de").keys() == labels("en").keys()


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
        ("Unverzüglich kam eine unverzügliche Antwort.", "Sofort kam eine sofortige Antwort."),
        ("Kommen Sie mit den erforderlichen Lichtbildern.", "Kommen Sie mit den nötigen Fotos."),
        ("Er benötigt einen Pass. Der Pass wird benötigt.", "Er braucht einen Pass. Der Pass wird gebraucht."),
        ("Wir haben z.B. Tee, Saft usw. Kommen Sie!", "Wir haben zum Beispiel Tee, Saft und so weiter. Kommen Sie!"),
        ("Das gilt für Leistungsempfänger*innen.", "Das gilt für Leistungs-Empfänger*innen."),
        ("Wo ist die Krankenhausrechnung?", "Wo ist die Krankenhaus-Rechnung?"),
        # Each of these would need more than a swap.
        ("Fügen Sie den Pass bei.", "Fügen Sie den Pass bei."),
        ("Baden untersagt.", "Baden untersagt."),
        ("Das gilt gemäß dem Plan.", "Das gilt gemäß dem Plan."),
    ],
)
def test_applied_suggestions_give_correct_german(text, plain):
    assert applied(text) == plain


def test_an_s_that_could_belong_to_either_half_stays_with_the_right_one():
    assert applied("Wir haben Kirschbaumsorten.", "leicht") == "Wir haben Kirsch-Baum-Sorten."


def test_leicht_splits_down_to_everyday_words_and_spells_signs_out():
    assert applied("Das Wohngeldgesetz gibt 5% mehr.", "leicht") == "Das Wohn-Geld-Gesetz gibt 5 Prozent mehr."
    assert applied("Das ist die Hochzeitstorte.", "leicht") == "Das ist die Hochzeits-Torte."
    assert found("Wir gaben den Brief ab.", "leicht").keys() == {("preterite", "gaben … ab")}
    assert found("Wir gaben den Brief ab.") == {}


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
    findings = found("Der Bewilligungszeitraum wird von der Kasse unverzüglich geprüft.", rules)
    assert {kind: finding["suggestion"] for (kind, _), finding in findings.items()} == {
        "long_sentence": None,
        "long_compound": "Bewilligungs·zeitraum",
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


def test_no_split_is_suggested_that_is_harder_than_the_word():
    text = "Die Vollstreckung kommt. Hier sind Essensgutscheine vom Straßenverkehrsamt."
    assert applied(text, "leicht") == "Die Vollstreckung kommt. Hier sind Essens-Gutscheine vom Straßen-Verkehrs-Amt."
