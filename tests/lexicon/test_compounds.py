import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.compounds import GOLD
from lesbar.lexicon.compounds import is_closed_compound, last_nouns, main_joint, split, written_parts
from lesbar.lexicon.word_lists import read_list

SEAMS = {
    "no link": "Haus|tür Fuß|ball Wasser|hahn",
    "a link": "Arbeits|amt Kinder|garten Bundes|tag Wochen|ende Relativitäts|theorie Gebirgs|kette Hühner|ei",
    "a stem": "Schul|hof Wasch|maschine Erd|beben Bade|wanne Zuliefer|betrieb",
    "no noun first": "Innen|stadt Groß|stadt Bio|müll Zwischen|prüfung",
    "a rare part": "Augen|braue Lärchen|wald Pflanzen|fresser",
    "two possible seams": "Tür|klinke Antrag|steller Zahn|ersatz Chef|etage Zeit|stempel Erb|recht Oliven|baum|sorten",
    "inflected": "Öffnungs|zeiten Kinder|gärten Arbeit|geberinnen umwelt|freundlichere",
    "more parts": "Einkommen|steuer|erklärung Donau|dampf|schiff Straßen|bahn|halte|stellen",
    "simple": "Haus Kristall Schokolade Generation Universität Xqzrtl",
    "a suffix": "Verwaltung Mannschaft Lehrerinnen Bäckerei Vorsitzende Tourismus",
    "a prefix": "Verschwendung Übernachtung Gehalt Erbringer Unterschied Zusammenarbeit",
}


@pytest.mark.parametrize("words", SEAMS.values(), ids=SEAMS)
def test_seams(words):
    assert ["|".join(written_parts(word.replace("|", ""))) for word in words.split()] == words.split()


def test_parts_lose_their_links():
    assert split("Arbeitsamt") == ("arbeit", "amt")
    assert split("Schulhof") == ("schule", "hof")


def test_a_hyphen_is_a_seam():
    assert split("US-Haustür") == ("us", "haus", "tür")
    assert written_parts("EU-Gesetz") == ("EU", "Gesetz")
    assert len(split("Ein-")) == len(split("-")) == 1
    assert is_closed_compound("US-Haustür") and not is_closed_compound("EU-Gesetz")


def test_swiss_spelling_and_capitals_have_the_same_parts():
    assert split("Strassenbahn") == split("STRASSENBAHN") == split("Straßenbahn") == ("strasse", "bahn")


def test_an_endless_compound_is_left_whole():
    assert len(split("haus" * 250)) == 1


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(["Fuß", "haus", "s", "en", "schul", "İ", "ei", "arbeits", "amt", "-", "x"]), max_size=6)
)
def test_written_parts_spell_the_word(pieces):
    word = "".join(pieces)
    assert "".join(written_parts(word)) == word.replace("-", "")
    assert len(written_parts(word)) == len(split(word)) or not word.strip("-")


def test_agreement_with_the_gold_list():
    for name, nouns in read_list(GOLD).items():
        right = [("|" in noun) == (len(split(noun.replace("|", ""))) > 1) for noun in nouns]
        assert sum(right) / len(right) >= 0.95, name


@pytest.mark.parametrize("word", ["Atacama|wohnung", "Schorn|stein", "Gieß|kanne", "Schutz|haft", "Wahl|berechtigte"])
def test_rare_first_parts_and_doubtful_last_parts(word):
    assert "|".join(written_parts(word.replace("|", ""))) == word


def test_what_only_seems_to_end_in_a_noun():
    words = ["Romantische", "Vereinbarte", "Technischen", "Erfolgreiche", "Meisterschaft", "Transport", "Direktor"]
    assert [word for word in words if len(split(word)) > 1] == []


def test_the_last_noun_of_a_compound():
    found = last_nouns(["Atacamawohnungen", "EU-Gesetze", "Wohnungen", "Xqzrt"])
    assert found == [("Atacama", "Wohnungen"), ("EU-", "Gesetze"), ("Wohnungen", ""), ("Xqzrt", "")]


@pytest.mark.parametrize("word", ["Krankenhaus|behandlung", "Meeres|schildkröte", "Straßen|karte", "Fußball|verein"])
def test_a_sure_main_joint(word):
    assert main_joint(word.replace("|", "")) == word.index("|")


@pytest.mark.parametrize("word", ["Amtspflichtverletzung", "Linsengerichter", "Hinterlieger", "Staubecken", "Antrag"])
def test_no_main_joint_in_doubt(word):
    assert main_joint(word) is None
