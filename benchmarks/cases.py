"""Score files of cases by kind: python -m benchmarks.cases [FILE ...] [--kinds footnote,lists]

A case is one JSON line with `kind`, `text`, optionally the editor's `rules`, and one of these:

    column, expected     the column has that value
    finding, expected    a finding of that kind is there, or is not
    marked               a finding that is shorter than its sentence covers the start of that word
    never                no applicable suggestion gives that text
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from math import isclose
from pathlib import Path
from typing import Any

import lesbar

FOLDER = Path(__file__).parent / "cases"

Case = dict[str, Any]


def read(path: Path) -> list[Case]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]


def misses(cases: Sequence[Case]) -> list[Case]:
    """The cases that we get wrong, each with its `fault`."""
    faults = [*_of_columns([case for case in cases if "column" in case])]
    for rules in ("einfach", "leicht"):
        checked = [case for case in cases if "column" not in case and case.get("rules", "einfach") == rules]
        documents = lesbar.check([case["text"] for case in checked], rules) if checked else []
        faults += [(case, _of_findings(case, document)) for case, document in zip(checked, documents, strict=True)]
    return [case | {"fault": fault} for case, fault in faults if fault]


def _of_columns(cases: Sequence[Case]) -> Iterator[tuple[Case, str]]:
    if cases:
        columns = sorted({case["column"] for case in cases})
        matrix = lesbar.featurize([case["text"] for case in cases], columns, jobs=1, cache=False)
    for row, case in enumerate(cases):
        found = float(matrix[case["column"]].iloc[row])
        if not isclose(found, case["expected"], abs_tol=0.005):
            yield case, f"has {case['column']} {found:g}, not {case['expected']}"


def _of_findings(case: Case, document: dict[str, Any]) -> str:
    text, findings = document["text"], document["findings"]
    if "finding" in case:
        found = any(finding["kind"] == case["finding"] for finding in findings)
        return "" if found == case["expected"] else f"has {'a' if found else 'no'} finding {case['finding']}"
    if "marked" in case:
        sentences = [sentence["span"] for sentence in document["sentences"]]
        spans = [span for finding in findings for span in finding["spans"] if span not in sentences]
        start = text.index(case["marked"])
        return "" if any(first <= start < end for first, end in spans) else f"has no mark on {case['marked']!r}"
    replacements = ((finding["spans"], finding["suggestion"]) for finding in findings if finding["applicable"])
    results = [text[: spans[0][0]] + suggestion + text[spans[-1][1] :] for spans, suggestion in replacements]
    return f"becomes {case['never']!r}" if case["never"] in results else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(FOLDER.glob("*.jsonl")))
    parser.add_argument("--kinds", type=lambda kinds: kinds.split(","))
    options = parser.parse_args()
    cases = [case for path in options.files for case in read(path)]
    cases = [case for case in cases if not options.kinds or case["kind"] in options.kinds]
    wrong = misses(cases)
    for case in wrong:
        print("{kind}: {text!r} {fault}".format(**case))
    missed = Counter(case["kind"] for case in wrong)
    print("\n| Kind | Cases | Right |\n|---|--:|--:|")
    for kind, count in sorted(Counter(case["kind"] for case in cases).items()):
        print(f"| {kind} | {count} | {count - missed[kind]} |")
    print(f"| All | {len(cases)} | {len(cases) - len(wrong)} ({1 - len(wrong) / len(cases):.1%}) |")


if __name__ == "__main__":
    main()
