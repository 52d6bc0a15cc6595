import os
import stat
import sys

import numpy as np
import pytest

import lesbar
from lesbar.engine import batch, plan, stored_annotation
from lesbar.engine.cache import Cache
from tests.features.test_wordnet import lmf
from tests.helpers import example_texts

TEXTS = [*example_texts()[20:26], "", "Der Land·tag tagt. Er tagt am Abend."]
pytestmark = pytest.mark.usefixtures("empty_cache")


@pytest.fixture
def work(monkeypatch):
    """The texts that were computed, and the layers that were annotated."""
    done = {"texts": [], "layers": []}
    annotate, add_layers = batch.annotate, stored_annotation.add_layers
    monkeypatch.setattr(batch, "annotate", lambda texts, *a: done["texts"].extend(texts) or annotate(texts, *a))
    monkeypatch.setattr(
        stored_annotation, "add_layers", lambda t, layers: done["layers"].extend(layers) or add_layers(t, layers)
    )
    return done


def assert_as_uncached(texts, **options):
    cached, fresh = lesbar.featurize(texts, **options), lesbar.featurize(texts, cache=False, **options)
    assert cached.equals(fresh)


def test_new_rows_compute_only_themselves(work):
    lesbar.featurize(TEXTS[:5] * 2)
    lesbar.featurize(TEXTS[::-1])
    assert sorted(work["texts"]) == sorted(TEXTS)
    assert_as_uncached(TEXTS)


def test_a_new_family_reuses_the_annotation(work):
    for features, layers in [("token.words", []), ("clause", ["syntax"]), ("dlt", []), ("default", ["entities"])]:
        work["layers"].clear()
        lesbar.featurize(TEXTS, features)
        assert work["layers"] == layers
    assert_as_uncached(TEXTS)


def test_options_have_their_own_entries():
    lesbar.featurize(TEXTS[::2], "clause")
    for options in [
        {},
        {"unit": "sentence"},
        {"per_sentence": True},
        {"features": "tag,token"},
        {"features": "token,tag"},
    ]:
        assert_as_uncached(TEXTS, **options)


@pytest.mark.parametrize("changed", [plan.frequency, plan.dictionary])
def test_a_changed_resource_is_computed_anew(work, monkeypatch, changed):
    monkeypatch.setattr(plan, "_word_resources", plan._word_resources.__wrapped__)  # as in a new process
    for _ in range(2):
        lesbar.featurize(TEXTS, "token.words")
        monkeypatch.setattr(changed, "fingerprint", lambda: "other")
    assert work["texts"] == TEXTS * 2


def test_without_the_cache_nothing_is_written(empty_cache):
    lesbar.featurize(TEXTS, cache=False)
    assert not empty_cache.exists()


@pytest.mark.skipif(os.name == "nt", reason="needs file modes")
def test_only_the_user_can_read_it(empty_cache):
    lesbar.featurize(TEXTS, "token.words")
    assert {stat.S_IMODE(path.stat().st_mode) & 0o77 for path in [empty_cache, *empty_cache.iterdir()]} == {0}


def test_the_oldest_entries_make_room(empty_cache):
    cache, noise = Cache(empty_cache, 2_000_000), np.random.default_rng(0)
    for step in range(30):
        Cache(empty_cache, cache.limit).put("scope", {f"{step} {n}": noise.bytes(2000) for n in range(100)})
    assert cache.size() < 2_500_000
    assert list(cache.get("scope", ["0 0", "29 99"])) == ["29 99"]


@pytest.mark.parametrize("damage", ["header", "truncated", "scattered"])
def test_a_damaged_cache_gives_right_values_and_heals(empty_cache, work, damage):
    lesbar.featurize(TEXTS)
    file = empty_cache / "cache.sqlite"
    content = bytearray(file.read_bytes())
    if damage == "scattered":
        content[20_000::301] = bytes(byte ^ 0x55 for byte in content[20_000::301])
    file.write_bytes({"header": b"junk" * 999, "truncated": content[: len(content) // 2]}.get(damage, content))
    assert_as_uncached(TEXTS)
    lesbar.featurize(TEXTS)
    work["texts"].clear()
    lesbar.featurize(TEXTS)
    assert work["texts"] == []


def test_a_cache_that_cannot_be_written_is_no_obstacle(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("LESBAR_CACHE", str(tmp_path / "file" / "cache"))
    assert_as_uncached(TEXTS)


def test_a_missing_or_changed_wordnet_leaves_nothing_stale(tmp_path):
    file = tmp_path / "wordnet.xml"

    def senses():
        return lesbar.featurize(["Der Hund bellt."], "wordnet.senses_mean", wordnet=file).iloc[0, 0]

    with pytest.raises(lesbar.LesbarError, match=r"wordnet\.xml"):
        senses()
    for count in (1, 2):
        file.write_bytes(lmf({f"hund{number}": ("n", "Hund", "") for number in range(count)}))
        assert senses() == count


def test_nothing_is_remembered_per_word_without_a_bound():
    def unbounded_memos():
        modules = [module for name, module in sys.modules.items() if name.startswith("lesbar.")]
        memos = [item for module in modules for item in vars(module).values() if hasattr(type(item), "cache_info")]
        return sum(memo.cache_info().currsize for memo in memos if memo.cache_info().maxsize is None)

    def featurize(numbers):
        lesbar.featurize([f"Ihr Zeichen lautet AZ{n}. Die Akte{n} ist Bau-{n}." for n in numbers], cache=False)

    featurize(range(100))
    before = unbounded_memos()
    featurize(range(100, 400))
    assert unbounded_memos() - before < 20
