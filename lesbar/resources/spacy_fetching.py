"""Fetch the spaCy pipeline into LESBAR_HOME: through conda if it is there, else from its makers' release."""

import os
import shutil
import subprocess
import zipfile
from pathlib import Path

from filelock import FileLock, Timeout
from tqdm import tqdm

from lesbar.errors import LesbarError, log
from lesbar.resources.download import download
from lesbar.resources.home import sha256
from lesbar.resources.spacy_release import Release, checksum_of

_CONDA_SECONDS = 3600
_SPARE_BYTES = 1 << 20  # for the notes, and for the archive's own records


def fetch(release: Release) -> Path:
    """The pipeline's folder, which appears only when it is complete and checked."""
    parent = release.folder.parent
    try:
        parent.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        parent.mkdir(exist_ok=True)
        lock = FileLock(parent / "fetch.lock")
        try:
            held = lock.acquire(blocking=False)
        except Timeout:
            log.info("Waiting for another run that is fetching %s.", release.label)
            held = lock.acquire()
        with held:
            if not release.is_fetched():
                _install(release)
    except OSError as error:
        raise LesbarError(
            f"Cannot store the spaCy pipeline {release.label} in {parent}: {error.strerror or error}. "
            f"Set LESBAR_HOME to a folder that you can write to, with {2 * release.size / 1e9:.1f} GB free."
        ) from error
    return release.folder


def _install(release: Release) -> None:
    log.info("Fetching the spaCy pipeline %s (%d MB) into %s, once.", release.label, release.size / 1e6, release.folder)
    conda = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    # A killed run's conda may still be writing, so no two runs share a draft.
    drafts = release.folder.parent / ".drafts"
    failures = []
    for program in (conda, None) if conda else (None,):
        shutil.rmtree(drafts, ignore_errors=True)
        draft = drafts / os.urandom(4).hex()
        draft.mkdir(parents=True)
        try:
            fetched = _from_conda(program, release, draft) if program else _from_wheel(release, draft)
            if not (fetched / "meta.json").is_file() or checksum_of(fetched) != release.sha256:
                raise LesbarError(f"the files from {program or release.url} do not have the pinned checksum")
            shutil.rmtree(release.folder, ignore_errors=True)
            fetched.rename(release.folder)
            return
        except LesbarError as error:
            failures.append(str(error))
        finally:
            shutil.rmtree(drafts, ignore_errors=True)
    raise LesbarError(
        f"Could not fetch the spaCy pipeline {release.label}: {'; and '.join(failures)}. Run the command again, or "
        f"install the pipeline yourself (python -m spacy download {release.name}), or name a copy with --spacy-model."
    )


def _from_conda(program: str, release: Release, draft: Path) -> Path:
    """Only unpacked, in a package cache of its own: conda refuses to install it into a prefix without Python."""
    package = f"spacy-model-{release.name}={release.version}"
    command = [program, "create", "--yes", "--no-deps", "--download-only", "-p", str(draft / "prefix")]
    command += ["--override-channels", "-c", "conda-forge"]
    settings = {"CONDA_PKGS_DIRS": str(draft / "packages")}
    transcript = draft / "transcript"
    with transcript.open("wb") as output:
        process = subprocess.Popen(
            [*command, package], stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=os.environ | settings
        )
    try:
        _show_progress(process, draft, release)
    finally:
        process.kill()
        process.wait()
    configs = list(draft.rglob(f"{release.label}/config.cfg"))
    if process.returncode or not configs:
        last_words = " ".join(transcript.read_text("utf-8", "replace").split()[-30:])
        raise LesbarError(f"{Path(program).name} did not fetch {package} ({last_words})")
    return configs[0].parent


def _show_progress(process: subprocess.Popen[bytes], draft: Path, release: Release) -> None:
    """Until conda ends: how much of the pipeline has arrived on the disk."""
    with tqdm(desc=release.label, total=release.size, unit="B", unit_scale=True, disable=None) as bar:
        for _ in range(2 * _CONDA_SECONDS):
            try:
                process.wait(0.5)
                return
            except subprocess.TimeoutExpired:
                try:
                    arrived = sum(path.stat().st_size for path in draft.rglob("*"))
                except OSError:  # conda has just moved the file
                    continue
                bar.update(max(0, min(arrived, release.size) - bar.n))


def _from_wheel(release: Release, draft: Path) -> Path:
    wheel = release.folder.with_name(f"{release.label}.part")  # outlives an interruption
    download(release.url, wheel, max_bytes=release.size + _SPARE_BYTES)
    if sha256(wheel) != release.wheel_sha256:
        wheel.unlink()
        raise LesbarError(f"{release.url} sent a file that does not have the published checksum")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(draft)
    wheel.unlink()
    return draft / release.name / release.label
