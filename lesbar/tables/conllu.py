"""CoNLL-U files: a row per document, or per sentence if the file marks no documents.

A document's tokens are a dict of lists: `written`, `start`, `end`, `space`, `opens` (a sentence), and those of
`lemma`, `pos`, `tag`, `morph`, `dep`, `head` (a position in the document) and `entity` that can be used.
The text is put together from the tokens and the gaps in MISC, so that it follows an edit of the tokens.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import orjson
import pyarrow as pa

from lesbar.errors import log
from lesbar.files.decoding import TextFile
from lesbar.files.opening import Faults
from lesbar.tables.arrays import string_array
from lesbar.tables.source import PROBLEM, Source, batched
from lesbar.tables.tagsets import STTS, TIGER, UNIVERSAL, is_stts_and_tiger

ANNOTATION = "lesbar:annotation"  # the column with each document's tokens, as JSON
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, _, MISC = range(10)
Columns = dict[str, list[Any]]

_ESCAPES = {" ": "s", "\t": "t", "\r": "r", "\n": "n", "|": "p", "\\": "\\", "=": "e"}  # UDPipe's, and one more
_UNESCAPED = {letter: character for character, letter in _ESCAPES.items()}
_IN_MISC = re.compile(r"[\s|\\=\x00-\x1f]")
_IN_COMMENT = re.compile(r"^ | $|[^\S ]|[\\\x00-\x1f]")
_ESCAPED = re.compile(r"\\(u[0-9a-fA-F]{4}|[strnpe\\])")
_BREAKS = re.compile(r"[\t\r\n]")
_UD_FEATURES = re.compile(r"_|[A-Z][\w\[\]]*=[\w,]+(\|[A-Z][\w\[\]]*=[\w,]+)*")
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b")
_COPIED, _TEXT_COLUMN = "meta::", "text_column"
_EMPTY_BEFORE, _EMPTY_AFTER = "empty_row_before", "empty_row_after"
_NAME_KEYS = ("NE", "name", "NER", "ner")  # spaCy's converter reads the first two


def sentences_of(text: str, tokens: Columns) -> list[str]:
    """Each sentence as its `# text` and its tokens' lines."""
    starts, ends, written = tokens["start"], tokens["end"], tokens["written"]
    lines = []
    for i, (start, end, following) in enumerate(zip(starts, ends, [*starts[1:], len(text)], strict=False)):
        end = min(end, following)  # two tokens may come from one character
        misc = f"NE={tokens['entity'][i]}" if tokens["space"][i] else f"NE={tokens['entity'][i]}|SpaceAfter=No"
        if text[start:end] != written[i]:
            misc += f"|Original={_escape(text[start:end], _IN_MISC)}"
        if text[end:following] != (" " if tokens["space"][i] else ""):
            misc += f"|SpacesAfter={_escape(text[end:following], _IN_MISC)}"
        if start and not i:
            misc += f"|SpacesBefore={_escape(text[:start], _IN_MISC)}"
        lines.append(misc)
    sentences = []
    for first, stop in pairwise([*(i for i, opens in enumerate(tokens["opens"]) if opens), len(written)]):
        shown = "".join(written[i] + " " * tokens["space"][i] for i in range(first, stop))
        rows = (
            f"{i - first + 1}\t{_cell(written[i])}\t{_cell(tokens['lemma'][i])}\t{tokens['pos'][i] or '_'}\t"
            f"{tokens['tag'][i] or '_'}\t{tokens['morph'][i] or '_'}\t"
            f"{0 if tokens['head'][i] == i else tokens['head'][i] - first + 1}\t{tokens['dep'][i]}\t_\t{lines[i]}\n"
            for i in range(first, stop)
        )
        sentences.append(f"# text = {_cell(shown.rstrip())}\n{''.join(rows)}")
    return sentences


class Row(NamedTuple):
    cells: Mapping[str, str | None]  # the input row's, with None in the place of the text
    text: str
    sentences: list[str]


