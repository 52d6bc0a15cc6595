import pytest

from benchmarks import treebank
from lesbar.features import clause
from tests.helpers import values
from tests.trees import trees

NESTED = """
    Der/ART/nk/2 Mann/NN/sb/13 ,/2 der/PRELS/sb/11 die/ART/nk/6 Frau/NN/oa/11 ,/6 die/PRELS/sb/9 lacht/VVFIN/rc/6 ,/6
    kennt/VVFIN/rc/2 ,/2 geht/VVFIN/ROOT/0 ,/13 um/KOUI/cp/17 zu/PTKZU/pm/17 schlafen/VVINF/mo/13 ./13
""".replace("\n", " ")
COORDINATED = """
    Es/PPER/sb/2 wird=werden/VAFIN/ROOT/0 geprüft/VVPP/oc/2 und/KON/cd/2 er/PPER/sb/6 wartet/VVFIN/cj/4 ./2
""".strip()
HEADING = "Ihr/PPOSAT/nk/2 Antrag/NN/ROOT/0"
WIRD, IST, HAT = "wird=werden/VAFIN", "ist=sein/VAFIN", "hat=haben/VAFIN"
ES, FRAGT = "Es/PPER/sb/2", "Er/PPER/sb/2 fragt=fragen/VVFIN/ROOT/0 ,/2"

# A sentence, its clauses, its finite verbs, and the count of every construction in it.
CONSTRUCTIONS = [
    (NESTED, 4, 3, {"relative": 2, "infinitive": 1, "centre_embedded": 2}),
    (COORDINATED, 2, 2, {"coordinated": 1, "passive": 1}),
    (f"{FRAGT} ob/KOUS/cp/6 es/PPER/sb/6 geht/VVFIN/oc/2", 2, 2, {"complement": 1}),
    (f"{FRAGT} weil/KOUS/cp/6 es/PPER/sb/6 geht/VVFIN/mo/2", 2, 2, {"adverbial": 1}),
    (f"{FRAGT} falls/KOUS/cp/6 es/PPER/sb/6 geht/VVFIN/mo/2", 2, 2, {"adverbial": 1, "conditional": 1}),
    (f"{FRAGT} wer/PWS/sb/5 geht/VVFIN/oc/2", 2, 2, {"w_clause": 1}),
    (f"{FRAGT} es/PPER/sb/5 gehe/VVFIN/oc/2", 2, 2, {"unintroduced": 1}),
    (f"{FRAGT} es/PPER/oa/6 zu/PTKZU/pm/6 tun/VVINF/oc/2", 2, 1, {"infinitive": 1}),
    ("Er/PPER/sb/2 sagt/VVFIN/ROOT/0 :/2 Es/PPER/sb/5 geht/VVFIN/oc/2", 2, 2, {}),
    ("Wer/PWS/sb/2 geht/VVFIN/ROOT/0 ?/2", 1, 1, {}),
    ("Dort/ADV/ROOT/0 ,/1 wo/PWAV/mo/5 er/PPER/sb/5 wohnt/VVFIN/rc/1", 1, 1, {"relative_adverb": 1}),
    ("Alles/PIS/ROOT/0 ,/1 was/PWS/sb/4 geht/VVFIN/rc/1", 1, 1, {"relative": 1}),
    (
        "Kommt/VVFIN/mo/4 er/PPER/sb/1 ,/4 gehen/VVFIN/ROOT/0 wir/PPER/sb/4",
        *(2, 2, {"verb_first_conditional": 1, "unintroduced": 1}),
    ),
    ("Niemand/PIS/sb/2 lacht/VVFIN/ROOT/0 nie/ADV/mo/2", 1, 1, {"negation": 2, "multiple_negation": 1}),
    ("Man/PIS/sb/2 lacht/VVFIN/ROOT/0 nicht/PTKNEG/ng/2", 1, 1, {"man": 1, "negation": 1}),
    (f"{ES} {IST}/ROOT/0 geprüft/VVPP/oc/4 worden=werden/VAPP/oc/2", 1, 1, {"passive": 1, "perfect": 1}),
    (f"{ES} muss/VMFIN/ROOT/0 geprüft/VVPP/oc/4 werden/VAINF/oc/2", 1, 1, {"passive": 1, "modal": 1}),
    (f"{ES} {WIRD}/ROOT/0 geprüft/VVPP/oc/4 werden/VAINF/oc/2", 1, 1, {"passive": 1, "future": 1}),
    (f"{ES} {WIRD}/ROOT/0 geprüft/VVPP/oc/2 und/KON/cd/3 gelobt/VVPP/cj/4", 1, 1, {"passive": 1}),
    (f"{ES} {WIRD}/ROOT/0 von/APPR/sbp/5 ihr/PPER/nk/3 geprüft/VVPP/oc/2", 1, 1, {"passive": 1, "agent_passive": 1}),
    (f"{ES} {WIRD}/ROOT/0 dort/ADV/mo/2 geprüft/VVPP/mo/3", 1, 1, {"passive": 1}),
    (f"{ES} {WIRD}/ROOT/0 geprüft/VVPP/oc/4 haben/VAINF/oc/2", 1, 1, {"future": 1}),
    (f"{ES} {WIRD}/ROOT/0 müde/ADJD/pd/2", 1, 1, {}),
    (f"{ES} würde=werden/VAFIN/ROOT/0 gehen/VVINF/oc/2", 1, 1, {"wuerde": 1}),
    (f"{ES} {IST}/ROOT/0 angekommen=ankommen/VVPP/pd/2", 1, 1, {"perfect": 1}),
    (f"{ES} {IST}/ROOT/0 verteilt=verteilen/VVPP/oc/2", 1, 1, {"state_passive": 1}),
    (f"{ES} hatte=haben/VAFIN/ROOT/0/Tense=Past gelacht/VVPP/oc/2", 1, 1, {"pluperfect": 1}),
    (f"{ES} bekommt=bekommen/VVFIN/ROOT/0 Geld/NN/oa/4 geschenkt/VVPP/oc/2", 1, 1, {"recipient_passive": 1}),
    (f"{ES} lässt=lassen/VVFIN/ROOT/0 sich/PRF/oa/4 machen/VVINF/oc/2", 1, 1, {"sich_lassen": 1}),
    (f"{ES} {IST}/ROOT/0 zu/PTKZU/pm/4 prüfen/VVINF/oc/2", 1, 1, {"sein_zu": 1}),
    (f"{ES} {HAT}/ROOT/0 abzuwarten/VVIZU/oc/2", 1, 1, {"haben_zu": 1}),
    (f"{ES} scheint=scheinen/VVFIN/ROOT/0 zu/PTKZU/pm/4 gehen/VVINF/oc/2", 1, 1, {"half_modal": 1}),
    (f"{ES} hört/VVFIN/ROOT/0 auf/PTKVZ/svp/2", 1, 1, {"separated_particle": 1}),
    (
        "Gerechte/ADJA/nk/3 geprüfte/ADJA/nk/3 Leute/NN/sb/4 sehen/VVFIN/ROOT/0 zunehmende/ADJA/nk/6 Not/NN/oa/4",
        *(1, 1, {"participial_attribute": 2}),
    ),
    (
        "Zu/PTKZU/pm/2 prüfende/ADJA/nk/4 einzureichende/ADJA/nk/4 Belege/NN/sb/5 fehlen/VVFIN/ROOT/0",
        *(1, 1, {"participial_attribute": 1, "gerundive": 2}),
    ),
]
NAMES = {name for *_, counts in CONSTRUCTIONS for name in counts}
TENSES = ("perfect", "pluperfect", "future", "wuerde", "modal", "separated_particle")


