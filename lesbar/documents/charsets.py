"""The text of a page or a mail that declares its character set."""

import json
from contextlib import suppress

import webencodings

from lesbar.files.decoding import encoding_of


def decode_declared(data: bytes, label: str | None) -> str:
    """As browsers read the label, so that Latin-1 has the euro sign. It may be stale if the file is Unicode."""
    with suppress(UnicodeError):
        return data.decode(json.detect_encoding(data))
    declared = webencodings.lookup(label or "")
    if declared is None or declared.name.startswith(("utf", "replacement")):
        return data.decode(encoding_of(data), "replace")
    return declared.codec_info.decode(data, "replace")[0]
