import hashlib
import io
import json
import os
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from lesbar.api import resources
from lesbar.errors import LesbarError
from lesbar.resources import spacy_model
from lesbar.resources.spacy_model import describe, find, locate
from lesbar.resources.spacy_release import DEFAULT, Release, checksum_of, size_of

FILES = {"config.cfg": b"[nlp]\n", "vocab/vectors": bytes(range(256)) * 1000}
META = {"lang": "de", "name": "tiny", "version": "1.0"}


def wheel(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("de_tiny/__init__.py", "raise RuntimeError('imported')")
        for name, data in (files | {"meta.json": json.dumps(META)}).items():
            archive.writestr(f"de_tiny/de_tiny-1.0/{name}", data)
    return content.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, asked = self.server, self.headers.get("Range")
        start = int(asked.removeprefix("bytes=").rstrip("-")) if asked and server.resumes else 0
        server.starts.append(start)
        self.send_response(server.status or (206 if start else 200))
        self.send_header("Content-Length", str(len(server.content) - start))
        self.end_headers()
        self.wfile.write(server.content[start : server.breaks_at])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Serves a tiny pipeline, which becomes the default one, on a machine without conda."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        vars(server).update(content=wheel(FILES), starts=[], status=None, breaks_at=None, resumes=True)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        listing = "".join(f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in FILES.items())
        url = f"http://127.0.0.1:{server.server_port}/de_tiny.whl"
        size, checksum = sum(map(len, FILES.values())), hashlib.sha256(listing.encode()).hexdigest()
        published = hashlib.sha256(server.content).hexdigest()
        monkeypatch.setattr(spacy_model, "DEFAULT", Release("de_tiny", "1.0", url, published, size, checksum))
        monkeypatch.setenv("LESBAR_HOME", str(tmp_path / "home"))
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


def left_in(tmp_path):
    return {path.name for path in (tmp_path / "home" / "spacy").iterdir()} - {"fetch.lock"}


def test_two_runs_at_once_fetch_once(server, tmp_path):
    assert find(None) is None
    with ThreadPoolExecutor() as pool:
        (folder,) = set(pool.map(locate, [None, "de_tiny"]))
    assert server.starts == [0]
    assert folder == find(None) == tmp_path / "home" / "spacy" / "de_tiny-1.0"
    assert (folder / "vocab" / "vectors").read_bytes() == FILES["vocab/vectors"]
    assert describe(folder) == "de_tiny-1.0"
    assert left_in(tmp_path) == {"de_tiny-1.0"}


@pytest.mark.parametrize("resumes", [True, False])
def test_an_interrupted_download_goes_on(server, tmp_path, resumes):
    server.breaks_at, server.resumes = 200_000, resumes
    with pytest.raises(LesbarError, match=r"broke off.*Run the command again"):
        locate(None)
    assert find(None) is None
    server.breaks_at = None
    assert describe(locate(None)) == "de_tiny-1.0"
    assert (server.starts[1] > 0) == resumes
    assert left_in(tmp_path) == {"de_tiny-1.0"}


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"content": wheel(FILES | {"config.cfg": b"[NLP]\n"})}, "published checksum"),
        ({"content": b"<html>Please log in</html>"}, "published checksum"),
        ({"content": bytes(1_400_000)}, "sends more than"),
        ({"status": 404}, "answered 404"),
    ],
)
def test_a_wrong_download_leaves_nothing(server, tmp_path, fault, message):
    vars(server).update(fault)
    with pytest.raises(LesbarError, match=message):
        locate(None)
    assert not left_in(tmp_path)


def test_a_truncated_copy_is_fetched_again(server):
    vectors = locate(None) / "vocab" / "vectors"
    vectors.write_bytes(b"")
    locate(None)
    assert vectors.read_bytes() == FILES["vocab/vectors"]


def test_verify_removes_a_copy_with_a_damaged_stretch(server, tmp_path, monkeypatch):
    monkeypatch.setattr(resources, "DEFAULT", spacy_model.DEFAULT)
    monkeypatch.setenv("LESBAR_CACHE", str(tmp_path / "cache"))
    vectors = locate(None) / "vocab" / "vectors"
    assert resources.verify_resources() == []
    vectors.write_bytes(bytes(len(FILES["vocab/vectors"])))
    assert resources.verify_resources() == ["de_tiny"]
    locate(None)
    assert vectors.read_bytes() == FILES["vocab/vectors"]


def test_a_home_that_cannot_be_written(server, tmp_path):
    (tmp_path / "home").touch()
    with pytest.raises(LesbarError, match="Set LESBAR_HOME"):
        locate(None)


@pytest.mark.skipif(os.name != "posix", reason="the stand-in for conda is a script")
@pytest.mark.parametrize(("works", "extra"), [(True, {}), (False, {}), (True, {"foreign": b""})])
def test_conda_comes_first(server, tmp_path, works, extra):
    (tmp_path / "package.zip").write_bytes(wheel(FILES | extra))
    (tmp_path / "conda").write_text(
        f"#!{sys.executable}\nimport os, sys, zipfile\n"
        f"assert {works} and sys.argv[-1] == 'spacy-model-de_tiny=1.0' and '--download-only' in sys.argv\n"
        f"zipfile.ZipFile('{tmp_path}/package.zip').extractall(os.environ['CONDA_PKGS_DIRS'] + '/p/site-packages')"
    )
    (tmp_path / "conda").chmod(0o755)
    assert describe(locate(None)) == "de_tiny-1.0"
    assert server.starts == ([] if works and not extra else [0])
    assert left_in(tmp_path) == {"de_tiny-1.0"}


def test_an_installed_package_or_a_folder_is_used_and_never_imported(server, tmp_path, monkeypatch):
    zipfile.ZipFile(io.BytesIO(wheel(FILES))).extractall(tmp_path / "site")
    monkeypatch.syspath_prepend(tmp_path / "site")
    folder = tmp_path / "site" / "de_tiny" / "de_tiny-1.0"
    assert locate(None) == locate(str(folder)) == locate(str(folder.parent)) == folder
    for name in "de_tiny.other", "de_missing", "json", str(tmp_path / "gone"):
        with pytest.raises(LesbarError, match="neither an installed package nor a folder"):
            locate(name)
    (folder / "meta.json").write_text(json.dumps(META | {"lang": "en"}))
    with pytest.raises(LesbarError, match="needs a German one"):
        locate(str(folder))
    assert not server.starts


def test_the_pin_is_that_of_the_real_pipeline():
    folder = locate(None)
    if describe(folder) != DEFAULT.label:
        pytest.skip("another version is installed")
    assert (size_of(folder), checksum_of(folder)) == (DEFAULT.size, DEFAULT.sha256)
