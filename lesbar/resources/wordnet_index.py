"""Turn a WN-LMF file into the arrays of a `Wordnet`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

import numpy as np

from lesbar.errors import LesbarError
from lesbar.resources.hashing import hash_strings
from lesbar.resources.home import Arrays

# German makes no difference in form between adjectives and adverbs, and wordnets list them either way.
WORD_CLASSES = {"n": 0, "v": 1, "a": 2, "s": 2, "r": 2}
MEASURES = ("senses", "depth", "hyponyms", "hypernyms", "synonyms", "definition_length")

_UPWARDS, _DOWNWARDS = ("hypernym", "instance_hypernym"), ("hyponym", "instance_hyponym")
_NEAREST_ANCESTORS = 64  # bounds the index where a faulty wordnet gives a synset thousands

Element = Mapping[str, Any]


class _Taxonomy:
    """Hypernymy within each part of speech. The synsets on a cycle are one concept, so every chain ends."""

    def __init__(self, synsets: Mapping[str, Element]) -> None:
        links = set(_hypernym_links(synsets))
        self.hypernyms: dict[str, int] = defaultdict(int)
        self.hyponyms: dict[str, int] = defaultdict(int)
        self.concept = _strong_components(list(synsets), links)
        self._parents: dict[int, set[int]] = {concept: set() for concept in self.concept.values()}
        for lower, upper in links:
            self.hypernyms[lower] += 1
            self.hyponyms[upper] += 1
            if self.concept[lower] != self.concept[upper]:
                self._parents[self.concept[lower]].add(self.concept[upper])

        self.depth: dict[int, int] = {}  # the longest way to a top concept
        self._height: dict[int, int] = {}  # the shortest
        for concept in TopologicalSorter(self._parents).static_order():
            self.depth[concept] = max((self.depth[parent] + 1 for parent in self._parents[concept]), default=0)
            self._height[concept] = min((self._height[parent] + 1 for parent in self._parents[concept]), default=0)

    def ancestors(self, concept: int) -> list[tuple[int, int]]:
        """The concept, those above it and one root above all top concepts, each with the steps up to it."""
        steps = {concept: 0}
        queue = [concept]
        for lower in queue:
            for upper in sorted(self._parents[lower]):
                if upper not in steps and len(steps) < _NEAREST_ANCESTORS:
                    steps[upper] = steps[lower] + 1
                    queue.append(upper)
        return [*steps.items(), (len(self._parents), self._height[concept] + 1)]


def build(file: Path) -> Arrays:
    lexicons = _read(file)
    synsets = {synset["id"]: synset for lexicon in lexicons for synset in lexicon.get("synsets", [])}
    senses = _senses(lexicons, synsets)
    if not senses:
        raise LesbarError(f"The wordnet '{file}' has no noun, verb or adjective with a synset. Give --wordnet another.")
    taxonomy = _Taxonomy(synsets)
    members = defaultdict(set)
    for (lemma, _), of_entry in senses.items():
        for synset in of_entry:
            members[synset].add(lemma)

    lemmas = list(dict.fromkeys(lemma for lemma, _ in senses))
    row_of = {lemma: row for row, lemma in enumerate(lemmas)}
    entries = np.full((len(lemmas) + 1, len(set(WORD_CLASSES.values()))), -1)
    measures = np.full((len(senses) + 1, len(MEASURES)), np.nan)
    ancestors: list[tuple[int, int]] = []
    spans = []
    for entry, ((lemma, word_class), of_entry) in enumerate(senses.items()):
        entries[row_of[lemma], word_class] = entry
        measures[entry] = (
            len(of_entry),
            max(taxonomy.depth[taxonomy.concept[synset]] for synset in of_entry),
            sum(taxonomy.hyponyms[synset] for synset in of_entry),
            sum(taxonomy.hypernyms[synset] for synset in of_entry),
            sum(len(members[synset]) for synset in of_entry) / len(of_entry),
            sum(_definition_length(synsets[synset]) for synset in of_entry),
        )
        start = len(ancestors)
        ancestors += taxonomy.ancestors(taxonomy.concept[of_entry[0]])
        spans.append((start, len(ancestors)))

    keys = hash_strings(lemmas)
    order = np.argsort(keys)
    return {
        "name": np.array([" ".join(f"{lexicon['id']}:{lexicon['version']}" for lexicon in lexicons)]),
        "keys": keys[order],
        "entries": entries[[*order, -1]],
        "measures": measures,
        "ancestor_spans": np.array(spans),
        "ancestors": np.array(ancestors, np.int32),
    }


def _read(file: Path) -> list[Any]:
    import wn.lmf
    import wn.project

    try:
        return [
            lexicon
            for package in wn.project.iterpackages(file)
            for lexicon in wn.lmf.load(package.resource_file(), progress_handler=None)["lexicons"]
        ]
    except (wn.Error, AssertionError, KeyError, EOFError) as error:  # wn checks required attributes by assert
        raise LesbarError(
            f"'{file}' is not a wordnet in WN-LMF ({error or 'an attribute is missing'}). Give --wordnet such a file."
        ) from error


def _senses(lexicons: Iterable[Element], synsets: Mapping[str, Element]) -> dict[tuple[str, int], list[str]]:
    """The synsets of each lemma in each word class, in the order of the file."""
    senses: dict[tuple[str, int], dict[str, None]] = defaultdict(dict)
    for entry in (entry for lexicon in lexicons for entry in lexicon.get("entries", [])):
        lemma = entry.get("lemma") or {}
        for sense in entry.get("senses", []):
            if lemma.get("partOfSpeech") in WORD_CLASSES and sense.get("synset") in synsets:
                senses[lemma["writtenForm"].lower(), WORD_CLASSES[lemma["partOfSpeech"]]][sense["synset"]] = None
    return {key: list(of_entry) for key, of_entry in senses.items()}


def _hypernym_links(synsets: Mapping[str, Element]) -> Iterable[tuple[str, str]]:
    """(hyponym, hypernym), whichever of the two states the link."""
    word_class = {name: WORD_CLASSES.get(synset.get("partOfSpeech", "")) for name, synset in synsets.items()}
    for name, synset in synsets.items():
        for relation in synset.get("relations", []):
            target = relation["target"]
            if target != name and target in synsets and word_class[target] == word_class[name]:
                if relation["relType"] in _UPWARDS:
                    yield name, target
                elif relation["relType"] in _DOWNWARDS:
                    yield target, name


def _strong_components(names: list[str], links: set[tuple[str, str]]) -> dict[str, int]:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    number = {name: position for position, name in enumerate(names)}
    lower, upper = np.array(sorted((number[one], number[other]) for one, other in links), np.int32).reshape(-1, 2).T
    graph = coo_array((np.ones(len(lower)), (lower, upper)), shape=(len(names), len(names)))
    return dict(zip(names, connected_components(graph, connection="strong")[1].tolist(), strict=True))


def _definition_length(synset: Element) -> int:
    """In words, of the first definition."""
    return sum(len(definition["text"].split()) for definition in synset.get("definitions", [])[:1])