def documents(rows: Iterable[Row]) -> Iterator[str]:
    """The cells become comments, and columns again when they are read.

    CoNLL-U has no document without a sentence, so such a row is a comment of the nearest document.
    """
    held, empty = "", []
    for number, row in enumerate(rows):
        if not row.sentences:
            empty.append(_escape(orjson.dumps([row.cells, row.text]).decode(), _IN_COMMENT))
            continue
        yield held
        comments = [f"{_EMPTY_BEFORE}_{place} = {spelt}" for place, spelt in enumerate(empty, 1)]
        comments += [
            f"{_TEXT_COLUMN} = {_escape(name, _IN_COMMENT)}"
            if cell is None
            else f"{_COPIED}{_escape(name, _IN_MISC)} = {_escape(cell, _IN_COMMENT)}"
            for name, cell in row.cells.items()
        ]
        held, empty = "".join(f"# {comment}\n" for comment in [f"newdoc id = {number}", *comments]), []
        held += "".join(f"# sent_id = {number}-{n}\n{sentence}\n" for n, sentence in enumerate(row.sentences, 1))
    after = "".join(f"# {_EMPTY_AFTER}_{place} = {spelt}\n" for place, spelt in enumerate(empty, 1))
    yield held.replace("\n", f"\n{after}", 1) if held else after


def _cell(text: str) -> str:
    return text if text.isalpha() else _BREAKS.sub(" ", text) or "_"


def _escape(text: str, special: re.Pattern[str]) -> str:
    return special.sub(lambda found: "\\" + _ESCAPES.get(found[0], f"u{ord(found[0]):04x}"), text)


def _unescape(text: str) -> str:
    return _ESCAPED.sub(lambda found: _UNESCAPED.get(found[1]) or chr(int(found[1][1:], 16)), text)


@dataclass
class _Document:
    """As the file has it. Each token is its line's number and fields."""

    first_line: int
    last_line: int = 0
    comments: dict[str, str] = field(default_factory=dict)  # the first of each name
    sentences: list[list[tuple[int, list[str]]]] = field(default_factory=list)

    def cells(self) -> dict[str, str | None]:
        """The row, with None in the place of the text."""
        cells: dict[str, str | None] = {}
        if _TEXT_COLUMN not in self.comments:
            cells = {"id": self.comments.get("newdoc id") or self.comments.get("sent_id", ""), "text": None}
        for name, value in self.comments.items():
            if name == _TEXT_COLUMN:
                cells[_unescape(value)] = None
            elif name.startswith(_COPIED):
                cells.setdefault(_unescape(name.removeprefix(_COPIED)), _unescape(value))
        return cells

    def with_empty_rows(self, faults: Faults) -> Iterator["_Document"]:
        """This document among the rows without words that its comments hold."""
        yield from self._empty_rows(_EMPTY_BEFORE, faults)
        if self.sentences or _is_marked(self) or not self.comments:
            yield self
        yield from self._empty_rows(_EMPTY_AFTER, faults)

    def _empty_rows(self, prefix: str, faults: Faults) -> Iterator["_Document"]:
        for spelt in (value for name, value in self.comments.items() if name.startswith(prefix)):
            try:
                cells, text = orjson.loads(_unescape(spelt))
                comments = {"spaces": _escape(text, _IN_MISC)}
                for name, cell in cells.items():
                    key, value = (_TEXT_COLUMN, name) if cell is None else (_COPIED + _escape(name, _IN_MISC), cell)
                    comments[key] = _escape(value, _IN_COMMENT)
            except (ValueError, TypeError, AttributeError):
                faults.add(self.first_line, f"a comment '{prefix}' is damaged", "Restore or delete it.")
            else:
                yield _Document(0, -1, comments)


def read_conllu(file: TextFile, skip: bool) -> Source:
    by_document = _start_of_documents(file, skip)
    names: dict[str, bool] = {}  # whether the column holds the text
    tags: Counter[str] = Counter()
    labels: Counter[str] = Counter()
    rows = 0
    for found in _documents(file, by_document, Faults(file.name, skip)):
        rows += 1
        names |= {name: cell is None for name, cell in found.cells().items() if name not in names}
        tags.update(fields[XPOS] for sentence in found.sentences for _, fields in sentence)
        labels.update(fields[DEPREL] for sentence in found.sentences for _, fields in sentence)
    if rows > 1 and by_document is not _is_marked:
        rule = "its rows follow the ids of its sentences" if by_document else "each sentence is a row"
        log.warning("%s has no '# newdoc', so %s: %d rows.", file.name, rule, rows)
    parsed = is_stts_and_tiger(tags, labels)
    if tags and not parsed:
        log.warning(
            "%s lacks STTS tags or TIGER labels, so its tokens and sentences are kept and parsed again.", file.name
        )
    text_column = next((name for name, is_text in names.items() if is_text), "text")
    columns = list(dict.fromkeys([*names, text_column, ANNOTATION, *([PROBLEM] if skip else [])]))

    def records() -> Iterator[dict[str, str]]:
        faults = Faults(file.name, skip)
        for found in _documents(file, by_document, faults):
            text, tokens = _tokens(found, parsed, faults)
            cells = {name: cell for name, cell in found.cells().items() if cell is not None}
            problem = faults.take(found.first_line, found.last_line)
            yield cells | {text_column: text, ANNOTATION: orjson.dumps(tokens).decode(), PROBLEM: problem}

    def batches() -> Iterator[pa.Table]:
        for batch in batched(records(), lambda record: len(record[ANNOTATION])):
            yield pa.Table.from_arrays([string_array([r.get(name, "") for r in batch]) for name in columns], columns)

    schema = pa.schema((name, pa.string()) for name in columns)
    return Source(schema, rows, batches, (file.path,), text_column=text_column)


