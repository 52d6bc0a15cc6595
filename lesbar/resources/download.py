"""Fetch a large file with a progress bar, and go on where an earlier attempt stopped."""

from http import HTTPStatus
from pathlib import Path

import requests
from tqdm import tqdm

from lesbar.errors import LesbarError

_TIMEOUT_SECONDS = 30
_CHUNK_BYTES = 1 << 16


def download(url: str, path: Path, *, max_bytes: int) -> None:
    """Complete the file at `path`. The caller checks its contents, and deletes it if they are wrong."""
    have = path.stat().st_size if path.exists() else 0
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={have}-"} if have else {})
    try:
        with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as response:
            if have and response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                return  # nothing is missing
            response.raise_for_status()
            if response.status_code != HTTPStatus.PARTIAL_CONTENT:
                have = 0
            total = have + int(response.headers.get("Content-Length", 0))
            bar = tqdm(desc=path.name, initial=have, total=total or None, unit="B", unit_scale=True, disable=None)
            with bar, path.open("ab" if have else "wb") as file:
                for chunk in response.iter_content(_CHUNK_BYTES):
                    bar.update(file.write(chunk))
                    if file.tell() > max_bytes:
                        break
    except requests.HTTPError as error:
        raise LesbarError(f"{url} answered {response.status_code} {response.reason}") from error
    except requests.RequestException as error:
        raise LesbarError(f"the connection to {url} failed or broke off ({type(error).__name__})") from error
    if path.stat().st_size > max_bytes:
        path.unlink()
        raise LesbarError(f"{url} sends more than the {max_bytes:,} bytes that were expected at most")
