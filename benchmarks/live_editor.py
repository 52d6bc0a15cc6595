"""The live editor's speed and its picture: `python -m benchmarks.live_editor latency|waiting|keystrokes|picture`."""

import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import numpy as np
from playwright.sync_api import CDPSession, Page, sync_playwright

from benchmarks.common import ROOT
from benchmarks.editor import paragraphs
from benchmarks.processes import LESBAR, print_row
from tests.editor.browsers import launch, mark


def hard_text(characters: int, gap: str = "\n\n") -> str:
    """The hardest paragraphs first, as they have the most findings."""
    levels = paragraphs()
    return gap.join(text for level in reversed(levels.columns) for text in levels[level])[:characters]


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


def waiting() -> None:
    """Answers to one new sentence, while the server checks a new text of 150,000 characters and then edits of it."""
    print_row("During", "Large request, ms", "Small requests", "Median, ms", "Longest, ms")
    text = hard_text(150_000)
    with (
        served() as url,
        httpx.Client(base_url=url, timeout=120, trust_env=False) as client,
        ThreadPoolExecutor() as pool,
    ):

        def milliseconds(text: str) -> float:
            started = time.perf_counter()
            client.post("api/check", json={"text": text}).raise_for_status()
            return 1000 * (time.perf_counter() - started)

        for name, texts in (("a new text", [text]), ("ten edits", [f"{n} {text}" for n in range(10)])):
            large, small = pool.submit(lambda texts: np.mean(list(map(milliseconds, texts))), texts), []
            while not large.done():
                small.append(milliseconds(f"Wir warten seit {len(small)} Tagen auf {len(texts)} Briefe."))
                time.sleep(0.1)
            print_row(name, f"{large.result():.0f}", len(small), f"{np.median(small):.0f}", f"{max(small):.0f}")


@contextmanager
def editor_page() -> Iterator[Page]:
    with served() as url, sync_playwright() as playwright:
        page = launch(playwright, "chromium").new_page(viewport={"width": 1280, "height": 800})
        page.set_default_timeout(120_000)
        page.goto(url)
        page.get_by_role("textbox").wait_for()
        yield page


def busy_milliseconds(tools: CDPSession) -> float:
    metrics = tools.send("Performance.getMetrics")["metrics"]
    return next(1000 * metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def keystrokes(typed: str = "und dazu noch ein Wort ") -> None:
    """Processor time of Chromium's main thread for a key, typed in the middle of a hard text: script, layout and paint.

    In the first column she types on, ten keys a second. In the second each key's answer arrives and is drawn.
    """
    print_row("Characters", "Text", "Typing on, mean ms", "With its answer, median", "95th percentile")
    with editor_page() as page:
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        for characters, name, gap in [
            (30_000, "paragraphs", "\n\n"),
            (150_000, "paragraphs", "\n\n"),
            (150_000, "one line", " "),
        ]:
            page.locator("#clear").click()
            file = {"name": "text.txt", "mimeType": "text/plain", "buffer": hard_text(characters, gap).encode()}
            page.locator("#file").set_input_files(file)
            page.locator("#findings details:not(.hardest) summary").first.click()
            page.evaluate("scrollTo(0, document.body.scrollHeight / 2)")
            page.mouse.click(400, 400)
            page.wait_for_timeout(1000)
            started = busy_milliseconds(tools)
            page.keyboard.type(typed, delay=100)
            typing_on, answered = (busy_milliseconds(tools) - started) / len(typed), []
            page.locator(".outcome span").wait_for()
            for key in typed:
                started = busy_milliseconds(tools)
                with page.expect_event("requestfinished"):
                    page.keyboard.type(key)
                page.wait_for_timeout(200)
                answered.append(busy_milliseconds(tools) - started)
            print_row(f"{characters:,}", name, *(f"{ms:.0f}" for ms in (typing_on, *np.percentile(answered, [50, 95]))))


def picture() -> None:
    with editor_page() as page:
        page.locator("#file").set_input_files(ROOT / "examples/bescheid.txt")
        word = mark(page, "unverzüglich")
        word.evaluate("word => scrollBy(0, word.getBoundingClientRect().top - 300)")
        word.click()
        page.screenshot(path=ROOT / "docs/images/editor.png")


if __name__ == "__main__":
    {run.__name__: run for run in (latency, waiting, keystrokes, picture)}[sys.argv[1]]()
