from hypothesis import given, settings
from hypothesis import strategies as st

import lesbar
from lesbar.editor.rules import RULE_SETS
from lesbar.scoring import live
from tests.helpers import EXAMPLES

NOTICE = (EXAMPLES / "bescheid.txt").read_text("utf-8")
PIECES = [
    *NOTICE.split("\n\n")[2:7],
    " ",
    "\n",
    "\n\n1. ",
    "😀",
    "Wohn\xadgeld z. B.",
    "This is not German at all. ",
    "usw. ",
]
CHECKER = live.LiveChecker()


def rounded(value):
    if isinstance(value, dict):
        return {name: rounded(each) for name, each in value.items()}
    return list(map(rounded, value)) if isinstance(value, list) else round(value, 4) if type(value) is float else value


@settings(max_examples=20)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), st.sampled_from(list(RULE_SETS)))
def test_remembered_sentences_give_what_a_fresh_check_gives(text, rules):
    assert rounded(CHECKER.check(text, RULE_SETS[rules], "de")) == rounded(lesbar.check(text, rules)[0])


def test_only_changed_sentences_are_parsed_and_memory_is_bounded(monkeypatch):
    checker, parsed, add_layers = live.LiveChecker(), [], live.add_layers
    monkeypatch.setattr(live, "add_layers", lambda t, needs: parsed.append(t.written.tolist()) or add_layers(t, needs))
    for text in ("Es regnet. Wir warten.", "Es schneit. Wir warten."):
        checker.check(text, RULE_SETS["einfach"], "de")
    assert parsed[1:] == [["Es", "schneit", "."]]
    monkeypatch.setattr(live, "REMEMBERED_CHARACTERS", 0)
    for _ in range(2):
        checker.check("Wir warten.", RULE_SETS["einfach"], "de")
    assert parsed[2:] == [["Wir", "warten", "."]]
