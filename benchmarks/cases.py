"""Score files of cases by kind. A case is one JSON line with `kind`, `text`, `column` and the `expected` value.

python -m benchmarks.cases [FILE ...] [--kinds footnote,lists]
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from math import isclose
from pathlib import Path
from typing import Any

import lesbar

FOLDER = Path(__file__).parent / "cases"

Case = dict[str, Any]


def read(path: Path) -> list[Case]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]


def misses(cases: Sequence[Case]) -> list[Case]:
    """The cases that we get wrong, each with the value that we `found`."""
    columns = sorted({case["column"] for case in cases})
    matrix = lesbar.featurize([case["text"] for case in cases], columns, jobs=1, cache=False)
    results = [case | {"found": float(matrix[case["column"]].iloc[row])} for row, case in enumerate(cases)]
    return [case for case in results if not isclose(case["found"], case["expected"], abs_tol=0.005)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(FOLDER.glob("*.jsonl")))
    parser.add_argument("--kinds", type=lambda kinds: kinds.split(","))
    options = parser.parse_args()
    cases = [case for path in options.files for case in read(path)]
    cases = [case for case in cases if not options.kinds or case["kind"] in options.kinds]
    wrong = misses(cases)
    for case in wrong:
        print("{kind}: {text!r} has {column} {found:g}, not {expected}".format(**case))
    missed = Counter(case["kind"] for case in wrong)
    print("\n| Kind | Cases | Right |\n|---|--:|--:|")
    for kind, count in sorted(Counter(case["kind"] for case in cases).items()):
        print(f"| {kind} | {count} | {count - missed[kind]} |")
    print(f"| All | {len(cases)} | {len(cases) - len(wrong)} ({1 - len(wrong) / len(cases):.1%}) |")


if __name__ == "__main__":
    main()
