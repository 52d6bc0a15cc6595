"""Tiny encoders with random weights, saved as the real ones are."""

import string

import pytest

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

LETTERS = string.ascii_letters + string.digits + "äöüÄÖÜß.,?!"
WIDTH, DEPTH, POSITIONS = 16, 3, 42
_SIZES = {"hidden_size": WIDTH, "num_hidden_layers": DEPTH, "num_attention_heads": 2}
_BERT = _SIZES | {"intermediate_size": 24, "max_position_embeddings": POSITIONS}
KINDS = {
    "bert": _BERT,
    "xlm-roberta": _BERT,
    "distilbert": _SIZES | {"hidden_dim": 24, "max_position_embeddings": POSITIONS},
    "electra": _BERT | {"embedding_size": 8},
    "mpnet": _BERT,
    "gpt2": _SIZES | {"n_positions": POSITIONS, "bos_token_id": 0, "eos_token_id": 2},
}


def save_encoder(folder, kind="bert", seed=0):
    """A language model, head and all, with one token per character."""
    if kind == "xlm-roberta":
        vocabulary = [(token, -1.0) for token in ["<s>", "<pad>", "</s>", "<unk>", "▁", *LETTERS, "<mask>"]]
        tokenizer = transformers.XLMRobertaTokenizer(vocab=vocabulary)
    else:
        tokens = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", "[MASK]", *LETTERS, *(f"##{letter}" for letter in LETTERS)]
        tokenizer = transformers.BertTokenizer(vocab={token: i for i, token in enumerate(tokens)}, do_lower_case=False)
    config = transformers.AutoConfig.for_model(kind, vocab_size=len(tokenizer), pad_token_id=1, **KINDS[kind])
    torch.manual_seed(seed)
    with_head = transformers.AutoModelForCausalLM if kind == "gpt2" else transformers.AutoModelForMaskedLM
    model = with_head.from_config(config)
    for name, weight in model.named_parameters():  # fresh biases and norms are neutral, and would hide a mix-up
        weight.data += torch.randn_like(weight) * (0.05 if "position" in name else 0.2)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder
