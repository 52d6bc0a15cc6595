import re
import socket
import subprocess

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lesbar
from lesbar.api import serve
from lesbar.editor.rules import RULE_SETS
from lesbar.editor.server import LONGEST_TEXT
from tests.helpers import EXAMPLES, LESBAR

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
CHECKER = serve.LiveChecker()


def post(url, **request):
    return httpx.post(url, trust_env=False, timeout=60, **request)


def rounded(value):
    if isinstance(value, dict):
        return {name: rounded(each) for name, each in value.items()}
    return list(map(rounded, value)) if isinstance(value, list) else round(value, 4) if type(value) is float else value


@settings(max_examples=20)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), st.sampled_from(list(RULE_SETS)))
def test_remembered_sentences_give_what_a_fresh_check_gives(text, rules):
    assert rounded(CHECKER.check(text, RULE_SETS[rules], "de")) == rounded(lesbar.check(text, rules)[0])


def test_only_changed_sentences_are_parsed_and_memory_is_bounded(monkeypatch):
    checker, parsed, add_layers = serve.LiveChecker(), [], serve.add_layers
    monkeypatch.setattr(serve, "add_layers", lambda t, needs: parsed.append(t.written.tolist()) or add_layers(t, needs))
    for text in ("Es regnet. Wir warten.", "Es schneit. Wir warten."):
        checker.check(text, RULE_SETS["einfach"], "de")
    assert parsed[1:] == [["Es", "schneit", "."]]
    monkeypatch.setattr(serve, "REMEMBERED_CHARACTERS", 0)
    for _ in range(2):
        checker.check("Wir warten.", RULE_SETS["einfach"], "de")
    assert parsed[2:] == [["Wir", "warten", "."]]


def test_the_answer_is_one_document(url):
    answer = post(url + "api/check", json={"text": "Kommen Sie unverzüglich.", "rules": "leicht", "lang": "en"}).json()
    assert [(each["spans"], each["suggestion"]) for each in answer["findings"]] == [([[11, 23]], "sofort")]
    assert post(url + "api/check", content=r'{"text": "Gut \ud83d."}').json()["text"] == "Gut \ud83d."


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"json": {"text": "Gut."}, "headers": {"Host": "elsewhere.example"}}, 400),
        ({"json": {"text": "Gut."}, "headers": {"Origin": "http://elsewhere.example"}}, 403),
        ({"json": {"text": "Gut."}, "headers": {"Origin": "null"}}, 403),
        ({"json": {"text": "a" * (LONGEST_TEXT + 1)}}, 413),
        ({"content": b" " * 2_000_000}, 413),
        ({"json": {"text": "Gut.", "rules": str(EXAMPLES / "rules.toml")}}, 400),
        ({"json": {"text": "Gut.", "lang": "fr"}}, 400),
        ({"json": {"text": "Gut.", "target": 3}}, 400),
        ({"json": {"text": 5}}, 400),
        ({"json": ["Gut."]}, 400),
        ({"content": b"\xff{"}, 400),
    ],
)
def test_what_is_refused(url, request_, status):
    assert post(url + "api/check", **request_).status_code == status


def test_a_damaged_file_is_explained_in_german(url):
    assert "beschädigt" in post(url + "api/read?suffix=.pdf", content=b"%PDF-1.7 broken").json()["error"]


def test_a_taken_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(lesbar.LesbarError, match="--port"):
        lesbar.serve(taken.getsockname()[1], browser=False)


def test_the_command_serves_own_rules_and_keeps_no_text(tmp_path, empty_cache):
    command = [*LESBAR, "serve", "--port", "0", "--no-browser", "--rules", EXAMPLES / "rules.toml"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            url = next(found[0] for line in server.stdout if (found := re.search(r"http://127\.0\.0\.1\S+", line)))
            answer = post(url + "api/check", json={"text": "Nennen Sie das Kassenzeichen."}).json()
        finally:
            server.terminate()
        assert (server.stdout.read(), server.wait()) == ("", 0)
    assert answer["findings"][0]["suggestion"] == "Nummer für die Überweisung"
    assert not empty_cache.exists()
