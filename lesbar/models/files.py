"""Model files: a ZIP archive of `model.json` and NumPy arrays."""

import json
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from lesbar.errors import LesbarError
from lesbar.files.locations import as_path, local_file
from lesbar.models import storage
from lesbar.models.predictors import Prediction, Predictor
from lesbar.models.scaling import Floats
from lesbar.tables.recipe import Recipe

FORMAT = "lesbar-model"
FORMAT_VERSION = 3
MANIFEST = "model.json"
BUNDLED = {name: Path(__file__).parent / "bundled" / f"{name}.lesbar" for name in ("fast", "best")}
MAX_UNPACKED = 8 * 2**30
MAX_MANIFEST = 64 * 2**20
MAX_COMPRESSED = 16 * 2**20  # larger arrays are weights, which compress slowly and hardly at all


@dataclass(frozen=True)
class Model:
    """A trained model, with what it takes to compute its features for new texts."""

    name: str  # as given to `--model` in training
    predictor: Predictor
    recipe: Recipe  # only the columns that it reads
    target: str
    scale: tuple[float, float] | None = None  # the ends of the rating scale, if they were stated
    reads_text: bool = False
    card: dict[str, Any] = field(default_factory=dict)  # how it was trained, for people to read
    level_cuts: tuple[float, ...] = ()  # the scores at which one CEFR level gives way to the next
    labels: tuple[str, ...] = ()  # if the target has labels in place of ratings
    ordered: bool = False  # the labels are levels, which `predict` numbers from 1
    counts_frames: bool = False  # a text's score is the mean of all its sentences, as before format 3, not of its prose

    def predict(self, values: Floats, texts: Sequence[str] | None = None) -> Prediction:
        """Mean and standard deviation of the rating, not clipped to `scale`. `values` has the recipe's columns."""
        return self.predictor.predict(np.asarray(values, dtype=np.float64), texts)

    def probabilities(self, values: Floats, texts: Sequence[str] | None = None) -> Floats:
        """Of each of `labels`, for each row."""
        return self.predictor.probabilities(np.asarray(values, dtype=np.float64), texts)

    def save(self, path: str | PathLike[str]) -> None:
        from lesbar.files.atomic import replacing

        arrays: dict[str, np.ndarray] = {}
        manifest = {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            **vars(self),
            "predictor": storage.encode(self.predictor, arrays),
            "recipe": self.recipe.to_dict(),
        }
        with replacing(as_path(path)) as temporary, zipfile.ZipFile(temporary, "w", zipfile.ZIP_DEFLATED) as archive:
            # Members opened by name carry no date, so the same model gives the same bytes.
            with archive.open(MANIFEST, "w") as member:
                member.write(json.dumps(manifest).encode())
            for name, array in arrays.items():
                entry = name if array.nbytes <= MAX_COMPRESSED else zipfile.ZipInfo(name)
                with archive.open(entry, "w", force_zip64=True) as member:
                    np.lib.format.write_array(member, array, allow_pickle=False)


def locate(name_or_path: str | PathLike[str]) -> Path:
    """The file of a bundled model, or the given one."""
    path = BUNDLED[name_or_path] if isinstance(name_or_path, str) and name_or_path in BUNDLED else as_path(name_or_path)
    if not path.is_file():
        raise LesbarError(f"There is no model file {path}. Name {', '.join(BUNDLED)} or a file from `lesbar train`.")
    return local_file(path)


def load(name_or_path: str | PathLike[str]) -> Model:
    """A bundled model by its name, or a model file."""
    path = locate(name_or_path)
    with path.open("rb") as file:
        try:
            return _read(zipfile.ZipFile(file), path)
        except LesbarError:
            raise
        except Exception as error:  # damaged bytes make zipfile, zlib, json and NumPy raise a dozen kinds
            raise LesbarError(
                f"{path} is truncated, damaged or not a lesbar model. Copy it again, or make one with `lesbar train`."
            ) from error


def _read(archive: zipfile.ZipFile, path: Path) -> Model:
    unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > MAX_UNPACKED or archive.getinfo(MANIFEST).file_size > MAX_MANIFEST:
        raise LesbarError(f"{path} unpacks to more than a model may ({MAX_UNPACKED >> 30} GB). Train it again.")
    manifest = dict(json.loads(archive.read(MANIFEST)))
    if manifest.pop("format") != FORMAT:
        raise ValueError("another format")
    if (version := manifest.pop("version")) > FORMAT_VERSION:
        raise LesbarError(f"{path} has format version {version}, from a later release: pip install -U lesbar.")

    def read_array(name: str) -> np.ndarray:
        with archive.open(name) as member:
            array = np.lib.format.read_array(member, allow_pickle=False)
            if member.read(1):  # the checksum is only verified at the end
                raise ValueError("the array has the wrong size")
        return array

    predictor = storage.decode(manifest["predictor"], read_array)
    if not isinstance(predictor, Predictor):
        raise TypeError("no predictor")
    manifest = {key: tuple(value) if isinstance(value, list) else value for key, value in manifest.items()}
    manifest.setdefault("counts_frames", version < 3)
    return Model(**{**manifest, "predictor": predictor, "recipe": Recipe.from_dict(manifest["recipe"])})
