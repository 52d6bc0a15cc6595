"""A text as a page: its lines and paragraphs, what it repeats, and what in it is no prose."""

import re

import numpy as np

from lesbar.annotation.arcs import after, continues_sentence, mask_of, position
from lesbar.annotation.arrays import Groups, Indices, Labels, Mask, Values, ratio
from lesbar.annotation.markup import ADDRESS, EMOTICON, MARKUP, MAY_HAVE_MARKUP, UNSPACED
from lesbar.annotation.normalise import MOJIBAKE, OPAQUE
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.annotation.wordlists import OPENERS
from lesbar.documents.markers import BULLET
from lesbar.german.spans import Extent, Selector, Spans, runs, select, selector
from lesbar.german.units import lower
from lesbar.lexicon.word_lists import read_list

BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\u2029|</p>")
LINE_BREAK = re.compile(r"[\n\r\v\f\u2028\u2029]|<(?:br|li|/?div|/p)\b")
LIST_MARKER = re.compile(rf"{BULLET}|(?<![\w*-])(?:[-–—*+]|\w{{1,4}}[.)])[^\S\n][^\w\n]{{0,9}}$|<li\b")
_OTHER_TAG = re.compile(r"</?[a-zA-Z][\w:-]{0,30}(?:\s[^<>]{0,500})?/?>")
_SEPARATORS = ("|", "»", "›", ">", "·", "•", "/")
_NAVIGATION = read_list("things")["words of menus"]
_FUNCTION_WORDS = frozenset(map(str.lower, OPENERS))


@derived
def characters(t: Tokens) -> Values:
    """Per token, as it is written."""
    return t.written.map(len, np.intp)


@derived
def _opens_text(t: Tokens) -> Mask:
    return np.diff(t.texts.index, prepend=-1) != 0


@derived
def _is_whole(t: Tokens) -> Mask:
    """Per text: whether it is a whole input text, and not one of its sentences."""
    return np.bincount(t.source)[t.source] == 1


@derived
def gaps(t: Tokens) -> tuple[Indices, Labels]:
    """The tokens that start a sentence, and the original text between each and the token before it."""
    starts = np.flatnonzero(~continues_sentence(t))
    texts = t.texts.index[starts]
    since = np.where(_opens_text(t)[starts], np.where(_is_whole(t)[texts], 0, t.start[starts]), t.end[starts - 1])
    places = zip(t.source[texts].tolist(), since.tolist(), t.start[starts].tolist(), strict=True)
    return starts, Labels.of([t.originals[source][a:b] for source, a, b in places])


def _after(t: Tokens, gap: re.Pattern[str]) -> Mask:
    starts, between = gaps(t)
    return mask_of(t, starts[between.map(gap.search, bool)])


@derived
def _opens_line(t: Tokens) -> Mask:
    """A break within a sentence only wraps a line."""
    return _opens_text(t) | _after(t, LINE_BREAK)


@derived
def _opens_paragraph(t: Tokens) -> Mask:
    return _opens_text(t) | _after(t, BLANK_LINE)


@derived
def _line(t: Tokens) -> Extent:
    return runs(t, ~_opens_line(t))


@derived
def _paragraph(t: Tokens) -> Extent:
    return runs(t, ~_opens_paragraph(t))


@derived
def _has_bullet(t: Tokens) -> Mask:
    return _after(t, LIST_MARKER)


def _mixed(numbers: Values) -> Values:
    """Numbers spread over 64 bits, so that sums of them differ unless their terms are the same."""
    numbers = numbers.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    numbers = (numbers ^ (numbers >> np.uint64(32))) * np.uint64(0xD6E8FEB86659FD93)
    return numbers ^ (numbers >> np.uint64(32))


def is_repeat(spans: Spans) -> Mask:
    """For spans that divide their texts: whether the same tokens made an earlier one."""
    t, repeats = spans.t, np.ones(len(spans), bool)
    # This only saves time.
    if len(spans) == len(np.unique(spans.texts.index)):
        return ~repeats
    place = position(t) - np.repeat(spans.head, spans.last - spans.head + 1)
    keys = np.add.reduceat(_mixed(1 + t.written.codes + (place << 32)), spans.head)
    repeats[np.unique(keys + _mixed(-1 - spans.texts.index), return_index=True)[1]] = False
    return repeats


lines = select(_opens_line, extent=_line)
paragraphs = select(_opens_paragraph, extent=_paragraph)
repeated_lines = lines.such_that(is_repeat)
repeated_paragraphs = paragraphs.such_that(is_repeat)
bullet_lines = lines.where(_has_bullet)


@derived
def is_ellipsis(t: Tokens) -> Mask:
    return t.form.isin("…", "...", "....")


ellipsis_lines = lines.such_that(lambda spans: is_ellipsis(spans.t)[spans.last])
unfinished_lines = lines.such_that(lambda spans: is_word(spans.t)[spans.last])


@derived
def _recurring(t: Tokens, n: int) -> tuple[Indices, Indices]:
    """The runs of n words that their text has twice or more: where each starts among the words, and which run it is."""
    words = np.flatnonzero(is_word(t))
    codes, texts = lower(t).codes[words], t.texts.index[words]
    # A run recurs only where its start does, which leaves few to look at.
    starts, kinds = _recurring(t, n - 1) if n > 1 else (np.arange(len(words)), texts)
    fits = np.append(texts, [-1] * n)[starts + n - 1] == texts[starts]
    starts = starts[fits]
    keys = kinds[fits] * len(lower(t).values) + codes[starts + n - 1]
    _, kinds, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return starts[counts[kinds] > 1], kinds[counts[kinds] > 1]


