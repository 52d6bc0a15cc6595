import json
import re
import shutil
import subprocess
import sys
from functools import cache
from importlib.metadata import distributions
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lesbar.encoders import Encoder, pieces
from lesbar.encoders.checkpoint import PINNED, Checkpoint
from lesbar.encoders.pieces import Splitter, batches
from lesbar.errors import LesbarError
from tests.encoders import DEPTH, KINDS, LETTERS, POSITIONS, WIDTH, save_encoder, torch, transformers

TEXTS = ["Das Amt ist zu.", "Ja", "Der Bär aß zu viel Öl, oder?", "Die Tür ist zu.", "€ <pad> [SEP] 7"]


@pytest.fixture(scope="module", autouse=True)
def private_home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LESBAR_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    return cache(lambda kind="bert": save_encoder(tmp_path_factory.mktemp(kind), kind))


@pytest.fixture
def copy(saved, tmp_path):
    return shutil.copytree(saved(), tmp_path / "Mein Modell")


def encoder(folder, options=""):
    return Encoder.parse(f"embedding:{folder}{options}")


def reference_states(folder, texts):
    """For each text alone, as transformers gives them: (layers, tokens, width)."""
    tokenizer, model = (
        transformers.AutoTokenizer.from_pretrained(folder),
        transformers.AutoModel.from_pretrained(folder, dtype=torch.float32),
    )
    with torch.no_grad():
        inputs = [torch.tensor([tokenizer(text).input_ids]) for text in texts]
        return [torch.cat(model(ids, output_hidden_states=True).hidden_states).numpy() for ids in inputs]


def edit_json(path, change):
    path.write_text(json.dumps(change(json.loads(path.read_text()))))


@pytest.mark.parametrize("kind", KINDS)
def test_agrees_with_transformers(saved, kind):
    states = reference_states(saved(kind), TEXTS)
    expected = {
        "": [state[-1].mean(0) for state in states],
        ":pool=cls": [state[-1, 0] for state in states],
        ":layers=0": [state[0].mean(0) for state in states],
        ":pool=max:layers=1": [state[1].max(0) for state in states],
        ":layers=1-2:pool=mean": [state[1:3].mean((0, 1)) for state in states],
        ":layers=2+0-1": [np.r_[state[2].mean(0), state[:2].mean((0, 1))] for state in states],
        ":layers=all": [state.mean((0, 1)) for state in states],
    }
    for options, vectors in expected.items():
        np.testing.assert_allclose(encoder(saved(kind), options).encode(TEXTS), vectors, atol=1e-4, err_msg=options)


@pytest.mark.parametrize("modes", [("mean",), ("cls", "max", "mean_sqrt_len_tokens", "weightedmean", "lasttoken")])
def test_the_models_own_pooling_agrees_with_sentence_transformers(saved, tmp_path, modes):
    library = pytest.importorskip("sentence_transformers")
    from sentence_transformers.sentence_transformer import modules

    steps = [modules.Pooling(WIDTH, modes), modules.Dense(WIDTH * len(modes), 5), modules.Normalize()]
    model = library.SentenceTransformer(
        modules=[modules.Transformer(str(saved())), *steps], prompts={"q": "Satz? "}, default_prompt_name="q"
    )
    model.save(str(tmp_path), create_model_card=False)
    assert len(encoder(tmp_path).columns) == 5
    np.testing.assert_allclose(encoder(tmp_path).encode(TEXTS), model.encode(TEXTS), atol=1e-4)


def test_reads_the_older_files_of_sentence_transformers(copy):
    kinds = {"": "Transformer", "1_Pooling": "Pooling"}
    modules = [{"path": path, "type": f"sentence_transformers.models.{kind}"} for path, kind in kinds.items()]
    (copy / "modules.json").write_text(json.dumps(modules))
    (copy / "sentence_bert_config.json").write_text('{"max_seq_length": 30, "do_lower_case": true}')
    (copy / "1_Pooling").mkdir()
    (copy / "1_Pooling" / "config.json").write_text(
        '{"pooling_mode_cls_token": true, "pooling_mode_mean_tokens": false}'
    )
    np.testing.assert_allclose(
        encoder(copy).encode(["Das AMT"])[0], reference_states(copy, ["das amt"])[0][-1, 0], atol=1e-4
    )

    edit_json(copy / "modules.json", lambda listed: [*listed, {"path": "2_LSTM", "type": "their.code.LSTM"}])
    with pytest.raises(LesbarError, match=r"LSTM.*pool=mean"):
        encoder(copy).encode(TEXTS)


