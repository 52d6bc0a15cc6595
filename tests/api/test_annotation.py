"""Annotation out, and in again."""

import numpy as np
import pandas as pd
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

import lesbar
from lesbar import LesbarError
from lesbar.cli import main
from tests.helpers import EXAMPLES, example_texts

ODD = [
    "",
    " \n",
    "Die Lehrer:innen im Bundes·tag trafen Angela Merkel in Köln.",
    "  Ver-\nwaltung\u00ad ist\tschön | a=b \\n.\r\n\r\n- Erstens\n- Zweitens 250\u00a0000 Euro ",
    "Gru\u0308ße aus <b>Ulm</b> &amp; Bonn \U0001f600 # _",
    "DER ANTRAG WIRD HEUTE GEPRÜFT. Das Kinder-Geld steht unter https://example.org/a_b?c=1 :-)",
    (EXAMPLES / "letter.txt").read_text("utf-8"),
]
TIGER = """\
1 Der der DET ART Case=Nom 2 nk _ _
2 Antrag Antrag NOUN NN Case=Nom 3 sb _ _
3 wird werden AUX VAFIN VerbForm=Fin 0 ROOT _ _
4 geprüft prüfen VERB VVPP VerbForm=Part 3 oc _ SpaceAfter=No
5 . . PUNCT $. _ 3 punct _ _
""".replace(" ", "\t")
UD = """\
# sent_id = a
1-2 Im _ _ _ _ _ _ _ _
1 In in ADP APPR _ 3 case _ _
2 dem der DET ART _ 3 det _ _
3 Amt Amt NOUN NN _ 5 obl _ _
4 wird werden AUX VAFIN _ 5 aux:pass _ _
5 gelacht lachen VERB VVPP _ 0 root _ SpaceAfter=No
6 . . PUNCT $. _ 5 punct _ _
7 Ja ja INTJ ITJ _ 5 discourse _ _

# sent_id = b
1 Gut gut ADJ ADJD _ 0 root _ _
""".replace(" ", "\t")


def featurized(folder, content, features, **options):
    (folder / "in.conllu").write_text(content, "utf-8", newline="")
    return pd.read_parquet(lesbar.featurize_file(folder / "in.conllu", features=features, **options))


@pytest.mark.parametrize(("name", "per_sentence"), [("out.conllu", False), ("out.conllu.gz", True)])
def test_the_round_trip_gives_the_same_matrix(tmp_path, name, per_sentence):
    texts = [*ODD, *example_texts()[::4]]
    pd.DataFrame({"Nr. = 1": ["a\nb "] * len(texts), "Satz": texts, "rating": "2"}).to_parquet(tmp_path / "in.parquet")
    assert main(["annotate", str(tmp_path / "in.parquet"), "-o", str(tmp_path / name)]) == 0
    direct, again = (
        pd.read_parquet(lesbar.featurize_file(tmp_path / source, per_sentence=per_sentence))
        for source in ("in.parquet", name)
    )
    pd.testing.assert_frame_equal(again, direct, check_exact=True)
    assert direct["entity.count"].sum() > 1


@settings(max_examples=8)
@given(st.lists(st.text("Ab ä.-\n\r\t\\|=#_:\u00ad\u0308\u2028\x0cﬁ1<>&;"), min_size=10, max_size=20))
def test_any_text_comes_back(tmp_path_factory, texts):
    folder = tmp_path_factory.mktemp("trip")
    pd.DataFrame({"text": texts}).to_parquet(folder / "in.parquet")
    out = lesbar.annotate_file(folder / "in.parquet", folder / "out.conllu", text_column="text")
    again = pd.read_parquet(lesbar.featurize_file(out, features="token,character"))
    assert again.text.tolist() == texts
    np.testing.assert_array_equal(again.iloc[:, 1:], lesbar.featurize(texts, "token,character"))


def test_a_correction_by_hand_counts_and_is_not_taken_from_the_cache(tmp_path):
    features = "clause.passive,entity.count"
    assert featurized(tmp_path, TIGER, features).iloc[0].tolist() == ["", "Der Antrag wird geprüft.", 1, 0]
    changed = TIGER.replace("prüfen\tVERB\tVVPP", "geprüft\tADJ\tADJD").replace("sb\t_\t_", "sb\t_\tNER=I-ORG")
    assert featurized(tmp_path, changed.replace("\toc\t", "\tpd\t"), features).iloc[0, 2:].tolist() == [0, 1]


