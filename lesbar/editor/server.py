"""The live editor's server. It answers its own page on this computer only, and neither stores nor logs a text."""

import json
import logging
import traceback
from collections.abc import Callable, Mapping
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from lesbar.documents import MAX_BYTES, DocumentError, document_text
from lesbar.editor.advice import labels
from lesbar.editor.page import editor_page
from lesbar.editor.rules import Rules
from lesbar.editor.verdict import Document
from lesbar.errors import LesbarError

LONGEST_TEXT = 200_000
_LARGEST_QUESTION = 6 * LONGEST_TEXT + 1000  # JSON may spend six bytes on a character
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY"}

Check = Callable[[str, Rules, str], Document]


def application(check: Check, rule_sets: Mapping[str, Rules], lang: str) -> Starlette:
    """The first of the rule sets, and `lang`, hold where a request names none."""
    page = editor_page(rule_sets, lang, LONGEST_TEXT)

    def checked(body: bytes, _: Mapping[str, str]) -> Response:
        try:
            question = {"rules": next(iter(rule_sets)), "lang": lang} | json.loads(body)
            text, rules, words = question["text"], rule_sets[question["rules"]], labels(question["lang"])
            if not isinstance(text, str):
                raise TypeError
        except (ValueError, KeyError, TypeError, RecursionError):
            names = " or ".join(rule_sets)
            raise LesbarError(
                f'Send a JSON object with "text", and optionally "rules" ({names}) and "lang" (de or en).'
            ) from None
        if len(text) > LONGEST_TEXT:
            return _json({"error": words["too_long"].format(count=LONGEST_TEXT)}, 413)
        return _json(check(text, rules.aiming_at(question.get("target")), question["lang"]))

    def read(body: bytes, query: Mapping[str, str]) -> Response:
        try:
            text = document_text(body, f"document{query.get('suffix', '')}")
        except LesbarError as error:
            return _json(
                {"error": labels(lang)[error.cause if isinstance(error, DocumentError) else "unreadable"]}, 400
            )
        if len(text) > LONGEST_TEXT:
            return _json({"error": labels(lang)["too_long"].format(count=LONGEST_TEXT)}, 413)
        return _json({"text": text})

    routes = [
        Route("/", lambda request: HTMLResponse(page, headers=_HEADERS)),
        Route("/api/check", _guarded(checked, lang), methods=["POST"], max_body_size=_LARGEST_QUESTION),
        Route("/api/read", _guarded(read, lang), methods=["POST"], max_body_size=MAX_BYTES),
    ]
    own_host = Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    return Starlette(routes=routes, middleware=[own_host, Middleware(_OwnOrigin)])


class _OwnOrigin:
    """Refuses requests that a page from elsewhere makes, before their body is read."""

    def __init__(self, app: Any) -> None:
        self.app = app

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = Request(scope).headers
        own = f"http://{headers['host']}"
        answer = self.app if headers.get("origin", own) == own else _json({"error": "Foreign origin."}, 403)
        await answer(scope, receive, send)


def _guarded(answer: Callable[[bytes, Mapping[str, str]], Response], lang: str) -> Callable[[Request], Any]:
    async def endpoint(request: Request) -> Response:
        body = await request.body()
        try:
            return await run_in_threadpool(answer, body, request.query_params)
        except LesbarError as error:
            return _json({"error": str(error)}, 400)
        except Exception as error:
            # Without the error's message, which may quote the text.
            where = "".join(traceback.format_tb(error.__traceback__))
            logging.getLogger("lesbar").error("%s%s", where, type(error).__name__)
            return _json({"error": labels(lang)["failure"]}, 500)

    return endpoint


def _json(content: object, status: int = 200) -> Response:
    """In ASCII, so that half of an emoji comes back as it was sent."""
    return Response(json.dumps(content), status, _HEADERS, "application/json")
