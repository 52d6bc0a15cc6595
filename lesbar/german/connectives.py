"""Find connectives, by a list of our own."""

import numpy as np

from lesbar.annotation.arrays import Indices, Labels
from lesbar.annotation.tokens import Tokens, derived
from lesbar.german.spans import Extent, Selector, Spans, reaching
from lesbar.german.units import lower

# A word that is a connective only in some uses names the STTS tags of these. Of a pair such as "weder ... noch",
# one half is listed. Each connective has one class, that of its most common sense.
CONNECTIVES = {
    "additive": """und, oder, sowie, auch, außerdem, ausserdem, zudem, ferner, überdies, weiterhin, ebenfalls,
        ebenso, gleichfalls, zusätzlich/ADV/ADJD, daneben, obendrein, desgleichen, beziehungsweise, bzw., weder,
        darüber hinaus, des weiteren, im übrigen, sondern auch, als auch, wie auch, hinzu kommt""",
    "causal": """weil, denn/KON, da/KOUS, zumal, deshalb, deswegen, daher, darum, folglich, somit, also, demnach,
        mithin, infolgedessen, demzufolge, dadurch, nämlich, weshalb, weswegen, sodass, so dass, so daß,
        aus diesem grund, aus diesem grunde, aus diesen gründen""",
    "concessive": """obwohl, obgleich, obschon, obzwar, wenngleich, wiewohl, trotzdem, dennoch, gleichwohl, zwar,
        nichtsdestotrotz, nichtsdestoweniger, immerhin, allerdings, freilich, auch wenn, selbst wenn, wenn auch,
        dessen ungeachtet, trotz allem""",
    "adversative": """aber, sondern, jedoch, doch, dagegen, hingegen, wohingegen, wogegen, indes, indessen, stattdessen,
        vielmehr, einerseits, andererseits, andrerseits, demgegenüber, anstatt/KOUI/KOUS, statt/KOUI/KOUS,
        statt dessen, im gegenteil, im gegensatz dazu, auf der anderen seite""",
    "temporal": """als/KOUS, während/KOUS, nachdem, bevor/KOUS, ehe/KOUS, seit/KOUS, seitdem, seither, bis/KOUS, sobald,
        solange, sooft, dann, danach, davor, zuvor, vorher, nachher, daraufhin, woraufhin, anschließend/ADV/ADJD,
        zunächst, zuerst, zuletzt, schließlich, inzwischen, mittlerweile, währenddessen, unterdessen, zugleich,
        gleichzeitig/ADV/ADJD, später/ADV/ADJD, in der zwischenzeit, zur gleichen zeit""",
    "conditional": """wenn, falls, sofern, soweit/KOUS, andernfalls, anderenfalls, ansonsten, sonst, gegebenenfalls,
        es sei denn, vorausgesetzt/ADJD/ADV, in diesem fall, für den fall, unter der bedingung""",
    "other": """damit, um/KOUI, indem, ohne/KOUI/KOUS, wobei, dabei, hierbei, insofern, desto,
        beispielsweise, insbesondere, das heißt, d. h., d.h., zum beispiel, z. b., z.b., und zwar,
        als ob, als wenn, je nachdem, mit anderen worten""",
}
EXAMPLES = {
    meaning: ", ".join(word.split("/")[0] for word in listed.split(", ")[:3]) for meaning, listed in CONNECTIVES.items()
}


def _entries() -> dict[tuple[str, ...], tuple[str, list[str]]]:
    entries = {}
    for meaning, listed in CONNECTIVES.items():
        for entry in listed.split(","):
            words, *tags = entry.strip().split("/")
            entries[tuple(words.split())] = meaning, tags
    return entries


_ENTRIES = _entries()
_LONGEST = max(map(len, _ENTRIES))
_SINGLE_WORDS = [words[0] for words in _ENTRIES if len(words) == 1]
_FIRST_WORDS, _SECOND_WORDS = zip(*(words[:2] for words in _ENTRIES if len(words) > 1), strict=True)


@derived
def _matches(t: Tokens) -> tuple[Indices, Indices, Labels]:
    """Where each connective starts, its number of words and its class. The longest match wins, and none overlap."""
    words = lower(t)
    may_start = words.isin(*_SINGLE_WORDS)
    may_start[:-1] |= words.isin(*_FIRST_WORDS)[:-1] & words.isin(*_SECOND_WORDS)[1:]
    candidates = np.flatnonzero(may_start)
    sentence_ends = np.cumsum(t.sentences.count())[t.sentences.index[candidates]]
    forms = words.tolist()

    starts, lengths, classes = [], [], []
    free = 0
    for start, last, tag in zip(candidates.tolist(), sentence_ends.tolist(), t.tag[candidates].tolist(), strict=True):
        for end in range(min(start + _LONGEST, last), start, -1) if start >= free else ():
            entry = _ENTRIES.get(tuple(forms[start:end]))
            if entry and (not entry[1] or tag in entry[1]):
                starts.append(start)
                lengths.append(end - start)
                classes.append(entry[0])
                free = end
                break
    return np.array(starts, np.intp), np.array(lengths, np.intp), Labels.of(classes)


@derived
def _whole_connective(t: Tokens) -> Extent:
    starts, lengths, _ = _matches(t)
    return reaching(t, starts, starts + lengths - 1)


connectives = Selector(lambda t: Spans(t, _matches(t)[0], extent=_whole_connective))
single_word_connectives = connectives.such_that(lambda spans: spans.first == spans.last)
multi_word_connectives = connectives.such_that(lambda spans: spans.first < spans.last)


def connectives_of(meaning: str) -> Selector:
    return connectives.such_that(lambda spans: _matches(spans.t)[2].isin(meaning))
