"""The figures of the editor's findings: `python -m benchmarks.editor levels|sample FILE...`."""

import json
import random
import sys
from pathlib import Path

import pandas as pd

import lesbar
from benchmarks.common import DATA
from benchmarks.processes import print_row
from lesbar.editor.advice import quote


def paragraphs() -> pd.DataFrame:
    return pd.read_csv(DATA / "german4all/levels.csv").filter(like="cl_")


def levels() -> None:
    """Findings per 100 words at each of German4All's levels, and in an encyclopedia for beginning readers."""
    texts = paragraphs()
    print_row("Rules", *texts)
    for rules in ("einfach", "leicht"):
        counts = (sum(len(each["findings"]) for each in lesbar.check(texts[level], rules)) for level in texts)
        words = (len(" ".join(texts[level]).split()) for level in texts)
        print_row(rules, *(f"{100 * count / total:.1f}" for count, total in zip(counts, words, strict=True)))
    lexica = pd.read_csv(DATA / "levels/lexica.csv.gz")
    easiest = lexica["text"][lexica["level"] == "miniklexikon"]
    findings = sum(len(each["findings"]) for each in lesbar.check(easiest))
    print_row("einfach, MiniKlexikon", f"{100 * findings / len(' '.join(easiest).split()):.2f}")


def sample(*files: str, size: int = 200) -> None:
    """Findings drawn at random, each with its sentence, as JSON Lines."""
    found = []
    for document in lesbar.check(map(Path, files)):
        for finding in document["findings"]:
            start = finding["spans"][0][0]
            sentence = next(each["span"] for each in document["sentences"] if start < each["span"][1])
            words = {
                "words": quote(document["text"], finding["spans"]),
                "sentence": quote(document["text"], [sentence]),
            }
            found.append({"file": Path(document["file"]).name} | finding | words)
    for number in sorted(random.Random(0).sample(range(len(found)), min(size, len(found)))):
        print(json.dumps(found[number], ensure_ascii=False))


if __name__ == "__main__":
    {run.__name__: run for run in (levels, sample)}[sys.argv[1]](*sys.argv[2:])
