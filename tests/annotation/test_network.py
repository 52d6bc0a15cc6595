import json
import os

import numpy as np
import pandas as pd
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from lesbar.annotation import parsing, pipeline
from lesbar.annotation.docs import to_docs
from lesbar.annotation.network import choices
from lesbar.annotation.network.encoder import Sentences
from lesbar.annotation.network.export import load_weights
from lesbar.annotation.tokenize import tokenize
from lesbar.annotation.tokens import LAYERS
from lesbar.errors import LesbarError
from lesbar.resources import onnx_graphs
from lesbar.resources.choice import Resources
from lesbar.resources.hashing import spacy_hashes
from tests.helpers import EXAMPLES, RESOURCES, example_texts

ODD = ["X", "det aux 3 € … „ß“", "a" * 120 + " AAAAAAbbbbbb1111111", "😀 Ω 北京", "Ja", "und " * 280]


@pytest.fixture(scope="module")
def nlp():
    return spacy.load(RESOURCES.pipeline_folder)


def answers(t):
    names = ("tag", "pos", "morph", "lemma", "dep", "entity")
    return list(zip(*(getattr(t, name).tolist() for name in names), t.head.tolist(), strict=True))


def agreement(texts, nlp):
    t = tokenize(texts, RESOURCES)
    expected = []
    for sentence in range(t.sentences.size):
        own = np.flatnonzero(t.sentences.index == sentence)
        starts, spaces = [True] + [False] * (len(own) - 1), [*t.space[own[:-1]].tolist(), False]
        expected.append((own[0], Doc(nlp.vocab, t.form[own].tolist(), spaces, sent_starts=starts)))
    stock = [
        (w.tag_, w.pos_, str(w.morph), w.lemma_, w.dep_, f"{w.ent_iob_}-{w.ent_type_}".strip("-"), first + w.head.i)
        for (first, _), doc in zip(expected, nlp.pipe(doc for _, doc in expected), strict=True)
        for w in doc
    ]
    return np.mean([a == b for a, b in zip(answers(parsing.run_spacy(t, list(LAYERS))), stock, strict=True)])


def test_answers_are_those_of_stock_spacy(nlp):
    assert agreement([*example_texts(), (EXAMPLES / "letter.txt").read_text("utf-8"), *ODD], nlp) >= 0.999


def test_answers_are_those_of_stock_spacy_on_an_encyclopedia(nlp, data):
    assert agreement(pd.read_csv(data / "klexikon/sentences.csv.gz").text[-2000:].tolist(), nlp) >= 0.999


def test_rounding_in_a_batch_stays_below_a_close_call():
    weights = load_weights(RESOURCES.pipeline_folder, RESOURCES.pipeline_stamp)

    def scores(texts):
        t = tokenize(texts, RESOURCES, "sentence")
        encoded = Sentences(t.form, t.space, t.sentences.count(), weights, RESOURCES.vectors).encode("tok2vec")
        return weights.run("morphologizer", rows=encoded)

    texts = example_texts() * 3
    assert np.abs(scores(texts) - np.concatenate([scores([text]) for text in texts])).max() < choices.CLOSE / 2


def test_sentences_that_are_decided_again_land_in_their_place(monkeypatch):
    expected = answers(pipeline.annotate(example_texts(), RESOURCES))
    monkeypatch.setattr(choices, "CLOSE", 0.5)
    assert answers(pipeline.annotate(example_texts(), RESOURCES)) == expected


def test_passes_and_pieces_keep_every_head_in_its_sentence(monkeypatch):
    texts = [*example_texts(), "der Hund und die Katze " * 150]
    whole = pipeline.annotate(texts, RESOURCES)
    monkeypatch.setattr(parsing, "TOKENS_PER_PASS", 100)
    assert answers(pipeline.annotate(texts, RESOURCES)) == answers(whole)
    assert (whole.sentences.index[whole.head] == whole.sentences.index).all()
    assert np.abs(whole.head - np.arange(len(whole))).max() < parsing.LONGEST_PARSE


def test_a_pipeline_of_another_build_runs_through_spacy(tmp_path, monkeypatch):
    monkeypatch.setenv("LESBAR_HOME", str(tmp_path / "home"))
    other = spacy.blank("de")
    other.add_pipe("entity_ruler").add_patterns([{"label": "LOC", "pattern": "Amt"}])
    other.to_disk(tmp_path / "other")
    t = pipeline.annotate(["Das Amt ist zu."], Resources(str(tmp_path / "other")), needs=["entities"])
    assert t.entity.tolist() == ["O", "B-LOC", "O", "O", "O"]


@pytest.mark.parametrize(("layer", "component"), [("entities", "ner"), ("syntax", "parser")])
def test_a_pipeline_without_a_needed_component_is_refused(tmp_path, monkeypatch, layer, component):
    monkeypatch.setenv("LESBAR_HOME", str(tmp_path / "home"))
    spacy.blank("de").to_disk(tmp_path / "other")
    with pytest.raises(LesbarError, match=f"no {component}"):
        parsing.run_spacy(tokenize(["Das Amt ist zu."], Resources(str(tmp_path / "other"))), [layer])


@pytest.mark.parametrize(("attr", "expected"), [("ORTH", [-1, 0, -1]), ("LOWER", [0, 0, -1]), ("NORM", [0, 0, -1])])
def test_vectors_are_found_by_the_pipelines_own_key(tmp_path, monkeypatch, attr, expected):
    monkeypatch.setenv("LESBAR_HOME", str(tmp_path / "home"))
    other = spacy.blank("de")
    other.vocab.vectors = spacy.vectors.Vectors(data=np.ones((1, 3), "f"), keys=["amt"])
    other.to_disk(tmp_path / "other")
    (tmp_path / "other/vocab/vectors.cfg").write_text(json.dumps({"mode": "default", "attr": spacy.attrs.IDS[attr]}))
    assert Resources(str(tmp_path / "other")).vectors.rows(["Amt", "amt", "Hund"]).tolist() == expected


def test_running_the_network_turns_off_the_runtimes_telemetry(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    onnx_graphs.session(load_weights(RESOURCES.pipeline_folder, RESOURCES.pipeline_stamp).arrays["tagger"].tobytes())
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_rebuilt_docs_have_the_table_and_the_vectors(nlp):
    empty, doc = to_docs(pipeline.annotate(["", "Du gibst den Hund ab. Anna wohnt in Berlin."], RESOURCES))
    assert len(empty) == 0
    assert [sentence.text for sentence in doc.sents] == ["Du gibst den Hund ab.", "Anna wohnt in Berlin."]
    assert (doc[1].lemma_, doc[3].head.text, doc.ents[-1].text) == ("abgeben", "gibst", "Berlin")
    assert np.array_equal(doc[3].vector, nlp.vocab["Hund"].vector)
    assert doc[0].is_stop


@given(st.lists(st.text(min_size=1, max_size=30), max_size=8))
def test_hashes_are_spacys(strings):
    assert spacy_hashes(strings).tolist() == [spacy.strings.hash_string(string) for string in strings]