def ratios(clauses, finite, counts):
    return {
        f"{name}_per_{'finite_verb' if name in TENSES else 'clause'}": counts.get(name, 0)
        / (finite if name in TENSES else clauses)
        for name in NAMES
    }


@pytest.mark.parametrize(("sentence", "clauses", "finite", "counts"), CONSTRUCTIONS)
def test_constructions(sentence, clauses, finite, counts):
    found = values(clause.family, trees(sentence))
    expected = {"all": clauses, "finite": finite} | ratios(clauses, finite, counts)
    assert {name: found[name] for name in expected} == pytest.approx(expected)


def test_every_column():
    sentences, words, clauses, t_units = 3, 12 + 6 + 2, 6, 3
    counts = {"relative": 2, "infinitive": 1, "centre_embedded": 2, "coordinated": 1, "passive": 1}
    assert values(clause.family, trees(f"{NESTED}\n{COORDINATED}\n{HEADING}")) == pytest.approx(
        ratios(clauses, 5, counts)
        | {
            "all": clauses,
            "finite": 5,
            "t_units": t_units,
            "complex_t_units": 1,
            "dependent": 3,
            "relative": 2,
            "passive": 1,
            "all_per_sentence": clauses / sentences,
            "finite_per_sentence": 5 / sentences,
            "t_units_per_sentence": t_units / sentences,
            "complex_t_units_per_sentence": 1 / sentences,
            "complex_t_units_per_t_unit": 1 / t_units,
            "dependent_per_sentence": 3 / sentences,
            "dependent_per_t_unit": 3 / t_units,
            "dependent_per_clause": 3 / clauses,
            "relative_per_sentence": 2 / sentences,
            "relative_per_t_unit": 2 / t_units,
            "passive_per_sentence": 1 / sentences,
            "words_per_clause": words / clauses,
            "words_per_t_unit": words / t_units,
            "words_per_complex_t_unit": words,
            "hidden_agent_coverage": 1 / 10,
            "depth_mean": (0 + 1 + 2 + 1 + 0 + 0) / clauses,
            "depth_max": 2,
            "centre_depth_max": 2,
            "centre_embedded_words": 6 / words,
            "verbless_sentences": 1 / sentences,
        }
    )


def test_counts_agree_with_the_treebank(data):
    for name, pairs in treebank.counts(treebank.read(data / treebank.TREEBANK)).items():
        assert treebank.agreement(pairs).f1 >= 0.85, name
