"""The server of the live editor and of LanguageTool's clients. It neither stores nor logs a text."""

import json
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from lesbar.documents import MAX_BYTES, DocumentError, read_bytes
from lesbar.editor import languagetool
from lesbar.editor.advice import labels
from lesbar.editor.outline import Document
from lesbar.editor.page import editor_page
from lesbar.editor.rules import Rules, rules_file
from lesbar.editor.word_copy import checked_copy
from lesbar.errors import LesbarError, log

LONGEST_TEXT = 200_000
_LARGEST_QUESTION = 9 * LONGEST_TEXT  # an escaped form may spend nine bytes on a character
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY"}
_CHOICES = ("allowed", "hidden", "dismissed")  # lists of words, of kinds, and of findings as "KIND OFFSET"

Check = Callable[[str, Rules, str], Document]
_Query = Mapping[str, str]


class _TooLongError(LesbarError):
    pass


def application(check: Check, rule_sets: Mapping[str, Rules], lang: str) -> Starlette:
    """The first of the rule sets, and `lang`, hold where a request names none."""
    page, answers = editor_page(rule_sets, lang, LONGEST_TEXT), _Answers(check, rule_sets, lang)

    def route(path: str, answer: Callable[[bytes, _Query], Response], largest: int, *methods: str) -> Route:
        return Route(path, _guarded(answer, lang), methods=["POST", *methods], max_body_size=largest)

    routes = [
        Route("/", lambda request: HTMLResponse(page, headers=_HEADERS)),
        route("/api/check", answers.checked, _LARGEST_QUESTION),
        route("/api/read", answers.read, MAX_BYTES),
        route("/api/rules", answers.rules, _LARGEST_QUESTION),
        route("/api/word", answers.word_copy, _LARGEST_QUESTION + MAX_BYTES),
        route("/v2/check", answers.matches, _LARGEST_QUESTION, "GET"),
        Route("/v2/languages", lambda request: _json(languagetool.LANGUAGES)),
    ]
    own_host = Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    return Starlette(routes=routes, middleware=[own_host, Middleware(_OwnOrigin)])


@dataclass(frozen=True)
class _Answers:
    check: Check
    rule_sets: Mapping[str, Rules]
    lang: str

    def checked(self, body: bytes, _: _Query) -> Response:
        question, rules = self._question(body)
        return _json(self.check(question["text"], rules, question["lang"]))

    def read(self, body: bytes, query: _Query) -> Response:
        try:
            reading = read_bytes(body, f"document{query.get('suffix', '')}")
        except LesbarError as error:
            cause = error.cause if isinstance(error, DocumentError) else "unreadable"
            raise LesbarError(labels(self.lang)[cause]) from None
        _check_length(reading.text, self.lang)
        return _json({"text": reading.text, "notices": [notice.sentence(self.lang) for notice in reading.notices]})

    def rules(self, body: bytes, _: _Query) -> Response:
        question, rules = self._question(body)
        shown = replace(rules, kinds=rules.kinds.difference(question["hidden"]))
        return Response(rules_file(shown), headers=_HEADERS, media_type="application/toml")

    def word_copy(self, body: bytes, _: _Query) -> Response:
        """The body is a question on one line, and then the Word file that its text came from."""
        line, _newline, file = body.partition(b"\n")
        question, rules = self._question(line)
        document = self.check(question["text"], rules, question["lang"])
        hidden, dismissed = set(question["hidden"]), set(question["dismissed"])
        document["findings"] = [
            finding
            for finding in document["findings"]
            if finding["kind"] not in hidden and f"{finding['kind']} {finding['spans'][0][0]}" not in dismissed
        ]
        copy = checked_copy(file, document, question["lang"])
        return Response(copy, headers=_HEADERS, media_type="application/octet-stream")

    def matches(self, body: bytes, query: _Query) -> Response:
        form = dict(query) | languagetool.read_form(body)
        source = languagetool.Source.of(form)
        _check_length(source.text, self.lang)
        rules = languagetool.rules_for(form, next(iter(self.rule_sets.values())))
        document = self.check(source.text, rules, self.lang) if rules else None
        return _json(languagetool.answer(form, source, document, self.lang))

    def _question(self, body: bytes) -> tuple[dict[str, Any], Rules]:
        try:
            defaults: dict[str, Any] = {"rules": next(iter(self.rule_sets)), "lang": self.lang}
            question = defaults | {name: [] for name in _CHOICES} | json.loads(body)
            rules = self.rule_sets[question["rules"]]
            lists = [[question["text"], question["lang"]], *(question[name] for name in _CHOICES)]
            if not all(isinstance(texts, list) and all(isinstance(text, str) for text in texts) for texts in lists):
                raise TypeError
        except (ValueError, KeyError, TypeError, RecursionError):
            raise LesbarError(
                f'Send a JSON object with "text", and optionally "rules" ({" or ".join(self.rule_sets)}), '
                '"lang" (de or en), "target" and "allowed" (a list of words).'
            ) from None
        _check_length(question["text"], question["lang"])
        allowed = rules.allowed.union(filter(None, map(str.strip, question["allowed"])))
        return question, replace(rules.aiming_at(question.get("target")), allowed=allowed)


def _check_length(text: str, lang: str) -> None:
    message = labels(lang)["too_long"].format(count=LONGEST_TEXT)
    if len(text) > LONGEST_TEXT:
        raise _TooLongError(message)


class _OwnOrigin:
    """Refuses requests that a page from elsewhere makes, before their body is read."""

    def __init__(self, app: Any) -> None:
        self.app = app

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = Request(scope).headers
        own = f"http://{headers['host']}"
        # A browser names no origin when a page loads an address as a picture. Only the editor may be linked to.
        embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site") and scope["path"] != "/"
        foreign = embedded or headers.get("origin", own) != own
        await (_json({"error": "Foreign origin."}, 403) if foreign else self.app)(scope, receive, send)


def _guarded(answer: Callable[[bytes, _Query], Response], lang: str) -> Callable[[Request], Any]:
    async def endpoint(request: Request) -> Response:
        body = await request.body()
        try:
            return await run_in_threadpool(answer, body, request.query_params)
        except LesbarError as error:
            message, status = str(error), 413 if isinstance(error, _TooLongError) else 400
        except Exception as error:
            # Without the error's message, which may quote the text.
            where = "".join(traceback.format_tb(error.__traceback__))
            log.error("%s%s", where, type(error).__name__)
            message, status = labels(lang)["failure"], 500
        if request.url.path.startswith("/v2/"):
            return PlainTextResponse(f"Error: {message}", status, _HEADERS)  # as LanguageTool tells its errors
        return _json({"error": message}, status)

    return endpoint


def _json(content: object, status: int = 200) -> Response:
    """In ASCII, so that half of an emoji comes back as it was sent."""
    return Response(json.dumps(content), status, _HEADERS, "application/json")