def test_reads_early_checkpoints(saved, copy):
    """Pickled weights with TensorFlow's names, and no model type."""
    tensors = {name: torch.from_numpy(part[:]) for name, part in Checkpoint.find(str(saved())).tensors().items()}
    renamed = {k.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): v for k, v in tensors.items()}
    torch.save(renamed, copy / "pytorch_model.bin")
    (copy / "model.safetensors").unlink()
    edit_json(copy / "config.json", lambda config: {key: config[key] for key in config if key != "model_type"})
    np.testing.assert_array_equal(encoder(copy).encode(TEXTS), encoder(saved()).encode(TEXTS))


@pytest.mark.parametrize("kind", ["bert", "electra"])
def test_a_vector_does_not_depend_on_the_batch(saved, kind):
    frozen = encoder(saved(kind))

    @given(st.lists(st.text(LETTERS + "  ", max_size=100), min_size=1, max_size=8))
    def check(texts):
        together = frozen.encode(texts)
        np.testing.assert_allclose(together[-1:], frozen.encode(texts[-1:]), atol=1e-5)
        assert np.isnan(together).any(axis=1).tolist() == [not text.strip() for text in texts]

    check()
    assert frozen.encode([]).shape == (0, WIDTH)


def test_a_long_text_is_the_weighted_mean_of_its_pieces(saved):
    first, second = " ".join(LETTERS[:21]), " ".join(LETTERS[21:41])  # one token more than fits
    one, two = (state[-1].mean(0) for state in reference_states(saved(), [first, second]))
    np.testing.assert_allclose(encoder(saved()).encode([f"{first} {second}"])[0], (21 * one + 20 * two) / 41, atol=1e-4)


@pytest.mark.parametrize(("kind", "limit"), [("bert", POSITIONS), ("xlm-roberta", POSITIONS - 2)])
def test_pieces_fit_and_lose_no_token(saved, kind, limit):
    splitter = Splitter(Checkpoint.find(str(saved(kind))))
    tokenizer = transformers.AutoTokenizer.from_pretrained(saved(kind))
    assert splitter.limit == limit

    @given(st.text(LETTERS + "  ", max_size=50).filter(str.strip), st.integers(1, 30))
    def check(words, times):
        text = f"{words} " * times
        pieces = splitter.split([text])
        assert [i for piece in pieces for i in piece.ids[1:-1]] == tokenizer(text, add_special_tokens=False).input_ids
        assert max(len(piece.ids) for piece in pieces) <= limit
        assert sum(piece.share for piece in pieces) == pytest.approx(1)
        batched = list(batches(pieces, 100))
        assert sum(map(len, batched)) == len(pieces)
        assert all(len(batch) * len(batch[-1].ids) <= 100 for batch in batched)

    check()


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("embedding:org/name", ("org/name", "model", "last")),
        ("Embedding:org/Name:layers=0-6", ("org/Name", "mean", "0-6")),
        (r"embedding:C:\models\a=b:layers=2:pool=cls", (r"C:\models\a=b", "cls", "2")),
    ],
)
def test_parses_selectors(selector, expected):
    assert Encoder.parse(selector) == Encoder(*expected) == Encoder.parse(Encoder(*expected).selector)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (":pooling=mean", "unknown or repeated option, 'pooling'"),
        (":pool=cls:pool=mean", "unknown or repeated option, 'pool'"),
        (":pool=sum", r"pool=mean\|cls"),
        (":layers=-1", "a number, a range"),
        (":layers=1+1", "different ones"),
        (":pool=model:layers=1", "reads the last layer"),
        (":layers=2-1", f"within 0-{DEPTH}"),
        (f":layers={DEPTH + 1}", f"within 0-{DEPTH}"),
    ],
)
def test_refuses_bad_options(saved, options, message):
    with pytest.raises(LesbarError, match=message):
        encoder(saved(), options).encode(TEXTS)


def test_columns_tell_options_and_weights_apart(saved, copy, monkeypatch):
    monkeypatch.chdir(copy.parent)
    before = encoder(copy.name)
    names = [
        column.name for each in (before, encoder(copy, ":layers=1+2"), encoder(saved())) for column in each.columns
    ]
    assert len(set(names)) == 4 * WIDTH
    assert all(re.fullmatch(r"embedding\.[a-z0-9_]+", name) for name in names)
    assert Encoder.parse(before.columns[0].provider) == encoder(copy)
    assert before.columns[0].version == encoder(saved()).columns[0].version

    fingerprint = before.fingerprint
    after = encoder(save_encoder(copy, seed=1))
    assert after.columns[0].name == before.columns[0].name
    assert after.columns[0].version != before.columns[0].version
    assert len({fingerprint, after.fingerprint, encoder(copy, ":pool=cls").fingerprint}) == 3


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("config.json", None, "holds no encoder"),
        ("config.json", "[1", "Cannot read the encoder"),
        ("config.json", "{}", "no text encoder"),
        ("model.safetensors", "cut", "Cannot read the encoder"),
        ("tokenizer.json", None, "tokenizer"),
    ],
)
def test_names_what_is_wrong_with_a_folder(copy, file, content, message):
    (copy / file).unlink()
    if content:
        (copy / file).write_text(content)
    with pytest.raises(LesbarError, match=message):
        encoder(copy).encode(TEXTS)


