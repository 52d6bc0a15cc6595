"""What a Word file's styles and lists say about a paragraph or a run."""

import re
from collections import defaultdict
from collections.abc import Iterator

from lesbar.documents.archive import Element, attribute
from lesbar.documents.markers import integer, numeral
from lesbar.documents.word.package import Package

_NUMERALS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I", "decimalZero": "01"}


def value(element: Element | None, path: str, default: str = "") -> str:
    """Of a property such as "pPr/pStyle". One that stands without a value is switched on."""
    found = None if element is None else element.find("{*}" + path.replace("/", "/{*}"))
    return default if found is None else attribute(found, "val", "1")


def is_on(setting: str) -> bool:
    return setting in ("1", "true", "on")


class Styles:
    def __init__(self, package: Package) -> None:
        self._styles = {attribute(style, "styleId"): style for style in package.entries("styles", "style")}
        self._inherited: dict[tuple[str, str], str] = {}

    def of_paragraph(self, paragraph: Element, path: str) -> str:
        return value(paragraph, path) or self.of_style(value(paragraph, "pPr/pStyle"), path)

    def of_run(self, run: Element | None, paragraph_style: str, name: str) -> str:
        """`run` may also be a paragraph's properties, which format its end as a run."""
        path = f"rPr/{name}"
        return value(run, path) or self.of_style(value(run, "rPr/rStyle"), path) or self.of_style(paragraph_style, path)

    def of_style(self, key: str, path: str) -> str:
        if (key, path) not in self._inherited:
            self._inherited[key, path] = ""  # ends a circle of styles
            if (style := self._styles.get(key)) is not None:
                self._inherited[key, path] = value(style, path) or self.of_style(value(style, "basedOn"), path)
        return self._inherited[key, path]


class Lists:
    """Counts the items in the order of the document, as Word stores no numbers."""

    def __init__(self, package: Package, styles: Styles) -> None:
        self._styles = styles
        self._lists = {attribute(each, "numId"): each for each in package.entries("numbering", "num")}
        self._schemes = {attribute(each, "abstractNumId"): each for each in package.entries("numbering", "abstractNum")}
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)  # lists of one scheme count on together
        self._begun: set[tuple[str, int]] = set()

    def next_marker(self, paragraph: Element) -> str:
        key = self._styles.of_paragraph(paragraph, "pPr/numPr/numId")
        if key not in self._lists:
            return ""
        scheme = value(self._lists[key], "abstractNumId")
        if linked := value(self._schemes.get(scheme), "numStyleLink"):
            scheme = value(self._lists.get(self._styles.of_style(linked, "pPr/numPr/numId")), "abstractNumId")
        levels = {integer(attribute(level, "ilvl"), 0): level for level in self._levels(key, scheme)}
        style = value(paragraph, "pPr/pStyle")
        of_style = next((depth for depth, level in levels.items() if style and value(level, "pStyle") == style), 0)
        depth = integer(self._styles.of_paragraph(paragraph, "pPr/numPr/ilvl"), of_style)
        if depth not in levels:
            return ""
        counts = self._count(key, scheme, depth, levels)

        def number(placeholder: re.Match[str]) -> str:
            shown = int(placeholder[1]) - 1
            form = "decimal" if is_on(value(levels[depth], "isLgl")) else value(levels.get(shown), "numFmt")
            written = "" if form == "none" else numeral(counts.get(shown, 1), _NUMERALS.get(form, "1"))
            return written + "." * (form == "ordinal")

        pattern = value(levels[depth], "lvlText")[:100]
        return "•" if value(levels[depth], "numFmt") == "bullet" and pattern else re.sub(r"%([1-9])", number, pattern)

    def _levels(self, key: str, scheme: str) -> Iterator[Element]:
        if scheme in self._schemes:
            yield from self._schemes[scheme].iterfind("{*}lvl")
        yield from self._lists[key].iterfind("{*}lvlOverride/{*}lvl")

    def _count(self, key: str, scheme: str, depth: int, levels: dict[int, Element]) -> dict[int, int]:
        counts = self._counts[scheme]
        starts = {each: integer(value(level, "start"), 0) for each, level in levels.items()}
        for override in self._lists[key].iterfind("{*}lvlOverride"):
            overridden = integer(attribute(override, "ilvl"), 0)
            if start := value(override, "startOverride"):
                starts[overridden] = integer(start, 1)
                if overridden == depth and (key, depth) not in self._begun:
                    counts.pop(depth, None)
        self._begun.add((key, depth))
        for each, level in levels.items():
            if each < depth:
                counts.setdefault(each, starts[each])
            elif each > depth and depth < integer(value(level, "lvlRestart"), each):
                counts.pop(each, None)
        counts[depth] = counts[depth] + 1 if depth in counts else starts[depth]
        return counts
