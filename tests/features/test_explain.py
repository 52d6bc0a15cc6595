import os
import subprocess

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lesbar
from lesbar.annotation.pipeline import annotate
from lesbar.features.catalog import builtin
from tests.helpers import EXAMPLES, LESBAR, RESOURCES, example_texts, run

DEFAULT = [feature for feature in builtin().values() if "default" in feature.column.sets]
EXPLAINED = [feature for feature in DEFAULT if feature.explains]
PIECES = [*example_texts(), (EXAMPLES / "letter.txt").read_text("utf-8"), "", "😀 Die Lehrer:innen, z. B. §§ 3", "…"]


def rows(texts, features, **options):
    return lesbar.explain(texts, features, **options)[["column", "words", "value"]].to_numpy().tolist()


def test_most_columns_explain():
    entries = [entry for entry in lesbar.list_features() if entry["family"] != "meanvector"]
    assert np.mean([entry["explains"] for entry in entries]) >= 0.8


@settings(max_examples=6)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=5).map(" ".join), min_size=2, max_size=3))
def test_aggregating_the_rows_gives_the_column_and_the_offsets_enclose_the_words(texts):
    names = [feature.name for feature in EXPLAINED]
    matrix, table = lesbar.featurize(texts, names), lesbar.explain(texts, names)
    t, by_column = annotate(texts, RESOURCES), dict(list(table.groupby("column")))
    for feature in EXPLAINED:
        found, kind = by_column.get(feature.name, table[:0]), feature.aggregate_name
        values = [found["value"].to_numpy()[found["source_row"].to_numpy() == row] for row in range(len(texts))]
        if kind == "count":
            expected = list(map(len, values))
        elif kind == "sum":
            expected = list(map(sum, values))
        elif kind == "rate":
            divisors = feature.compute.per(t).totals
            expected = [sum(v) / divisor if divisor else np.nan for v, divisor in zip(values, divisors, strict=True)]
        else:
            function = {"mean": np.mean, "sd": np.std, "max": np.max, "min": np.min}[kind]
            expected = [function(v) if len(v) else np.nan for v in values]
        np.testing.assert_allclose(matrix[feature.name], expected, atol=1e-9, err_msg=feature.name)
    for row, start, end, words in table[["source_row", "char_start", "char_end", "words"]].to_numpy().tolist():
        stretch, remaining = texts[row][start:end], iter(texts[row][start:end])
        assert stretch.startswith(words.split()[0]) and stretch.endswith(words.split()[-1])
        assert all(character in remaining for character in "".join(words.split()))


def test_a_construction_shows_its_own_words_as_written():
    text = "😀 Der An\xadtrag, den die Lehrer:innen stellen, wird morgen ge\xadprüft."
    table = lesbar.explain(["Nichts.", text], "clause.passive,clause.relative,clause.t_units")
    assert list(table) == [
        "source_row",
        "column",
        "char_start",
        "char_end",
        "words",
        "value",
        "sentence",
        "token",
        "form",
    ]
    assert table["source_row"].tolist() == [1, 1, 1]
    assert table["words"].tolist() == [
        "wird ge\xadprüft",
        "den die Lehrer:innen stellen",
        "Der An\xadtrag wird morgen ge\xadprüft",
    ]
    assert (table["char_start"][0], table["char_end"][0]) == (text.index("wird"), len(text) - 1)


def test_a_word_measure_gives_a_table_of_words():
    assert [row[1:] for row in rows("Oma isst Bananen.", "syllable.per_word_mean")] == [
        ["Oma", 2],
        ["isst", 1],
        ["Bananen", 3],
    ]


def test_a_formula_names_its_columns_and_gives_their_rows(caplog):
    assert rows("Oma isst Bananen.", "readability.lix") == [
        ["sentence.length", "Oma isst Bananen.", 3],
        ["character.longer_than_6_share", "Bananen", 1],
    ]
    assert "It reads 'sentence.length', 'character.longer_than_6_share'" in caplog.text
    assert lesbar.list_features("readability.lix")[0]["reads"] == ["sentence.length", "character.longer_than_6_share"]


def test_a_column_without_occurrences_says_so():
    with pytest.raises(lesbar.LesbarError, match=r"No list of words explains 'diversity\.mtld'"):
        lesbar.explain("Hallo.", "diversity.mtld")
    assert lesbar.explain(["", "Hallo."], "clause.passive").shape == (0, 9)


def test_a_plugin_can_build_on_the_selectors(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import lesbar\n"
        "@lesbar.feature('audit.long_passives')\n"
        "def long_passives(doc):\n"
        "    return [p for p in lesbar.select(doc, 'passives') if len(p.span) > 2]\n"
    )
    texts = ["Es wird geprüft.", "Es wird gebaut. Der Antrag wird bald geprüft."]
    options = {"plugins": [tmp_path / "mine.py"]}
    assert lesbar.featurize(texts, "audit", **options)["audit.long_passives"].tolist() == [0, 1]
    assert rows(texts, "audit", **options) == [["audit.long_passives", "wird geprüft", 1]]


def test_the_command_shows_sentences_or_writes_a_table(tmp_path):
    pd.DataFrame({"text": ["Hallo.", "Es ist spät. Der Antrag wird\nmorgen geprüft.\x1b"]}).to_csv(tmp_path / "a.csv")
    command = ["explain", tmp_path / "a.csv", "--features", "clause.passive_per_sentence"]
    shown = "Row 2: clause.passive_per_sentence = 1 / 2 = 0.5\n  Der Antrag [wird] morgen [geprüft].\n"
    assert run(*command).stdout.strip() == shown.strip()
    assert run(*command, "-o", tmp_path / "b.csv").returncode == 0
    assert pd.read_csv(tmp_path / "b.csv")["words"].tolist() == ["wird geprüft"]
    if hasattr(os, "openpty"):
        screen, terminal = os.openpty()
        subprocess.run([*LESBAR, *map(str, command)], stdout=terminal, check=True, env={**os.environ, "NO_COLOR": ""})
        assert "\x1b[1;4mwird\x1b[0m" in os.read(screen, 1000).decode()
