"""Clause and passive counts, and our corrections to tags and lemmas, against the trees of UD German GSD.

python -m benchmarks.treebank
"""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.common import DATA
from lesbar.annotation.corrections import correct
from lesbar.annotation.parsing import run_spacy
from lesbar.annotation.pipeline import annotate
from lesbar.annotation.tokenize import tokenize
from lesbar.annotation.tokens import Tokens
from lesbar.features import clause
from lesbar.resources.choice import Resources

TREEBANK = Path("ud_gsd", "de_gsd-ud-dev.conllu")


class Word(NamedTuple):
    id: str
    form: str
    lemma: str
    pos: str
    tag: str
    morph: str
    head: str
    label: str


@dataclass(frozen=True)
class Sentence:
    text: str
    words: list[Word]


class Agreement(NamedTuple):
    gold: int
    precision: float
    recall: float
    f1: float


def read(path: Path) -> list[Sentence]:
    sentences = []
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        lines = block.splitlines()
        text = next(line.removeprefix("# text = ") for line in lines if line.startswith("# text = "))
        rows = (line.split("\t") for line in lines)
        sentences.append(Sentence(text, [Word(*row[:8]) for row in rows if row[0].isdigit()]))
    return sentences


def finite_verbs(words: Sequence[Word]) -> int:
    return sum("VerbForm=Fin" in word.morph for word in words)


def relative_clauses(words: Sequence[Word]) -> int:
    """An `acl` with a relative pronoun that no other clause lies between."""
    by_id = {word.id: word for word in words}
    clause_labels = ("acl", "advcl", "ccomp", "csubj", "parataxis", "root")
    found = set()
    for word in words:
        if word.tag.startswith("PREL") or ("Rel" in word.morph and word.tag.startswith("PW")):
            while not word.label.startswith(clause_labels):
                word = by_id[word.head]
            found.add(word)
    return sum(word.label in ("acl", "acl:relcl") for word in found)


def passives(words: Sequence[Word]) -> int:
    return sum(word.label == "aux:pass" and word.lemma == "werden" for word in words)


GOLD = {"clause.finite": finite_verbs, "clause.relative": relative_clauses, "clause.passive": passives}


def counts(sentences: Sequence[Sentence]) -> dict[str, np.ndarray]:
    """For each column, one row per sentence: our count and the treebank's."""
    tokens = annotate([sentence.text for sentence in sentences], Resources(), "sentence", ["syntax"])
    ours = {feature.name: feature.compute for feature in clause.family.features}
    return {
        name: np.column_stack([ours[name](tokens), [count(sentence.words) for sentence in sentences]])
        for name, count in GOLD.items()
    }


def agreement(pairs: np.ndarray) -> Agreement:
    """A sentence's hits are the smaller of its two counts."""
    hits, (ours, gold) = pairs.min(axis=1).sum(), pairs.sum(axis=0)
    return Agreement(int(gold), hits / ours, hits / gold, 2 * hits / (ours + gold))


def accuracy(tokens: Tokens, sentences: Sequence[Sentence]) -> tuple[float, float]:
    """The share of right tags, and of right lemmas among nouns and verbs, on the tokens that both sides have."""
    tags, lemmas = [], []
    for row, sentence in enumerate(sentences):
        ours = np.flatnonzero(tokens.texts.index == row)
        matcher = SequenceMatcher(None, tokens.form[ours].tolist(), [word.form for word in sentence.words], False)
        for start, gold_start, size in matcher.get_matching_blocks():
            for token, word in zip(ours[start : start + size], sentence.words[gold_start:], strict=False):
                tags.append(tokens.tag.at(token) == word.tag.replace("PAV", "PROAV"))
                # The treebank leaves a separated particle out of its verb's lemma.
                separated = any(other.head == word.id and other.label == "compound:prt" for other in sentence.words)
                if word.pos in ("NOUN", "VERB", "AUX") and not separated:
                    lemmas.append(tokens.lemma.at(token) == word.lemma)
    return float(np.mean(tags)), float(np.mean(lemmas))


def main() -> None:
    sentences = read(DATA / TREEBANK)
    parts = {"all": slice(None), "1st, 3rd, ...": slice(0, None, 2), "2nd, 4th, ...": slice(1, None, 2)}
    print("| Column | Sentences | In the treebank | Precision | Recall | F1 |\n|---|---|---|---|---|---|")
    for name, pairs in counts(sentences).items():
        for part, rows in parts.items():
            print("| `{}` | {} | {} | {:.3f} | {:.3f} | {:.3f} |".format(name, part, *agreement(pairs[rows])))
    parsed = run_spacy(tokenize([sentence.text for sentence in sentences], Resources(), "sentence"), ["syntax"])
    print("\n| | Tags right | Lemmas of nouns and verbs right |\n|---|---|---|")
    for name, tokens in {"spaCy": parsed, "Corrected": correct(parsed)}.items():
        print("| {} | {:.1%} | {:.1%} |".format(name, *accuracy(tokens, sentences)))


if __name__ == "__main__":
    main()
