"""Surprisal, against minicons and against the model itself."""

import numpy as np
import pytest

import lesbar
from lesbar import LesbarError
from tests.encoders import POSITIONS, save_encoder, torch, transformers

TEXTS = ["Das Amt ist zu.", "Wer zahlt, bekommt Geld?", "Ja"]


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    return {kind: save_encoder(tmp_path_factory.mktemp(kind), kind) for kind in ("bert", "gpt2")}


def bits(texts, model, **options):
    return lesbar.annotate(texts, f"surprisal:{model}", cache=False, **options)["word.surprisal"].to_numpy()


@pytest.mark.parametrize("model", ["distilbert/distilgpt2", "distilbert/distilbert-base-uncased"])
def test_a_word_has_the_sum_of_what_minicons_gives_its_pieces(model):
    benchmark = pytest.importorskip("benchmarks.surprisal")
    try:
        peer = benchmark.peer_of(model, "uncased" in model)
    except OSError:
        pytest.skip("needs the model")
    texts, expected = ["Das Wohngeld kommt morgen", "Wir zahlen den Zuschuss"], []
    for text, pieces in zip(texts, benchmark.pieces_by_minicons(peer, texts), strict=True):
        words = peer.tokenizer(text, add_special_tokens=False).word_ids()
        expected += np.bincount(words, [value for _, value in pieces]).tolist()
    np.testing.assert_allclose(bits(texts, model), expected, atol=0.001)


@pytest.mark.parametrize("kind", ["bert", "gpt2"])
def test_a_value_does_not_depend_on_its_batch(models, kind):
    alone = np.concatenate([bits([text], models[kind]) for text in TEXTS])
    np.testing.assert_allclose(bits(["", *TEXTS], models[kind]), alone, atol=1e-4)


def test_a_long_text_is_read_through_a_sliding_window(models):
    letters = np.random.default_rng(0).choice(list("abcdef"), 3 * POSITIONS)  # each is a word of one piece
    found = bits([" ".join(letters)], f"{models['gpt2']}:window=9")
    model = transformers.AutoModelForCausalLM.from_pretrained(models["gpt2"])
    tokenizer = transformers.AutoTokenizer.from_pretrained(models["gpt2"])
    ids = tokenizer.convert_tokens_to_ids(letters.tolist())
    for place in (0, 7, 8, 11, 12, 100):
        start = max(place // 4 - 1, 0) * 4  # a window has room for 8 pieces, and moves on by 4
        with torch.no_grad():
            logits = model(torch.tensor([[tokenizer.cls_token_id, *ids[start:place]]])).logits[0, -1]
        assert found[place] == pytest.approx(-logits.log_softmax(0)[ids[place]].item() / np.log(2), abs=0.001)


@pytest.mark.parametrize("kind", ["bert", "gpt2"])
def test_the_columns_of_a_text_sum_up_its_words(models, kind):
    words = lesbar.annotate(TEXTS, f"surprisal:{models[kind]}").query("pos != 'PUNCT'").groupby("source_row")
    expected = words["word.surprisal"].agg(["mean", "max", lambda values: values.std(ddof=0)])
    matrix = lesbar.featurize([*TEXTS, ""], f"surprisal:{models[kind]}")
    np.testing.assert_allclose(matrix, [*expected.to_numpy(), [np.nan] * 3], atol=1e-4)


def test_a_model_on_surprisal_scores_raw_text(models):
    texts = [f"Das Amt {'ist sehr ' * count}zu." for count in range(8)]
    matrix = lesbar.featurize(texts, f"token.words,surprisal:{models['gpt2']}").assign(rating=range(8))
    model = lesbar.train(matrix, "rating", model="ridge")
    np.testing.assert_allclose(lesbar.score(texts, model)["score"], lesbar.score(matrix, model)["score"], atol=1e-4)


@pytest.mark.parametrize(("option", "message"), [("window=2", "8 or more"), ("window=999", "at most"), ("x=1", "'x'")])
def test_a_wrong_option_is_named(models, option, message):
    with pytest.raises(LesbarError, match=message):
        bits(TEXTS, f"{models['gpt2']}:{option}")
