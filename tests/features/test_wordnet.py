import gzip
import lzma
import time
from concurrent.futures import ThreadPoolExecutor
from math import isnan
from pathlib import Path

import httpx
import pytest
import wn

from lesbar.errors import LesbarError
from lesbar.features.wordnet import family
from lesbar.resources import wordnet
from lesbar.resources.choice import Resources
from tests.features.words import assert_all_values, flat
from tests.helpers import hand_built, values

# Each synset, with its part of speech, lemmas and hypernyms. "bild" and "foto" are a cycle; "eimer" links to a verb.
SYNSETS = {
    "ding": ("n", "Ding", ""),
    "tier": ("n", "Tier", "ding"),
    "hund": ("n", "Hund Köter", "tier ding"),
    "lore": ("n", "Hund", "ding"),
    "katze": ("n", "Katze", "tier"),
    "bild": ("n", "Bild", "foto ding"),
    "foto": ("n", "Foto", "bild"),
    "eimer": ("n", "Eimer", "schlafen"),
    "ruhen": ("v", "ruhen", ""),
    "schlafen": ("v", "schlafen", "ruhen"),
    "schnell": ("a", "schnell", ""),
}


def lmf(synsets, version="1"):
    entries = "".join(
        f'<LexicalEntry id="{name}-{lemma}"><Lemma writtenForm="{lemma}" partOfSpeech="{pos}"/>'
        f'<Sense id="s-{name}-{lemma}" synset="{name}"/></LexicalEntry>'
        for name, (pos, lemmas, _) in synsets.items()
        for lemma in lemmas.split()
    )
    definitions = "".join(
        f'<Synset id="{name}" ili="" partOfSpeech="{pos}"><Definition>so wie {lemmas}</Definition>'
        + "".join(f'<SynsetRelation target="{target}" relType="hypernym"/>' for target in hypernyms.split())
        + "</Synset>"
        for name, (pos, lemmas, hypernyms) in synsets.items()
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">\n'
        f'<LexicalResource><Lexicon id="tiny" label="" language="de" email="" license="" version="{version}">'
        f"{entries}{definitions}</Lexicon></LexicalResource>"
    ).encode()


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("LESBAR_HOME", str(tmp_path / "home"))


@pytest.fixture
def table(tmp_path):
    def make(text, synsets=SYNSETS):
        (tmp_path / "tiny.xml").write_bytes(lmf(synsets))
        return hand_built(flat(text), resources=Resources(wordnet_path=str(tmp_path / "tiny.xml")))

    return make


def test_every_column(table):
    tokens = table("Hunde/NN/Hund und/KON Katzen/NN/Katze schlafen/VVFIN gern/ADV | Tier/NN schnell/ADV")
    expected = {
        "known": 5,
        "known_share": 5 / 6,
        "senses": 2 + 1 + 1 + 1 + 1,
        "depth": 2 + 2 + 1 + 1 + 0,
        "hyponyms": 2,
        "definition_length": (4 + 3) + 3 + 3 + 3 + 3,
        "hypernyms_mean": (3 + 1 + 1 + 1 + 0) / 5,
        "synonyms_mean": (1.5 + 4) / 5,
        "path_length": (2 + (3 + 2) + (2 + 1)) / 3,
    }
    expected |= {f"{name}_mean": expected[name] / 5 for name in ("senses", "depth", "hyponyms", "definition_length")}
    assert_all_values(family, tokens, expected)


def test_a_cycle_is_one_concept(table):
    found = values(family, table("Foto/NN Bild/NN"))
    assert (found["depth_mean"], found["path_length"]) == (1, 0)


def test_a_nouns_chain_holds_only_nouns(table):
    found = values(family, table("Eimer/NN"))
    assert (found["depth"], found["hypernyms_mean"]) == (0, 0)


@pytest.mark.parametrize("text", ["Ausstellung/NN", "schlafen/NN", "Hund/VVFIN"])
def test_an_unknown_word_has_no_depth(table, text):
    found = values(family, table(text))
    assert found["known"] == 0 and isnan(found["depth_mean"]) and isnan(found["path_length"])


