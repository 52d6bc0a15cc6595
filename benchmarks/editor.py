"""The editor's figures and its picture: `python -m benchmarks.editor levels|latency|picture|sample FILE...`."""

import json
import random
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx
import numpy as np
import pandas as pd

import lesbar
from benchmarks.common import DATA, ROOT
from benchmarks.processes import LESBAR, print_row
from lesbar.editor.advice import quote
from tests.reports.conftest import QUIET


def paragraphs() -> pd.DataFrame:
    return pd.read_csv(DATA / "german4all/levels.csv").filter(like="cl_")


def levels() -> None:
    """Findings per 100 words at each of German4All's levels."""
    texts = paragraphs()
    print_row("Rules", *texts)
    for rules in ("einfach", "leicht"):
        counts = (sum(len(each["findings"]) for each in lesbar.check(texts[level], rules)) for level in texts)
        words = (len(" ".join(texts[level]).split()) for level in texts)
        print_row(rules, *(f"{100 * count / total:.1f}" for count, total in zip(counts, words, strict=True)))


@contextmanager
def served() -> Iterator[str]:
    server = subprocess.Popen([*LESBAR, "serve", "--port", "0", "--no-browser"], stderr=subprocess.PIPE, text=True)
    try:
        yield next(found[0] for line in server.stderr if (found := re.search(r"http://\S+", line)))
    finally:
        server.terminate()


def latency(edits: int = 200) -> None:
    """From the request to its decoded answer, after a word is put in at random in a hard text of 2,000 words."""
    print_row("Text", "Opening, ms", "First edit", "Median edit", "95th percentile")
    for name, gap in (("in paragraphs", "\n\n"), ("in one line", " ")):
        rng = random.Random(0)
        words = gap.join(paragraphs().cl_5).split(" ")
        text, others = words[:2000], words[2000:]
        milliseconds = []
        with served() as url, httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
            for _ in range(edits + 1):
                started = time.perf_counter()
                client.post("api/check", json={"text": " ".join(text)}).raise_for_status().json()
                milliseconds.append(1000 * (time.perf_counter() - started))
                text[rng.randrange(len(text))] = rng.choice(others)
        print_row(name, *(f"{ms:.0f}" for ms in (*milliseconds[:2], *np.percentile(milliseconds[1:], [50, 95]))))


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


def picture() -> None:
    from playwright.sync_api import sync_playwright

    with served() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.goto(url)
        page.locator("#file").set_input_files(ROOT / "examples/bescheid.txt")
        word = page.locator(".text mark", has_text="unverzüglich")
        word.evaluate("word => scrollBy(0, word.getBoundingClientRect().top - 300)")
        word.click(force=True)
        page.screenshot(path=ROOT / "docs/images/editor.png")


if __name__ == "__main__":
    {run.__name__: run for run in (levels, latency, sample, picture)}[sys.argv[1]](*sys.argv[2:])
