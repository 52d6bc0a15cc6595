"""Write what lesbar sees in a few pages of text, so that a diff shows what a change does: python -m scripts.snapshot

Stored matrices and models trust the versions, so a column may only change with its own or with the annotation's.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import lesbar
from lesbar.annotation import pipeline
from lesbar.annotation.arrays import Groups
from lesbar.annotation.tokens import Tokens
from lesbar.features.aggregators import Aggregate
from lesbar.features.catalog import builtin
from lesbar.resources.choice import Resources
from tests.features.test_wordnet import SYNSETS, lmf

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "tests" / "features"
FILE = FOLDER / "snapshot.txt"
LETTERS = [ROOT / "examples" / name for name in ("letter.txt", "bescheid.txt")]
MOST_SPANS = 30  # of a column with more, such as the number of words, only the value is shown

Snapshot = dict[str, list[str]]  # the lines under each heading


def annotated() -> Tokens:
    """Texts that between them give each column something to find."""
    texts = [letter.read_text("utf-8") for letter in LETTERS]
    texts += (FOLDER / "snapshot_texts.txt").read_text("utf-8").split("\n=====\n")
    with tempfile.TemporaryDirectory() as folder:
        (wordnet := Path(folder, "tiny.xml")).write_bytes(lmf(SYNSETS))
        resources = Resources(wordnet_path=str(wordnet))
        t = pipeline.annotate(texts, resources)
        for feature in builtin().values():
            if "wordnet" in feature.needs:
                feature(t)  # while its file exists
        return t


def take(t: Tokens) -> Snapshot:
    return {
        "Version of the annotation": [pipeline.VERSION],
        "Sentences": list(_sentences(t)),
        "Columns: name, version, mean over the texts, and spans": list(_columns(t)),
        "Findings": list(_findings()),
    }


def _words(text: str, places: list[tuple[int, int]]) -> str:
    return " … ".join(" ".join(text[start:end].split()) for start, end in places)


def _sentences(t: Tokens) -> Iterator[str]:
    tagged = np.array([f"{form}/{tag}" for form, tag in zip(t.written.tolist(), t.tag.tolist(), strict=True)])
    return (" ".join(sentence) for sentence in np.split(tagged, np.cumsum(t.sentences.count())[:-1]))


def _columns(t: Tokens) -> Iterator[str]:
    """Spans that several columns share are shown at the first."""
    shown, all_texts = set(), Groups(np.zeros(t.texts.size, np.intp), 1)
    for name, feature in builtin().items():
        if name.startswith("meanvector.") and "meanvector" in shown:
            continue  # one dimension stands for all
        shown.add(name.partition(".")[0])
        line = f"{name} v{feature.column.version} {all_texts.mean(feature(t).astype(float))[0]:.4g}"
        if isinstance(feature.compute, Aggregate) and len(spans := feature.compute.selector(t)) <= MOST_SPANS:
            found = " | ".join(map(_words, (t.originals[text] for text in spans.texts.index), spans.places()))
            line += f": {found}" if found and found not in shown else ""
            shown.add(found)
        yield line


def _findings() -> Iterator[str]:
    """Without the hard sentences, which depend on the scorer."""
    for rules in ("einfach", "leicht"):
        for document in lesbar.check(LETTERS, rules):
            for finding in document["findings"]:
                if finding["kind"] != "hard_sentence":
                    replacement = f" -> {finding['suggestion']}" if finding["applicable"] else ""
                    yield f"{rules} {finding['kind']}: {_words(document['text'], finding['spans'])}{replacement}"


def stored() -> Snapshot:
    sections = (section.splitlines() for section in FILE.read_text("utf-8").split("\n\n"))
    return {heading.removeprefix("# "): lines for heading, *lines in sections}


def changed_in_silence(before: Snapshot, now: Snapshot) -> list[str]:
    """The columns that differ although both of their versions are the same."""
    (old_version, _, old_columns, _), (version, _, columns, _) = before.values(), now.values()
    old, new = ({tuple(line.split()[:2]): line for line in lines} for lines in (old_columns, columns))
    changed = [key for key in new if key in old and _value(old[key]) != _value(new[key])]
    return [name for name, _ in changed] if version == old_version else []


def _value(line: str) -> str:
    return line.split()[2].removesuffix(":")


if __name__ == "__main__":
    snapshot = take(annotated())
    if FILE.exists() and (changed := changed_in_silence(stored(), snapshot)):
        raise SystemExit(
            f"Raise the version of these columns, or annotation.pipeline.VERSION: {', '.join(changed)}\n"
            f"If only the texts have changed, delete {FILE.name} first."
        )
    sections = ("\n".join([f"# {heading}", *lines]) for heading, lines in snapshot.items())
    FILE.write_text("\n\n".join(sections) + "\n", "utf-8")