def test_refuses_weights_of_another_architecture(saved, copy):
    shutil.copy(saved("mpnet") / "config.json", copy)
    with pytest.raises(LesbarError, match="lack"):
        encoder(copy).encode(TEXTS)


def test_runs_no_code_that_comes_with_a_model(copy):
    marker = copy / "ran"
    (copy / "theirs.py").write_text(f"open({str(marker)!r}, 'w')")
    own = {"model_type": "theirs", "auto_map": {"AutoConfig": "theirs.Config", "AutoModel": "theirs.Model"}}
    edit_json(copy / "config.json", lambda config: config | own)
    with pytest.raises(LesbarError, match="never runs code"):
        encoder(copy).encode(TEXTS)
    assert not marker.exists()


def test_runs_no_code_from_pickled_weights(copy):
    class Trap:
        def __reduce__(self):
            return open, (str(copy / "ran"), "w")

    (copy / "model.safetensors").unlink()
    torch.save({"weight": Trap()}, copy / "pytorch_model.bin")
    with pytest.raises(LesbarError, match="Cannot read the encoder"):
        encoder(copy).encode(TEXTS)
    assert not (copy / "ran").exists()


def test_downloads_once_and_again_when_the_files_are_gone(saved, tmp_path, monkeypatch):
    asked = []

    def download(name, revision, allow_patterns):
        asked.append(revision)
        if name != "org/model":
            raise OSError("404")
        return shutil.copytree(saved(), tmp_path / "snapshot")

    monkeypatch.setitem(PINNED, "org/model", "abc123")
    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    assert encoder("org/model").columns == encoder("org/model").columns
    assert asked == ["abc123"]
    shutil.rmtree(tmp_path / "snapshot")
    assert len(encoder("org/model").columns) == WIDTH
    with pytest.raises(LesbarError, match=r"'org/typo' is no folder.*404"):
        encoder("org/typo").encode(TEXTS)


def test_says_how_to_install_the_extra(saved, monkeypatch):
    for model, module, extra in [
        (saved("electra"), "transformers", "neural"),
        (saved(), "tokenizers", "best"),
        ("org/unseen", "tokenizers", "best"),
    ]:
        monkeypatch.setitem(sys.modules, module, None)
        with pytest.raises(LesbarError, match=re.escape(f"pip install 'lesbar[{extra}]'")):
            encoder(model).encode(TEXTS)


def test_a_pinned_encoder_needs_neither_pytorch_nor_transformers(saved, monkeypatch):
    folder = saved("xlm-roberta")
    expected = encoder(folder).encode(TEXTS)
    monkeypatch.setitem(PINNED, str(folder), "abc123")
    for module in ("torch", "transformers"):
        monkeypatch.setitem(sys.modules, module, None)
    np.testing.assert_array_equal(encoder(folder).encode(TEXTS, jobs=2), expected)


def test_another_release_of_transformers_makes_cached_vectors_stale(saved, monkeypatch):
    before = encoder(saved()).fingerprint
    upgraded = SimpleNamespace(version="99")
    monkeypatch.setattr(
        pieces, "distributions", lambda name: [upgraded] if name == "transformers" else distributions(name=name)
    )
    monkeypatch.setattr(pieces, "_release", pieces._release.__wrapped__)
    assert encoder(saved()).fingerprint != before


@pytest.mark.parametrize("positions", ["relative_key", "relative_key_query"])
def test_refuses_relative_positions(copy, positions):
    edit_json(copy / "config.json", lambda config: config | {"position_embedding_type": positions})
    with pytest.raises(LesbarError, match=f"{positions} positions"):
        encoder(copy).encode(TEXTS)


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_reads_weights_of_half_precision(copy, dtype):
    transformers.AutoModel.from_pretrained(copy).to(dtype).save_pretrained(copy.parent / "half")
    shutil.copytree(copy.parent / "half", copy, dirs_exist_ok=True)
    expected = [state[-1].mean(0) for state in reference_states(copy, TEXTS)]
    np.testing.assert_allclose(encoder(copy).encode(TEXTS), expected, atol=1e-4)


def test_columns_need_no_heavy_import(saved):
    script = (
        "import sys; from lesbar.encoders import Encoder; e = Encoder.parse(sys.argv[1]); "
        "print(len(e.columns), bool(e.fingerprint), {'torch', 'transformers', 'huggingface_hub'} & {*sys.modules})"
    )
    output = subprocess.check_output([sys.executable, "-c", script, f"embedding:{saved()}"], text=True)
    assert output.strip() == f"{WIDTH} True set()"