def test_countless_paths_are_not_listed(table):
    """Each of 40 levels has two synsets, both below both of the level above: 2 ** 39 paths."""
    ladder = {
        f"{side}{level}": ("n", f"{side}{level}", f"a{level - 1} b{level - 1}" if level else "")
        for level in range(40)
        for side in "ab"
    }
    values(family, table("Hund/NN"))  # pays for the imports
    start = time.process_time()
    found = values(family, table("a39/NN b39/NN", ladder))
    assert (found["depth_mean"], found["path_length"]) == (39, 2)
    assert time.process_time() - start < 1


def test_threads_agree(table):
    tables = [table("Hund/NN schlafen/VVFIN") for _ in range(5)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda tokens: values(family, tokens), tables[1:])) == [values(family, tables[0])] * 4


def test_a_changed_file_is_another_wordnet(tmp_path):
    path = tmp_path / "tiny.xml.gz"
    path.write_bytes(gzip.compress(lmf(SYNSETS)))
    first = wordnet.load(path)
    path.write_bytes(gzip.compress(lmf(SYNSETS, version="2")))
    second = wordnet.load(path)
    assert (first.name, second.name) == ("tiny:1", "tiny:2")
    assert first.fingerprint != second.fingerprint


@pytest.mark.parametrize(
    "content",
    [
        None,
        b"",
        b"<html></html>",
        b"\xff\xfe\x00binary",
        lmf(SYNSETS)[:600],
        gzip.compress(lmf(SYNSETS))[:300],
        lmf(SYNSETS).replace(b' version="1">', b">"),
        lmf(SYNSETS).replace(b'<Lemma writtenForm="Ding"', b"<Lemma"),
        lmf({}),
    ],
    ids=["missing", "empty", "html", "binary", "cut", "cut gzip", "no version", "no form", "no entries"],
)
def test_a_bad_file_is_named(tmp_path, content):
    if content is not None:
        (tmp_path / "bad.xml").write_bytes(content)
    with pytest.raises(LesbarError, match=r"bad\.xml.*--wordnet"):
        wordnet.load(tmp_path / "bad.xml")


def serve(monkeypatch, respond):
    client = httpx.Client
    monkeypatch.setattr(httpx, "Client", lambda **options: client(transport=httpx.MockTransport(respond)))


def test_odenet_is_fetched_once_and_away_from_the_users_wn(monkeypatch):
    requests = []
    serve(
        monkeypatch,
        lambda request: requests.append(request) or httpx.Response(200, content=lzma.compress(lmf(SYNSETS))),
    )
    users_database = wn.config.database_path
    assert not wordnet.fetched()
    assert wordnet.load(None).name == wordnet.load(None).name == "tiny:1"
    assert wordnet.fetched() and wn.config.database_path == users_database
    assert [Path(request.url.path).name for request in requests] == ["odenet-1.4.tar.xz"]


def no_connection(request):
    raise httpx.ConnectError("no route")


@pytest.mark.parametrize(
    "respond", [no_connection, lambda _: httpx.Response(404), lambda _: httpx.Response(200, text="Please log in")]
)
def test_a_failed_fetch_says_what_to_do_and_keeps_nothing(monkeypatch, respond):
    serve(monkeypatch, respond)
    with pytest.raises(LesbarError, match=r"odenet:1\.4.*--wordnet"):
        wordnet.load(None)
    assert not wordnet.fetched()


def test_a_real_wordnet_agrees_with_wns_reading_of_it(data, tmp_path):
    packed = data / "wordnet" / "wiktde.xml.gz"
    (tmp_path / "plain.xml").write_bytes(gzip.decompress(packed.read_bytes()))
    lexicon = wn.lmf.load(tmp_path / "plain.xml", progress_handler=None)["lexicons"][0]
    above = {
        synset["id"]: [link["target"] for link in synset.get("relations", []) if link["relType"].endswith("hypernym")]
        for synset in lexicon["synsets"]
    }

    def depth(synset):
        return max((depth(upper) + 1 for upper in above[synset]), default=0)

    resources = Resources(wordnet_path=str(packed))
    for noun in ("Hund", "Garten", "Eimer", "Bild"):
        entries = (entry for entry in lexicon["entries"] if entry["lemma"]["writtenForm"] == noun)
        senses = {sense["synset"] for entry in entries for sense in entry["senses"]}
        found = values(family, hand_built(flat(f"{noun}/NN"), resources=resources))
        assert (found["senses"], found["depth"]) == (len(senses), max(map(depth, senses)))
