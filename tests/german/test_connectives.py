import re

import pytest

from benchmarks.connectives import GOLD, marked
from lesbar.lexicon.word_lists import read_list


@pytest.mark.parametrize("half", ["development", "held out"])
def test_agreement_with_the_gold_sentences(half):
    gold = list(read_list(GOLD)[half])
    found = marked([re.sub("[{}]", "", sentence) for sentence in gold])
    assert len([ours for ours, right in zip(found, gold, strict=True) if ours != right]) <= 0.05 * len(gold)


def test_swiss_and_old_spellings():
    sentences = ["{Ausserdem} regnet es.", "Er ging, {ohne daß} sie es sah.", "{Schliesslich} kam sie."]
    assert marked([re.sub("[{}]", "", sentence) for sentence in sentences]) == sentences


def test_every_entry_is_listed_once():
    entries = [entry.split("/")[0] for entries in read_list("connectives").values() for entry in entries]
    assert len(entries) == len(set(entries)) and all(
        entry == " ".join(entry.lower().split()) != "" for entry in entries
    )
