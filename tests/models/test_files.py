import io
import json
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lesbar.errors import LesbarError
from lesbar.models import files
from lesbar.models.files import load

STORED = Path(__file__).parent / "stored"
VERSION_1 = STORED / "version1.lesbar"


def rewritten(folder, edit=lambda manifest: None, **members):
    with zipfile.ZipFile(VERSION_1) as archive:
        content = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(content["model.json"])
    edit(manifest)
    with zipfile.ZipFile(folder / "edited", "w") as archive:
        for name, member in (content | {"model.json": json.dumps(manifest)} | members).items():
            archive.writestr(name, member)
    return folder / "edited"


@pytest.mark.parametrize("version", range(1, files.FORMAT_VERSION + 1))
def test_a_file_of_every_format_version_predicts_what_it_did_when_written(version):
    then = json.loads((STORED / f"version{version}.json").read_text())
    model = load(STORED / f"version{version}.lesbar")
    assert (model.target, model.scale) == {1: ("MOS", (0, 9)), 2: ("level", (1, 4)), 3: ("rating", (1, 7))}[version]
    assert model.counts_frames == (version < 3)
    assert model.recipe.names == then["columns"]
    if model.labels:
        assert np.allclose(model.probabilities(then["values"]), then["probabilities"], rtol=0, atol=1e-9)
    assert np.allclose(model.predict(then["values"]), [then["mean"], then["sd"]], rtol=0, atol=1e-9)


@given(share=st.floats(0, 0.9999))
def test_a_truncated_file_says_so(tmp_path_factory, share):
    whole, path = VERSION_1.read_bytes(), tmp_path_factory.getbasetemp() / "truncated"
    path.write_bytes(whole[: int(share * len(whole))])
    with pytest.raises(LesbarError, match="truncated, damaged or not a lesbar model"):
        load(path)


@given(share=st.floats(0, 0.9999), bit=st.integers(0, 7))
def test_a_flipped_bit_is_noticed_or_harmless(tmp_path_factory, share, bit):
    content, path = bytearray(VERSION_1.read_bytes()), tmp_path_factory.getbasetemp() / "flipped"
    content[int(share * len(content))] ^= 1 << bit
    path.write_bytes(content)
    try:
        model = load(path)
    except LesbarError:
        return
    assert np.array_equal(model.predict(np.ones((1, 5))), load(VERSION_1).predict(np.ones((1, 5))))


def test_foreign_files(tmp_path):
    (tmp_path / "model.pkl").write_bytes(pickle.dumps({"weights": [1]}))
    np.savez(tmp_path / "model.npz", weights=[1])
    for path in (
        tmp_path / "model.pkl",
        tmp_path / "model.npz",
        rewritten(tmp_path, lambda m: m.update(format="other")),
    ):
        with pytest.raises(LesbarError, match="not a lesbar model"):
            load(path)
    with pytest.raises(LesbarError, match=r"no model file fats\. Name fast, best"):
        load("fats")


def test_a_file_can_name_neither_a_pickle_nor_a_class_of_its_choice(tmp_path):
    pickled = io.BytesIO()
    np.save(pickled, np.array([{}]), allow_pickle=True)
    with pytest.raises(LesbarError, match="not a lesbar model"):
        load(rewritten(tmp_path, **{"0.npy": pickled.getvalue()}))
    with pytest.raises(LesbarError, match="not a lesbar model"):
        load(rewritten(tmp_path, lambda manifest: manifest["predictor"].update({"class": "Path"})))


def test_a_later_format_and_an_oversized_file_are_refused(tmp_path, monkeypatch):
    with pytest.raises(LesbarError, match="version 99, from a later release"):
        load(rewritten(tmp_path, lambda manifest: manifest.update(version=99)))
    monkeypatch.setattr(files, "MAX_UNPACKED", 1000)
    with pytest.raises(LesbarError, match="unpacks to more"):
        load(VERSION_1)


def test_saving_again_gives_the_same_bytes(tmp_path):
    for name in "ab":
        load(VERSION_1).save(tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
