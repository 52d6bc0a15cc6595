"""Classes of verbs, and of the nouns and adjectives that go with them, by lemma."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from lesbar.annotation.arrays import Mask
from lesbar.lexicon import dictionary
from lesbar.lexicon.word_lists import read_list

HALF_MODALS = ("scheinen", "drohen", "pflegen", "versprechen", "brauchen", "vermögen", "wissen")
# Their infinitive stands in for the participle: "hat lesen wollen".
SUBSTITUTE_INFINITIVES = "können müssen dürfen sollen wollen mögen lassen sehen hören helfen brauchen".split()

# Verbs of saying and thinking, whose object may be a clause without "dass": "Ich glaube, das stimmt".
REPORTING_VERBS = """
    sagen meinen glauben denken finden hoffen wissen fürchten befürchten vermuten annehmen schätzen wünschen erklären
    behaupten betonen berichten erzählen schreiben antworten erwidern entgegnen fragen rufen schreien flüstern heißen
    hören lesen sehen merken bemerken feststellen versichern versprechen mitteilen angeben ankündigen verkünden melden
    bestätigen einräumen zugeben gestehen klagen warnen mahnen fordern verlangen bitten vorschlagen raten empfehlen
    ergänzen hinzufügen erläutern äußern argumentieren kritisieren loben urteilen erinnern träumen vorstellen scheinen
    überlegen beteuern bekräftigen unterstreichen drohen schimpfen wetten ahnen fühlen spüren erfahren vorwerfen
    einwenden zeigen schwärmen resümieren folgern bedeuten erwarten lauten vortragen ausführen
""".split()

# Nouns that take an infinitive of their own: "hat keine Lust zu kochen". The first are seldom the infinitive's object.
NOUNS_WITH_INFINITIVE = """
    Lust Zeit Möglichkeit Gelegenheit Chance Absicht Hoffnung Aussicht Angst Furcht Scheu Hemmung Mut Kraft Geduld Mühe
    Glück Pech Freude Spaß Vergnügen Ehre Bedürfnis Bock Wunsch Traum Idee Erfahrung Schwierigkeit Gewohnheit
""".split()
NOUNS_OFTEN_WITH_INFINITIVE = """
    Recht Anrecht Anspruch Plan Ziel Bedenken Not Problem Interesse Grund Anlass Ursache Pflicht Aufgabe Auftrag
    Befugnis Erlaubnis Freiheit Macht Fähigkeit Talent Neigung Tendenz Gefühl Eindruck Zweck Sinn Wille Wahl Option
    Vorteil Verpflichtung Geld Drang Frechheit Dreistigkeit Güte Ehrgeiz Vorsatz Mittel Privileg Vorrecht
""".split()
# Verbs without a prefix that such a noun may be the object of: "hat die Aufgabe zu lösen".
VERBS_OF_DUTY = """
    lösen prüfen tragen zahlen leisten wahren achten nennen melden treffen stellen nutzen schützen sichern finden geben
    klären regeln decken liefern fertigen führen
""".split()
# Nouns that take an indirect question: "keine Ahnung, wo er ist".
NOUNS_WITH_QUESTION = "Frage Ahnung Idee Rolle Information Auskunft Vorstellung Entscheidung Hinweis Angabe".split()
# They keep "sein + zu" a passive, even with "es": "Es ist schwer zu sagen", unlike "Es ist wichtig zu wissen".
ADJECTIVES_OF_EASE = "leicht schwer unschwer einfach schwierig deutlich klar schlecht".split()

# They judge the infinitive, which is then the subject.
ADJECTIVES_OF_JUDGEMENT = """
    wichtig möglich unmöglich nötig notwendig sinnvoll sinnlos interessant schön toll normal üblich ratsam nützlich
    angenehm unangenehm unvorstellbar erlaubt verboten bereit gefährlich langweilig peinlich praktisch vorteilhaft
""".split()
# They take no accusative, so one before them belongs to another verb.
VERBS_WITHOUT_ACCUSATIVE = "helfen danken antworten lügen klagen lachen weinen warten reisen gehen kommen".split()
# They have no passive.
INTRANSITIVE_VERBS = (
    "leben wohnen arbeiten schlafen sitzen stehen liegen schweigen aufhören haben können wissen kennen".split()
)

_PARTICLES = re.compile(
    "(?:ab|an|auf|aus|auseinander|bei|da|dar|durch|ein|empor|entgegen|entlang|fern|fest|fort|gegen|heim|her|hin|hoch"
    "|hinter|los|mit|nach|nahe|nieder|r|statt|stecken|stehen|über|übrig|um|unter|verloren|von|vor|weg|weiter|wieder|zu"
    "|zurecht|zurück|zusammen|zwischen|kaputt|klar|frei|schief|fremd|zugrunde|zustande)*"
)
# With these, the prefix makes the verb transitive.
_TRANSITIVE = {"überfallen", "hintergehen", "unterwandern", "überrollen", "durchwandern"}


def takes_sein(lemma: str) -> bool:
    with_particles, whole = _verbs_with_sein()
    starts = (lemma[:cut] for cut in range(len(lemma)) if lemma[cut:] in with_particles)
    return lemma in whole or (lemma not in _TRANSITIVE and any(map(_PARTICLES.fullmatch, starts)))


def participles_take_sein(forms: Sequence[str]) -> Mask:
    """A participle that the lexicon lacks is read as a particle and a known one: "über" and "gelaufen"."""
    parts = [["", form] for form in forms] + [re.split("(?<=.)(?=ge)|$", form, maxsplit=1) for form in forms]
    readings = dictionary.verbs([participle for _, participle in parts])
    found = [
        any(slots & dictionary.PARTICIPLE and takes_sein(particle + verb) for verb, slots in verbs.items())
        for (particle, _), verbs in zip(parts, readings, strict=True)
    ]
    whole, split = np.array(found, bool).reshape(2, -1)
    return whole | split


@cache
def _verbs_with_sein() -> list[set[str]]:
    return [set(verbs) for verbs in read_list("takes_sein").values()]