def test_the_parser_supplies_columns_that_a_tiger_file_lacks(tmp_path):
    rows = [line.split("\t") for line in TIGER.splitlines()]
    bare = "".join(f"{r[0]}\t{r[1]}\t_\t_\t{r[4]}\t_\t{r[6]}\t{r[7].upper()}\t_\t{r[9]}\r\n" for r in rows)
    (tmp_path / "in.conllu").write_text("\ufeff" + bare, "utf-8", newline="")
    tokens = pd.read_csv(lesbar.annotate_file(tmp_path / "in.conllu", tmp_path / "tokens.csv"))
    assert tokens.lemma.tolist()[:4] == ["der", "Antrag", "werden", "prüfen"]
    assert tokens.dep.tolist() == ["nk", "sb", "ROOT", "oc", "punct"]


def test_universal_dependencies_keep_tokens_and_sentences(tmp_path, caplog):
    matrix = featurized(tmp_path, UD, "token.count,sentence.count,clause.passive")
    assert matrix.to_numpy().tolist() == [["a", "Im Amt wird gelacht. Ja", 6, 1, 1], ["b", "Gut", 1, 1, 0]]
    assert caplog.text.count("parsed again") == 1
    assert featurized(tmp_path, "# newdoc id = d\n" + UD, "sentence.count").iloc[:, ::2].to_numpy().tolist() == [
        ["d", 2]
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("Antrag\tAntrag", "Antrag Antrag", "line 8: has 9 fields"),
        ("3\twird", "4\twird", "line 9: has the ID '4' where 3 is due"),
        ("3\tsb", "9\tsb", "line 8: the head '9'"),
        ("3\tsb", "1\tsb", "line 7: the heads form a circle"),
        ("3\tsb", "3\tsubj", "line 8: 'subj' is no TIGER label"),
        ("VVPP", "VVP", "line 10: 'VVP' is no STTS tag"),
        ("VerbForm=Fin", "Fin", "line 9: 'Fin' are no features"),
    ],
)
def test_a_malformed_line_is_named(tmp_path, right, wrong, message):
    content = "\n".join([TIGER, TIGER.replace(right, wrong), TIGER])
    with pytest.raises(LesbarError, match=f"in.conllu, {message}"):
        featurized(tmp_path, content, "token.words")
    matrix = featurized(tmp_path, content, "token.words", on_error="skip")
    np.testing.assert_array_equal(matrix["token.words"], [4, np.nan, 4])
    assert matrix.error_note[1].startswith(message)


def test_the_token_table():
    tokens = lesbar.annotate(["", "Gut. Die Ärzt:innen lachen."])
    assert tokens[["source_row", "sentence", "token", "char_start", "form", "head"]].to_numpy().tolist() == [
        [1, 1, 1, 0, "Gut", 0],
        [1, 1, 2, 3, ".", 1],
        [1, 2, 1, 5, "Die", 2],
        [1, 2, 2, 9, "Ärzt:innen", 3],
        [1, 2, 3, 20, "lachen", 0],
        [1, 2, 4, 26, ".", 3],
    ]
    assert lesbar.annotate([]).columns.tolist() == tokens.columns.tolist()


def test_docs_are_used_as_given_or_parsed_again(caplog):
    nlp = spacy.blank("de")
    words, heads = ["Es", "\n", "wird", "gelacht"], [1, 2, 2, 2]

    def doc(tag, label):
        return Doc(nlp.vocab, words, tags=["PPER", "_SP", "VAFIN", tag], heads=heads, deps=["ep", "dep", "ROOT", label])

    features = "clause.passive,token.count,sentence.count"
    assert lesbar.featurize([doc("VVPP", "oc"), doc("ADJD", "pd")], features).iloc[:, 0].tolist() == [1, 0]
    assert lesbar.annotate(doc("VVPP", "oc"))["head"].tolist() == [2, 0, 2]
    assert lesbar.featurize(doc("VVPP", "oc").sents, features).iloc[:, 0].tolist() == [1]
    assert not caplog.text
    bare = Doc(nlp.vocab, ["Es", "wird", "gelacht", ".", "New York", "lacht"])
    assert lesbar.featurize([bare, None, "Na gut."], features).to_numpy().tolist() == [[1, 6, 2], [0, 0, 0], [0, 3, 1]]
    assert "parsed again" in caplog.text
