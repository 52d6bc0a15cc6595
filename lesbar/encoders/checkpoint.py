"""An encoder's files: found or downloaded, identified, and read without running anything from them."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lesbar.errors import LesbarError, log, require
from lesbar.resources.home import Arrays, digest, home, index, sha256, stamp

Floats = NDArray[np.float32]

# The encoders of the bundled scorer. Their repositories may change, and the scorer needs these very files.
PINNED = {
    "FacebookAI/xlm-roberta-base": "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    "sentence-transformers/distiluse-base-multilingual-cased-v1": "826fee3d516ebb14987355af373f5b69101c7006",
}
_MODULES = "[0-9]*_*"  # the folders of a sentence-transformers model
_SETTINGS = ("*.json", "*.txt", "*.model")
# In the order of preference.
_WEIGHTS = ("model.safetensors", "model-*-of-*.safetensors", "pytorch_model.bin", "pytorch_model-*-of-*.bin")


def neural(module: str) -> Any:
    return require(module, extra="neural", purpose="A neural model, surprisal or this encoder")


def light(module: str) -> Any:
    """A library of the extra that needs no PyTorch."""
    return require(module, extra="best", purpose="An encoder")


def model_and_options(selector: str, known: Collection[str], usage: str) -> tuple[str, dict[str, str]]:
    """Of `PROVIDER:MODEL[:OPTION=VALUE]`. The model is a hub name, or a folder as an absolute path."""
    # Options are taken from the end, as a Windows path has a colon of its own.
    model, options = selector.partition(":")[2], {}
    while found := re.fullmatch(r"(.*):(\w+)=([^:]*)", model):
        model, option, value = found.groups()
        if option not in known or option in options:
            raise LesbarError(f"'{selector}' has an unknown or repeated option, '{option}'. {usage}")
        options[option] = value
    if not model:
        raise LesbarError(f"Cannot read '{selector}'. {usage}")
    folder = Path(model).expanduser()
    return str(folder.absolute()) if folder.is_dir() else model, options


def slug(model: str, selector: str, *details: str) -> str:
    """The model's part of a column's name. It ends in a digest, as two publishers or folders may use one name."""
    words = re.sub(r"[^a-z0-9]+", "_", " ".join([Path(model).name, *details]).lower()).strip("_")
    return f"{words}_{digest(selector)[:4]}"


@dataclass(frozen=True)
class Checkpoint:
    name: str  # as the user gave it
    folder: Path

    @classmethod
    def find(cls, name: str) -> Self:
        """A folder, or a model of the Hugging Face hub, which is downloaded on first use."""
        folder = Path(name).expanduser()
        if not folder.is_dir():
            folder = _downloaded(name)
        if not _holds_model(folder):
            raise LesbarError(
                f"'{name}' holds no encoder: it needs config.json and model.safetensors or pytorch_model.bin, "
                "as save_pretrained() writes them."
            )
        return cls(name, folder)

    def settings(self, file: str) -> Any:
        """The content of a JSON file; empty if the model has no such file."""
        path = self.folder / file
        with self.reading():
            return json.loads(path.read_bytes()) if path.is_file() else {}

    @cached_property
    def config(self) -> dict[str, Any]:
        with self.reading():
            config = dict(self.settings("config.json"))
        if "model_type" not in config and str(config.get("architectures")).startswith("['Bert"):
            config["model_type"] = "bert"  # early checkpoints, GBERT among them, do not say so
        if (positions := config.get("position_embedding_type")) in ("relative_key", "relative_key_query"):
            raise LesbarError(  # transformers 5 would run them as absolute ones, without a word
                f"'{self.name}' has {positions} positions, which lesbar does not run. Choose another encoder."
            )
        return config

    @property
    def width(self) -> int:
        return self.size("hidden_size", "dim", "d_model", "n_embd")

    @property
    def depth(self) -> int:
        return self.size("num_hidden_layers", "n_layers", "num_layers", "n_layer", "encoder_layers")

    def size(self, *synonyms: str) -> int:
        for key in synonyms:
            if key in self.config:
                return int(self.config[key])
        raise LesbarError(f"'{self.name}' is no text encoder: its config.json has no {synonyms[0]}. Choose another.")

    @cached_property
    def stamp(self) -> str:
        """Changes when any of the model's files does."""
        return stamp(path for pattern in (*_SETTINGS, *_WEIGHTS) for path in self._files(pattern))

    @cached_property
    def version(self) -> str:
        """A digest of the weights, the same on every machine."""

        def build() -> Arrays:
            hashes = []
            for folder in sorted({path.parent for pattern in _WEIGHTS for path in self._files(pattern)}):
                hashes += [bytes.fromhex(sha256(path)) for path in _weight_files(folder)]
            return {"version": np.array([digest(*hashes)[:12]])}

        return str(index("encoder-version", self.stamp, build)["version"][0])

    def tensors(self, subfolder: str = "") -> dict[str, Any]:
        """The stored weights by name. Indexing one gives an array, so layers and words that go unused are not read."""
        import ml_dtypes  # noqa: F401 (teaches NumPy bfloat16)

        safetensors = light("safetensors")
        tensors: dict[str, Any] = {}
        with self.reading():
            for path in _weight_files(self.folder / subfolder):
                if path.suffix == ".safetensors":
                    file = safetensors.safe_open(path, "numpy")
                    tensors |= {name: file.get_slice(name) for name in file.keys()}  # noqa: SIM118 (no dict)
                else:
                    stored = neural("torch").load(path, "cpu", weights_only=True)
                    tensors |= {name: tensor.float().numpy() for name, tensor in stored.items()}
        return tensors

    def from_library(self, loader: str, **options: Any) -> Any:
        """What an Auto class of transformers makes of the files."""
        transformers = neural("transformers")
        kind = self.config.get("model_type")
        if kind not in transformers.CONFIG_MAPPING:
            raise LesbarError(
                f"transformers does not know the architecture of '{self.name}' ({kind}), and lesbar never runs code "
                "that comes with a model. Choose another encoder."
            )
        with self.reading(), _quiet(transformers.logging):
            config = transformers.CONFIG_MAPPING[kind].from_dict(dict(self.config))
            return getattr(transformers, loader).from_pretrained(
                self.folder, config=config, trust_remote_code=False, local_files_only=True, **options
            )

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except LesbarError:
            raise
        except Exception as error:  # the Rust libraries raise plain exceptions
            raise LesbarError(
                f"Cannot read the encoder '{self.name}': {_first_line(error)} "
                f"Check the files in {self.folder}, or choose another encoder."
            ) from error

    def _files(self, pattern: str) -> list[Path]:
        return [*self.folder.glob(pattern), *self.folder.glob(f"{_MODULES}/{pattern}")]


