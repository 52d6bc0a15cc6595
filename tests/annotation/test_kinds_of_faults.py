from benchmarks import cases

KNOWN_MISSES = {
    "Wir erwarten sehr gute engl. Sprachkenntn. und Erfahrung.": "no common word begins with this abbreviation",
    "Die Verw. Ihrer Daten ist sicher.": "an unlisted abbreviation with a capital, before a capital",
    "Sie ist erst 17. Auto fahren darf sie nicht.": "the second sentence opens with an infinitive",
    "Gesucht ist die Variable x. Schüler rechnen sie aus.": "a small letter is read as an abbreviation",
    "Wir haben für den Film „Good Bye, Lenin!“ Plätze reserviert.": "the participle looks like a finite verb",
    "Ein Kaktus, zwei Kakteen": "the lexicon has another lemma for the plural",
    "Grüß dich Eva, was gibt es Neues?": "the greeting is an imperative in form",
    "Der von allen geehrte Dichter starb.": "the parser does not hang the phrase from the participle",
    "Fahrkarten kaufen": "it has the shape of 'Hunde bellen'",
    "Mir ist nicht danach.": "an idiom",
    "Sie griff nach dem – – Plötzlich ging das Licht aus.": "the first part ends in an article",
    "Da auf einmal sprang die Katze vom Dach.": "a phrase stands between 'da' and its verb",
    "Ruhe bitte!": "the noun spells an imperative",
    "Frag doch mal deinen Prof. Der weiß das bestimmt.": "a title never ends a sentence",
    "Hast du den Link zur Folge über Bienen?": "the words of 'zur Folge haben' meet by chance",
}


def test_every_case_is_right_but_the_known_misses():
    listed = [case for path in cases.FOLDER.glob("*.jsonl") for case in cases.read(path)]
    assert {case["text"] for case in cases.misses(listed)} == set(KNOWN_MISSES)


def test_each_form_of_a_case_can_fail():
    text = "Der Antrag wird bzw. wurde geprüft, sagt sie."
    wrong = [
        {"text": text, "column": "sentence.count", "expected": 2},
        {"text": text, "finding": "passive", "expected": False},
        {"text": text, "marked": "sagt"},
        {"text": "Das dauert ca. 8 Tage.", "never": "Das dauert etwa 8 Tage."},
    ]
    right = [{"text": text, "marked": "geprüft"}, {"text": text, "finding": "passive", "expected": True}]
    assert len(cases.misses(wrong)) == len(wrong) and cases.misses(right) == []
