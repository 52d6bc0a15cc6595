import json
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlencode

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lesbar.editor.languagetool import read_form
from lesbar.editor.server import LONGEST_TEXT

TEXT = "😀 Guten Tag. Kommen Sie umgehend zu uns. Der Pass wird heute geprüft."
ENGLISH = "This is not German at all, and the passport will be checked by the office today."
SYSTEM_PYTHON = "/usr/bin/python3"


@pytest.fixture
def ask(url):
    def post(headers=None, **form):
        form = {name: value for name, value in ({"language": "de-DE"} | form).items() if value is not None}
        return httpx.post(url + "v2/check", data=form, headers=headers, trust_env=False, timeout=60)

    return post


def cut(text, offset, length):
    return text.encode("utf-16-le")[2 * offset : 2 * (offset + length)].decode("utf-16-le")


def marked(text, answer):
    return {match["rule"]["id"]: cut(text, match["offset"], match["length"]) for match in answer.json()["matches"]}


def test_offsets_count_utf_16(ask):
    answer = ask(text=TEXT)
    assert marked(TEXT, answer) == {"officialese": "umgehend", "passive": "wird heute geprüft"}
    match = answer.json()["matches"][0]
    assert cut(**match["context"]) == "umgehend"
    assert (match["sentence"], match["replacements"]) == ("Kommen Sie umgehend zu uns.", [{"value": "sofort"}])


def test_offsets_count_markup_and_no_replacement_deletes_it(ask):
    parts = [{"markup": "<h1 title='😀'>"}, {"text": "Ihr Pass"}, {"markup": "</h1>", "interpretAs": "\n\n"}]
    parts += [{"text": "Kommen Sie "}, {"markup": "<b>"}, {"text": "umgehend"}, {"markup": "</b>"}]
    parts += [{"text": ". Es gibt ledig"}, {"markup": "<wbr>"}, {"text": "lich Tee."}]
    whole = "".join(part.get("text") or part["markup"] for part in parts)
    matches = ask(data=json.dumps({"annotation": parts})).json()["matches"]
    assert [cut(whole, match["offset"], match["length"]) for match in matches] == ["umgehend", "ledig<wbr>lich"]
    assert [len(match["replacements"]) for match in matches] == [1, 0]
    assert matches[1]["message"].endswith("Vorschlag: nur")


@pytest.mark.parametrize(
    ("form", "kinds"),
    [
        ({"disabledRules": "WHITESPACE_RULE,passive"}, ["officialese"]),
        ({"enabledRules": "passive", "enabledOnly": "true"}, ["passive"]),
        ({"enabledCategories": "TYPOS", "enabledOnly": "true"}, []),
        ({"disabledCategories": "STYLE"}, []),
        ({"text": "Er ging nach Hause.", "enabledRules": "preterite"}, ["preterite"]),
        ({"text": "Er ging nach Hause.", "language": "de-DE-x-simple-language"}, ["preterite"]),
        ({"text": None, "data": json.dumps({"text": TEXT}), "language": "de-AT"}, ["officialese", "passive"]),
        ({"language": "en-US"}, []),
        ({"text": ""}, []),
    ],
)
def test_the_client_chooses_rules_and_language(ask, form, kinds):
    assert [match["rule"]["id"] for match in ask(**{"text": TEXT} | form).json()["matches"]] == kinds


def test_the_language_is_detected(ask):
    german = ask(text=TEXT, language="auto", preferredVariants="en-GB,de-AT").json()
    assert (german["language"]["code"], len(german["matches"])) == ("de-AT", 2)
    english = ask(text=ENGLISH, language="auto").json()
    assert (english["language"]["detectedLanguage"]["code"], english["matches"]) == ("und", [])


def test_a_word_comes_before_the_sentence_that_holds_it(ask):
    text = "Bitte kommen Sie lediglich zu uns" + " und dann mit dem Bus in die Stadt" * 3 + "."
    kinds = list(marked(text, ask(text=text)))
    assert kinds.index("officialese") < kinds.index("long_sentence")


@pytest.mark.parametrize(
    ("form", "status"),
    [
        ({}, 400),
        ({"text": "Gut.", "language": None}, 400),
        ({"text": "Gut.", "data": '{"text": "Gut."}'}, 400),
        ({"text": "Gut.", "enabledOnly": "true"}, 400),
        *(({"data": data}, 400) for data in ("{", "[]", "{}", '{"annotation": [{"text": 1}]}', '{"annotation": [1]}')),
        ({"text": "a" * (LONGEST_TEXT + 1)}, 413),
        ({"text": "Gut.", "headers": {"Origin": "https://elsewhere.example"}}, 403),
        ({"text": "Gut.", "headers": {"Sec-Fetch-Site": "cross-site"}}, 403),
    ],
)
def test_what_is_refused(ask, form, status):
    assert ask(**form).status_code == status


@settings(max_examples=100)
@given(st.lists(st.sampled_from([*"a ü+&%=\n😀", "%41", "&text=", "&level="])).map("".join))
def test_a_form_is_read_whether_it_is_escaped_or_not(text):
    form = {"text": f"Gut {text} so.", "language": "de-DE"}
    assert read_form(urlencode(form).encode()) == form
    assert read_form(f"text={form['text']}&language=de-DE".encode()) == form


def test_a_python_client_corrects_the_text(url, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with pytest.importorskip("language_tool_python").LanguageTool("de-DE", remote_server=url) as tool:
        assert tool.correct(TEXT) == TEXT.replace("umgehend", "sofort")
        tool.disabled_rules = {"officialese"}
        assert [match.rule_id for match in tool.check(TEXT)] == ["passive"]


def test_libreoffice_underlines_the_words(url, tmp_path):
    if not shutil.which("soffice") or subprocess.run([SYSTEM_PYTHON, "-c", "import uno"]).returncode:
        pytest.skip("needs LibreOffice and python3-uno")
    paragraphs = [TEXT, "Bei Meier & Sohn gibt es 100% + mehr. Das gilt lediglich heute.", ENGLISH]
    client = [SYSTEM_PYTHON, "-I", Path(__file__).with_name("libreoffice_client.py"), url + "v2", tmp_path]
    errors = json.loads(subprocess.check_output([*client, *paragraphs], env={"PATH": "/usr/bin"}, timeout=180))
    found = [
        [(cut(paragraph, start, length), suggestions) for start, length, _, suggestions in own]
        for paragraph, own in zip(paragraphs, errors, strict=True)
    ]
    assert found == [[("umgehend", ["sofort"]), ("wird heute geprüft", [])], [("lediglich", ["nur"])], []]
    assert "Passiv" in errors[0][1][2]