def _covered(t: Tokens, starts: Indices, n: int) -> Mask:
    return mask_of(t, np.flatnonzero(is_word(t))[(starts[:, None] + np.arange(n)).ravel()])


def repeated_words(n: int) -> Selector:
    """The words of each run of n words that stood earlier in the text."""

    def rule(t: Tokens) -> Mask:
        starts, kinds = _recurring(t, n)
        return _covered(t, np.delete(starts, np.unique(kinds, return_index=True)[1]), n)

    return select(rule)


def top_run_words(n: int) -> Selector:
    """The words of the run of n words that a text has most often, if twice or more. A tie goes to the first."""

    def rule(t: Tokens) -> Mask:
        starts, kinds = _recurring(t, n)
        texts, counts = t.texts[np.flatnonzero(is_word(t))[starts]], np.bincount(kinds)[kinds]
        best = np.flatnonzero(counts == texts.max(counts)[texts.index])
        first = best[np.diff(texts.index[best], prepend=-1) != 0]
        return _covered(t, starts[np.isin(kinds, kinds[first])], n)

    return select(rule)


def _opaque(t: Tokens, pattern: str) -> Mask:
    found = t.form.isin(OPAQUE)
    found[found] = t.written[found].compact().map(re.compile(pattern, re.VERBOSE).fullmatch, bool)
    return found


addresses = select(lambda t: _opaque(t, ADDRESS))
data = select(lambda t: _opaque(t, f"(?!{ADDRESS}$ | {EMOTICON}$ | [{UNSPACED}]).+"))
code_marks = select(lambda t: t.form.isin(*"{}<>=;[]\\_$"))


@selector()
def menu_words(t: Tokens) -> Mask:
    """The words of a menu or a tag cloud: short items in a row, none of them a sentence, that make no list."""
    separates = t.form.isin(*_SEPARATORS) & t.space & after(t, t.space)
    is_function = lower(t).isin(*_FUNCTION_WORDS)
    # Commas divide a menu only where nothing else looks like a sentence.
    is_bare = (t.sentences.count(t.form.isin(*".!?:")) == 0) & (t.sentences.count(is_function) <= 1)
    commas = t.form.isin(",", ";") & is_bare[t.sentences.index]
    opens = ~continues_sentence(t) | separates | commas
    items = Groups.opened_by(opens)
    is_item = items.count(t.form.isin(*".!?,;:") & ~commas) == 0
    is_item &= items.count(is_function) <= 1 + 0.2 * items.count(is_word(t))
    if not is_item.any():
        return _in_link_list(t)

    inside = is_item[items.index]
    opens_row = _opens_text(t) | (inside != np.roll(inside, 1))
    rows = Groups.opened_by(opens_row)
    size, words = rows.count(opens), rows.count(is_word(t))
    navigation = rows.count(rows.firsts(lower(t), lower(t).isin(*_NAVIGATION)))
    is_announced = np.roll(items.count(t.form.isin(":")), 1)[items.index].astype(bool) & opens_row & ~_opens_text(t)
    is_list = rows.any(_has_bullet(t) | is_announced) | (rows.count(t.form.search(r"\d")) > 0.1 * words)
    is_menu = ((navigation >= 2) & (size >= 4)) | ((navigation >= 3) & (words >= 4))
    is_menu &= rows.count(is_announced) == 0
    is_menu |= (rows.count(separates) >= 3) & (words <= 3 * size) & ~is_list
    is_menu |= ~is_list & (((size >= 10) & (words <= 2.5 * size)) | (rows.count(is_function) < 0.08 * (words - 24)))
    return inside & is_word(t) & is_menu[rows.index] | _in_link_list(t)


def _in_link_list(t: Tokens) -> Mask:
    """The words of a text that only labels three or more addresses."""
    links, words = t.texts.count(addresses.at(t)), t.texts.count(is_word(t))
    is_list = (links >= 3) & (words <= 3 * links) & (t.texts.count(t.form.isin(*".!?")) == 0)
    return is_word(t) & is_list[t.texts.index]


@derived
def _originals(t: Tokens) -> list[str]:
    """Each text as it was given, with its markup."""
    texts = [t.originals[source] for source in t.source.tolist()]
    parts = np.flatnonzero(~_is_whole(t))
    if len(parts):
        starts, ends = t.texts.min(t.start)[parts].tolist(), t.texts.max(t.end)[parts].tolist()
        for part, start, end in zip(parts.tolist(), starts, ends, strict=True):
            texts[part] = texts[part][int(start) : int(end)]
    return texts


def markup_share(t: Tokens) -> Values:
    def sizes(text: str) -> tuple[int, int]:
        """Of the markup that is no token, and of the tags that are."""
        # This only saves time.
        if not MAY_HAVE_MARKUP.search(text):
            return 0, 0
        dropped = (found[0] for found in MARKUP.finditer(text) if found.lastgroup in ("block", "tag", "markdown"))
        kept = (tag for tag in _OTHER_TAG.findall(text) if not MARKUP.match(tag))
        return len("".join("".join(dropped).split())), len("".join("".join(kept).split()))

    dropped, kept = np.array(list(map(sizes, _originals(t)))).reshape(-1, 2).T
    return np.minimum(ratio(dropped + kept, dropped + t.texts.sum(characters(t))), 1)


def mojibake_share(t: Tokens) -> Values:
    garbled = np.array([len(MOJIBAKE.findall(text)) + text.count("\ufffd") for text in _originals(t)])
    return np.minimum(ratio(garbled, t.texts.sum(characters(t))), 1)