def _start_of_documents(file: TextFile, skip: bool) -> Callable[[_Document], bool] | None:
    """What opens a document. Some editors drop "# newdoc", but the ids of our sentences tell the documents too."""
    numbers = [0]
    for block in _sentences(file, Faults(file.name, skip)):
        if _is_marked(block):
            return _is_marked
        if block.sentences and numbers:
            number = _number_in_document(block)
            numbers = [number] if number in (1, numbers[0] + 1) else []
    return (lambda block: _number_in_document(block) == 1) if numbers else None


def _number_in_document(block: _Document) -> int:
    found = re.fullmatch(r"\d+-(\d{1,9})", block.comments.get("sent_id", ""))
    return int(found[1]) if found else -1


def _documents(file: TextFile, opens: Callable[[_Document], bool] | None, faults: Faults) -> Iterator[_Document]:
    current = None
    for block in _sentences(file, faults):
        if current and opens and not opens(block):
            current.sentences += block.sentences
            current.comments, current.last_line = block.comments | current.comments, block.last_line
            continue
        yield from current.with_empty_rows(faults) if current else ()
        current = block
    yield from current.with_empty_rows(faults) if current else ()


def _sentences(file: TextFile, faults: Faults) -> Iterator[_Document]:
    """Each sentence with the comments before it, and each document that has no sentence."""
    current, inside = _Document(1), False  # inside a sentence
    for number, line in enumerate(file.lines(faults), 1):
        line = line.rstrip()
        if not line:
            inside = False
            continue
        is_comment = line.startswith("#")
        if (current.sentences and not inside) or (_NEW_DOCUMENT.match(line) and (inside or _is_marked(current))):
            yield current
            current, inside = _Document(number), False
        current.last_line = number
        if is_comment:
            name, _, value = line[1:].partition("=")
            current.comments.setdefault(name.strip(), value.strip())
        elif len(fields := line.split("\t")) != MISC + 1 or not all(fields):
            cause = f"has {len(fields)} fields, not 10" if all(fields) else "has an empty field"
            faults.add(number, cause, "Separate ten fields by tabs, and write _ for an empty one.")
        else:
            if not inside:
                current.sentences.append([])
            inside = True
            current.sentences[-1].append((number, fields))
    if current.last_line:
        yield current


def _is_marked(found: _Document) -> bool:
    return any(name.startswith("newdoc") for name in found.comments)


def _tokens(found: _Document, parsed: bool, faults: Faults) -> tuple[str, Columns]:
    sentences = [words for lines in found.sentences if (words := _words(lines, parsed, faults))]
    lines = [line for sentence in sentences for line in sentence]
    notes = [dict(note.partition("=")[::2] for note in fields[MISC].split("|")) for _, fields in lines]
    tokens: Columns = {"written": [fields[FORM] for _, fields in lines], "start": [], "end": []}
    tokens["opens"] = [not place for sentence in sentences for place in range(len(sentence))]
    tokens["space"] = [*(note.get("SpaceAfter") != "No" for note in notes[:-1]), False][: len(lines)]

    pieces = [_unescape(notes[0].get("SpacesBefore", "") if notes else found.comments.get("spaces", ""))]
    offset = len(pieces[0])
    for written, space, note in zip(tokens["written"], tokens["space"], notes, strict=True):
        original = _unescape(note["Original"]) if "Original" in note else written
        gap = _unescape(note["SpacesAfter"]) if "SpacesAfter" in note else " " * space
        pieces += original, gap
        tokens["start"].append(offset)
        tokens["end"].append(offset + len(original))
        offset += len(original) + len(gap)

    if parsed:
        tokens |= _syntax(lines, faults) | {"head": _heads(sentences, faults)}
        if any(not note.keys().isdisjoint(_NAME_KEYS) for note in notes):
            names = [next(filter(None, map(note.get, _NAME_KEYS)), "O") for note in notes]
            tokens["entity"] = _entities(names, [number for number, _ in lines], faults)
    return re.sub("[\ud800-\udfff]", "\ufffd", "".join(pieces)), tokens


