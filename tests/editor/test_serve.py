import re
import socket
import subprocess
from dataclasses import replace

import httpx
import pytest

import lesbar
from lesbar.editor.rules import RULE_SETS, load_rules, rules_file
from lesbar.editor.server import LONGEST_TEXT
from tests.helpers import EXAMPLES, LESBAR


def post(url, **request):
    return httpx.post(url, trust_env=False, timeout=60, **request)


def test_the_answer_is_one_document(url):
    answer = post(url + "api/check", json={"text": "Kommen Sie umgehend.", "rules": "leicht", "lang": "en"}).json()
    assert [(each["spans"], each["suggestion"]) for each in answer["findings"]] == [([[11, 19]], "sofort")]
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
        ({"json": {"text": "Gut.", "allowed": "Gut"}}, 400),
        ({"json": {"text": 5}}, 400),
        ({"json": ["Gut."]}, 400),
        ({"content": b"\xff{"}, 400),
    ],
)
def test_what_is_refused(url, request_, status):
    assert post(url + "api/check", **request_).status_code == status


def test_a_damaged_file_is_explained_in_german(url):
    assert "beschädigt" in post(url + "api/read?suffix=.pdf", content=b"%PDF-1.7 broken").json()["error"]


@pytest.mark.parametrize(
    "rules",
    [
        load_rules(EXAMPLES / "rules.toml"),
        replace(RULE_SETS["leicht"], separator="·", allowed=frozenset(['"Öl" \\ Gas']), kinds=frozenset(["passive"])),
    ],
)
def test_saved_rules_load_as_they_were(rules, tmp_path):
    (tmp_path / "rules.toml").write_text(rules_file(rules), "utf-8")
    assert load_rules(tmp_path / "rules.toml") == rules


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
