"""Clauses, moods, cases, tags and lemmas against the trees of UD German GSD, also in capitals and Swiss spelling.

python -m benchmarks.treebank
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.common import DATA
from lesbar.annotation.parsing import add_layers, run_spacy
from lesbar.annotation.pipeline import annotate
from lesbar.annotation.tokenize import tokenize
from lesbar.annotation.tokens import Tokens, has_morph
from lesbar.german import clauses, verbs
from lesbar.german.word_classes import is_finite_verb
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


def adverbial_clauses(words: Sequence[Word]) -> int:
    """A finite clause with a subordinating conjunction other than "dass" or "ob"."""
    finite = {word.id for word in words if "VerbForm=Fin" in word.morph}
    finite |= {word.head for word in words if word.id in finite and word.label.startswith(("aux", "cop"))}
    marks = (word for word in words if word.tag == "KOUS" and word.form.lower() not in ("dass", "daß", "das", "ob"))
    return len({word.head for word in marks} & finite)


# Our rule, and the treebank's.
CLAUSES = {
    "clause.finite": (is_finite_verb, finite_verbs),
    "clause.relative": (clauses.relative_clauses.at, relative_clauses),
    "Adverbial clauses": (clauses.adverbial_clauses.at, adverbial_clauses),
    "clause.passive": (verbs.passives.at, passives),
}
MOODS = {
    "Indicative": ("Mood=Ind",),
    "Konjunktiv I": ("Mood=Sub", "Tense=Pres"),
    "Konjunktiv II": ("Mood=Sub", "Tense=Past"),
}
CASES = {"Nominative": "Case=Nom", "Genitive": "Case=Gen", "Dative": "Case=Dat", "Accusative": "Case=Acc"}
SPELLINGS: dict[str, Callable[[str], str]] = {
    "As written": str,
    "In capitals": str.upper,
    "With ss for ß": lambda text: text.replace("ß", "ss"),
}


def counts(sentences: Sequence[Sentence], *, inflection: bool = False) -> dict[str, np.ndarray]:
    """For each construction, one row per sentence: our count and the treebank's."""
    t = annotate([sentence.text for sentence in sentences], Resources(), "sentence", ["syntax"])
    gold = [sentence.words for sentence in sentences]
    pairs = {name: (t.texts.count(rule(t)), list(map(count, gold))) for name, (rule, count) in CLAUSES.items()}
    for name, features in MOODS.items() if inflection else ():
        ours = np.all([is_finite_verb(t), *(has_morph(t, feature) for feature in features)], axis=0)
        pairs[name] = t.texts.count(ours), [sum(all(f in w.morph for f in features) for w in words) for words in gold]
    for name, case in CASES.items() if inflection else ():
        ours = t.tag.isin("NN") & has_morph(t, case)
        pairs[name] = t.texts.count(ours), [sum(w.tag == "NN" and case in w.morph for w in words) for words in gold]
    return {name: np.column_stack(pair) for name, pair in pairs.items()}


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
    print("| Text | Count | In the treebank | Precision | Recall | F1 |\n|---|---|--:|--:|--:|--:|")
    for spelling, respell in SPELLINGS.items():
        respelled = [replace(sentence, text=respell(sentence.text)) for sentence in sentences]
        for name, pairs in counts(respelled, inflection=respell is str).items():
            print("| {} | {} | {} | {:.3f} | {:.3f} | {:.3f} |".format(spelling, name, *agreement(pairs)))
    plain = tokenize([sentence.text for sentence in sentences], Resources(), "sentence")
    print("\n| | Tags right | Lemmas of nouns and verbs right |\n|---|---|---|")
    for name, tokens in {"spaCy": run_spacy(plain, ["syntax"]), "Corrected": add_layers(plain, ["syntax"])}.items():
        print("| {} | {:.1%} | {:.1%} |".format(name, *accuracy(tokens, sentences)))


if __name__ == "__main__":
    main()