def _words(lines: list[tuple[int, list[str]]], parsed: bool, faults: Faults) -> list[tuple[int, list[str]]]:
    """UD splits "im" into "in dem". A sentence that is parsed again gets the word as it was written."""
    words, expected, covered = [], 1, 0
    for line in lines:
        identifier = line[1][ID]
        if identifier == str(expected):
            words += [line] if expected > covered else []
            expected += 1
        elif split := re.fullmatch(rf"{expected}-(\d{{1,9}})", identifier):
            if not parsed:
                words.append(line)
                covered = int(split[1])
        elif not re.fullmatch(r"\d+\.\d+", identifier):  # an empty node
            advice = "Number each sentence's tokens from 1, and end it with an empty line."
            faults.add(line[0], f"has the ID '{identifier[:20]}' where {expected} is due", advice)
            return []
    return words


def _syntax(lines: list[tuple[int, list[str]]], faults: Faults) -> Columns:
    """Lemmas, Universal POS tags and morphology may be absent as a whole. The parser then supplies them."""

    def known(place: int, spellings: Mapping[str, str], what: str) -> list[str]:
        for number, fields in lines:
            if fields[place] not in spellings:
                faults.add(number, f"'{fields[place][:20]}' is no {what}", "Correct it.")
        return [spellings.get(fields[place], "") for _, fields in lines]

    def given(place: int) -> bool:
        return any(fields[place] != "_" for _, fields in lines)

    columns = {"tag": known(XPOS, STTS, "STTS tag")}
    roots = [fields[HEAD] == "0" for _, fields in lines]
    for (number, fields), root in zip(lines, roots, strict=True):
        if not root and TIGER.get(fields[DEPREL]) == "ROOT":
            faults.add(number, "has the label of a root, but a head", "Give it another label, or the head 0.")
    columns["dep"] = [
        "ROOT" if root else dep for root, dep in zip(roots, known(DEPREL, TIGER, "TIGER label"), strict=True)
    ]
    if given(LEMMA):
        columns["lemma"] = [fields[FORM] if fields[LEMMA] == "_" else fields[LEMMA] for _, fields in lines]
    if given(UPOS):
        columns["pos"] = known(UPOS, UNIVERSAL | {"_": ""}, "Universal POS tag")
    if any(fields[FEATS][0].isupper() for _, fields in lines):  # TIGER's own features are in lower case
        columns["morph"] = ["" if fields[FEATS] == "_" else fields[FEATS] for _, fields in lines]
        for number, fields in lines:
            if not _UD_FEATURES.fullmatch(fields[FEATS]):
                faults.add(number, f"'{fields[FEATS][:40]}' are no features", "Write them like Case=Nom|Number=Sing.")
    return columns


def _heads(sentences: Iterable[list[tuple[int, list[str]]]], faults: Faults) -> list[int]:
    positions: list[int] = []
    for sentence in sentences:
        heads = [0]
        for number, fields in sentence:
            valid = fields[HEAD].isdecimal() and len(fields[HEAD]) < 10 and int(fields[HEAD]) <= len(sentence)
            if not valid:
                faults.add(number, f"the head '{fields[HEAD][:20]}' is no token of its sentence", "A root has 0.")
            heads.append(int(fields[HEAD]) if valid else 0)
        reached_from = {0: 0}
        for start in range(1, len(heads)):
            token = start
            while token not in reached_from:
                reached_from[token], token = start, heads[token]
            if reached_from[token] == start:
                faults.add(sentence[token - 1][0], "the heads form a circle", "Each token must lead to a root.")
        first = len(positions)
        positions += [first + (head or token) - 1 for token, head in enumerate(heads[1:], 1)]
    return positions


def _entities(names: list[str], numbers: list[int], faults: Faults) -> list[str]:
    for name, number in zip(names, numbers, strict=True):
        if name != "O" and not re.fullmatch(r"[BIESLU]-\w+", name):
            faults.add(number, f"'{name[:20]}' is no label of a name", "Write NE=O, B-PER, I-PER and so on.")
    # A name that has lost its first token begins at the next.
    return [
        name if name == "O" else ("I" if name[0] in "IEL" and before[1:] == name[1:] else "B") + name[1:]
        for before, name in pairwise(["O", *names])
    ]
