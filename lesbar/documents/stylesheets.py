"""What a page's own CSS says about its elements. Linked style sheets are not fetched."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import tinycss2
from selectolax.lexbor import LexborHTMLParser, SelectolaxError

Style = dict[str, str]

_PROPERTIES = {"display", "visibility", "white-space", "list-style", "list-style-type", "mso-list"}
_HIDING = {"none", "hidden", "collapse"}
_MOST_COMPARISONS = 200_000_000  # of a selector with an element; past that, the style sheets hide nothing


def styles_of(page: LexborHTMLParser) -> dict[int, Style]:
    """By `mem_id`, for the elements that have any of the properties that bear on the text."""
    rules = [
        rule
        for sheet in page.css("style")
        for rule in _rules(tinycss2.parse_stylesheet(sheet.text()), sheet.attributes.get("media") or "")
    ]
    if rules and len(rules) * page.raw_html.count(b"<") > _MOST_COMPARISONS:
        rules = []
    rules.sort(key=lambda rule: _specificity(rule[0]))
    matches = [(_matching(page, selector), declarations) for selector, declarations in rules]
    inline = [node for node in page.css("[style]") if any(name in _own_style(node).lower() for name in _PROPERTIES)]
    matches += [([node], _declarations(_own_style(node))) for node in inline]
    styles: dict[int, Style] = defaultdict(dict)
    for is_important in (False, True):
        for nodes, declarations in matches:
            style = {name: setting for name, setting, important in declarations if important == is_important}
            for node in nodes if style else ():
                styles[node.mem_id].update(style)
    return dict(styles)


def _own_style(node: Any) -> str:
    return node.attrs.get("style") or ""


def _rules(rules: Iterable[Any], media: str) -> Iterator[tuple[str, list[tuple[str, str, bool]]]]:
    """What shows on some screen is read, so a rule for certain screens can show an element but never hide it."""
    media = media.strip().lower()
    for rule in () if media == "print" else rules:
        if rule.type == "at-rule" and rule.lower_at_keyword == "media" and rule.content:
            yield from _rules(tinycss2.parse_rule_list(rule.content), tinycss2.serialize(rule.prelude))
        elif rule.type == "qualified-rule":
            is_certain = media in ("", "all", "screen")
            declarations = [each for each in _declarations(rule.content) if is_certain or each[1] not in _HIDING]
            for selector in re.split(r",(?![^(\[]*[)\]])", tinycss2.serialize(rule.prelude)) if declarations else ():
                yield selector.strip(), declarations


def _declarations(source: Any) -> list[tuple[str, str, bool]]:
    return [
        (each.lower_name.removesuffix("-type"), tinycss2.serialize(each.value).strip().lower(), each.important)
        for each in tinycss2.parse_blocks_contents(source)
        if each.type == "declaration" and each.lower_name in _PROPERTIES
    ]


def _specificity(selector: str) -> tuple[int, int, int]:
    classes = len(re.findall(r"[.\[]|:(?!not|is)", selector))
    return selector.count("#"), classes, len(re.findall(r"(?:^|[\s>+~])[a-zA-Z]", selector))


def _matching(page: LexborHTMLParser, selector: str) -> list[Any]:
    try:
        return page.css(selector)
    except SelectolaxError:  # such as `p::before`, which is no element
        return []
