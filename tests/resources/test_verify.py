import shutil

import numpy as np
import pytest

from lesbar.api.resources import verify_resources
from lesbar.cli import main
from lesbar.engine.cache import Cache
from lesbar.resources.home import home, index

NUMBERS = np.arange(1, 1000)


def numbers(name="word-list"):
    return index(name, "key", lambda: {"numbers": NUMBERS})["numbers"]


def is_cached():
    return bool(Cache.from_environment().get("scope", ["Text"]))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Of one of two indexes, in a home whose cache has a value."""
    monkeypatch.setenv("LESBAR_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LESBAR_CACHE", str(tmp_path / "cache"))
    numbers(), numbers("other")
    Cache.from_environment().put("scope", {"Text": b"value"})
    return next((home() / "indexes").glob("word-list-*"))


def zero_a_stretch(folder):
    with (folder / "numbers.npy").open("r+b") as file:
        file.seek(1000)
        file.write(bytes(100))


def delete_and_rebuild(folder):
    shutil.rmtree(folder)
    numbers()


def lose_the_checksum(folder):
    (home() / "checksums" / folder.name).unlink()


def test_what_is_intact_stays(folder, capsys):
    main(["resources", "verify"])
    assert "intact" in capsys.readouterr().out
    assert folder.exists()
    assert is_cached()


@pytest.mark.parametrize("damage", [zero_a_stretch, shutil.rmtree, delete_and_rebuild, lose_the_checksum])
def test_it_heals_an_index_and_the_values_made_from_it(folder, damage):
    damage(folder)
    assert verify_resources() == ["index 'word-list'"]
    assert not is_cached()
    assert np.array_equal(numbers(), NUMBERS)
    assert verify_resources() == []