def _weight_files(folder: Path) -> list[Path]:
    return next((files for pattern in _WEIGHTS if (files := sorted(folder.glob(pattern)))), [])


def _holds_model(folder: Path) -> bool:
    return (folder / "config.json").is_file() and bool(_weight_files(folder))


def _downloaded(name: str) -> Path:
    """A note of each finished download spares later runs the network; the hub's cache may hold half a model."""
    note = home() / "encoders" / digest(name + PINNED.get(name, ""))
    with suppress(OSError):
        folder = Path(note.read_text(encoding="utf-8"))
        if _holds_model(folder):
            return folder
    folder = _download(name)
    with suppress(OSError):  # a read-only home costs time, not results
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(str(folder), encoding="utf-8")
    return folder


def _download(name: str) -> Path:
    for module in ("safetensors", "tokenizers"):  # say what is missing before fetching a gigabyte
        light(module)
    hub = light("huggingface_hub")
    try:
        log.info("Fetching the encoder %s. This happens once.", name)
        for weights in _WEIGHTS:
            patterns = [*_SETTINGS, weights, f"{_MODULES}/{weights}"]
            folder = Path(hub.snapshot_download(name, revision=PINNED.get(name), allow_patterns=patterns))
            if _weight_files(folder):
                break
    except Exception as error:  # the client's errors have no common base
        raise LesbarError(
            f"The encoder '{name}' is no folder, and could not be downloaded from the Hugging Face hub: "
            f"{_first_line(error)} Check the name and the connection, or give the folder of a saved model."
        ) from error
    return folder


@contextmanager
def _quiet(log: Any) -> Iterator[None]:
    """transformers lists every unused weight of a language model's head, and draws a progress bar."""
    verbosity, had_bars = log.get_verbosity(), log.is_progress_bar_enabled()
    log.set_verbosity_error()
    log.disable_progress_bar()
    try:
        yield
    finally:
        log.set_verbosity(verbosity)
        if had_bars:
            log.enable_progress_bar()


def _first_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".") + "."
