import pytest
from hypothesis import given
from hypothesis import strategies as st

from lesbar.annotation.corrections import correct
from tests.helpers import hand_built
from tests.trees import random_sentences, trees


def analyses(t):
    columns = (t.lemma, t.pos, t.tag, t.morph, t.dep)
    return list(zip(*(column.tolist() for column in columns), strict=True))


def corrected(sentence, form):
    t = correct(trees(sentence))
    token = t.form.tolist().index(form)
    return f"{t.lemma.at(token)} {t.tag.at(token)}"


def test_words_and_punctuation_are_told_apart():
    t = correct(hand_built("Ja -- PUNCT $. 0 ROOT\n2021 -- PUNCT $. 1 punct\n- -- NUM CARD 1 nk\n% % NOUN NN 1 nk"))
    assert analyses(t) == [
        ("Ja", "X", "XY", "", "ROOT"),
        ("2021", "NUM", "CARD", "", "dep"),
        ("-", "PUNCT", "$(", "", "nk"),
        ("%", "SYM", "NN", "", "nk"),
    ]


@pytest.mark.parametrize(
    ("token", "expected"),
    [
        ("Kindergärten=Kindergärt/NN", "Kindergarten NN"),
        ("Essen=essen/NN", "Essen NN"),
        ("Quelle/NN", "Quelle NN"),
        ("Einflusses=Einfluss/NN", "Einfluss NN"),
        ("Xqzrtgärten=Xqzrtgarten/NN", "Xqzrtgarten NN"),
        ("ältesten=älte/ADJA", "alt ADJA"),
        ("geprüften=geprüft/ADJA", "geprüft ADJA"),
        ("wuchsen/VVFIN", "wachsen VVFIN"),
        ("musste=mussen/VVFIN", "müssen VMFIN"),
        ("Häuser/NE", "Häuser NE"),
    ],
)
def test_lemmas(token, expected):
    form = token.split("/")[0].split("=")[0]
    assert corrected(f"Es/PPER/sb/2 {token}/ROOT/0", form) == expected


@pytest.mark.parametrize(
    ("sentence", "form", "expected"),
    [
        ("Er/PPER/sb/2 hat=haben/VAFIN/ROOT/0 es/PPER/oa/2 vor/PTKVZ/svp/2", "hat", "vorhaben VAFIN"),
        ("Er/PPER/sb/2 ist=sein/VAFIN/ROOT/0 da/PTKVZ/svp/2", "ist", "sein VAFIN"),
        ("Es/PPER/sb/2 hat=haben/VAFIN/ROOT/0 funktioniert/VVFIN/oc/2 ./2", "funktioniert", "funktionieren VVPP"),
        ("Er/PPER/sb/2 will=wollen/VMFIN/ROOT/0 warnen/VVFIN/oc/2 ./2", "warnen", "warnen VVINF"),
        (
            "Er/PPER/sb/2 will=wollen/VMFIN/ROOT/0 ,/2 dass/KOUS/cp/6 sie/PPER/sb/6 gehen/VVFIN/oc/2",
            "gehen",
            "gehen VVFIN",
        ),
        ("wenn/KOUS/cp/3 sie/PPER/sb/3 hören/VVINF/ROOT/0 ./3", "hören", "hören VVFIN"),
        ("Leute/NN/ROOT/0 ,/1 die/PRELS/sb/4 verloren=verlieren/VVPP/rc/1 ./1", "verloren", "verlieren VVFIN"),
        ("wie/KOUS/cp/3 oben/ADV/mo/3 erklärt=erklären/VVPP/ROOT/0", "erklärt", "erklären VVPP"),
        ("Betrieben=Betrieb/NN/da/2 wird=werden/VAFIN/ROOT/0 es/PPER/sb/2", "Betrieben", "betreiben VVPP"),
        ("Lärm/NN/ROOT/0 der/ART/nk/3 dort/ADV/ag/1 entsteht/VVFIN/oc/1 ./1", "der", "der PRELS"),
        ("Autoren/NN/ROOT/0 ,/1 die=der/ART/nk/4 Stücke/NN/oa/5 schreiben/VVFIN/rc/1 ./1", "die", "der PRELS"),
        ("Lärm/NN/sb/5 der/ART/nk/4 alten/ADJA/nk/4 Autos/NN/ag/1 stört/VVFIN/ROOT/0 ./5", "der", "der ART"),
        ("weil/KOUS/cp/5 Eva/NE/sb/5 das=der/PDS/oa/5 nicht/PTKNEG/ng/5 weiß/VVFIN/ROOT/0", "das", "der PDS"),
        ("Hummeln/NN/ROOT/0 ,/1 die=der/PRELS/nk/4 Drohnen/NN/app/1 ./1", "die", "der ART"),
        ("Ruf/NN/ROOT/0 mich/PPER/oa/1 an/PTKVZ/svp/1", "Ruf", "anrufen VVIMP"),
        ("Ruf/NN/ROOT/0 der/ART/nk/3 Wildnis/NN/ag/1", "Ruf", "Ruf NN"),
        ("Habe/VAFIN/ROOT/0 es/PPER/oa/3 gekauft/VVPP/oc/1 !/1", "Habe", "haben VAFIN"),
        ("Kommt/VVFIN/ROOT/0 bitte/ADV/mo/1 ./1", "Kommt", "kommen VVIMP"),
        ("Wenn/KOUS/cp/3 du/PPER/sb/3 magst/VMFIN/mo/5 ,/5 gib/VVFIN/ROOT/0 es/PPER/oa/5", "gib", "geben VVIMP"),
        ("das/ART/nk/2 Rudern=rudern/NN/ROOT/0/Gender=Neut|Number=Sing", "Rudern", "Rudern NN"),
        ("Sei/VAFIN/ROOT/0 leise/ADJD/pd/1 !/1", "Sei", "sein VAIMP"),
        ("du/PPER/ROOT/0 selbst/ADV/mnr/1", "selbst", "selbst ADV"),
    ],
)
def test_tags_and_lemmas_in_context(sentence, form, expected):
    assert corrected(sentence, form) == expected


@pytest.mark.parametrize(
    ("form", "mood", "tense"),
    [
        *((form, "Ind", "Pres") for form in ("nimmst", "liest", "hältst", "wartest", "darfst", "musst", "weißt")),
        *((form, "Ind", "Past") for form in ("gingst", "warst", "sagtest", "hörtest", "konntest")),
        *((form, "Sub", "Past") for form in ("könntest", "wärst", "hättest", "würdest")),
    ],
)
def test_second_person_forms(form, mood, tense):
    t = correct(trees(f"{form.title()}/NE/ROOT/0 du/PPER/sb/1 ?/1"))
    assert t.morph.at(0) == f"Mood={mood}|Number=Sing|Person=2|Tense={tense}|VerbForm=Fin"


@given(st.lists(random_sentences(), min_size=2, max_size=4))
def test_corrections_depend_on_the_sentence_alone_and_keep_the_heads(sentences):
    t = trees("\n".join(sentences))
    assert analyses(correct(t)) == [row for sentence in sentences for row in analyses(correct(trees(sentence)))]
    assert correct(t).head.tolist() == t.head.tolist()
