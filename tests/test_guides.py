"""Every example of the guides, as it stands there."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.helpers import EXAMPLES, ROOT

GUIDES = [*(ROOT / "docs/guides.md").read_text("utf-8").split("\n## ")[1:], (ROOT / "docs/audit.md").read_text("utf-8")]


@pytest.mark.skipif(os.name == "nt", reason="needs bash")
@pytest.mark.parametrize("guide", GUIDES, ids=lambda guide: guide.partition("\n")[0])
def test_guide(guide, tmp_path):
    folder = shutil.copytree(EXAMPLES, tmp_path / "examples")
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for language, code in re.findall(r"```(sh|python)\n(.*?)```", guide, re.DOTALL):
        command = ["bash", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
        process = subprocess.Popen(command, cwd=folder, env=environment, start_new_session=True)
        try:
            assert process.wait(300) == 0, code
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    outputs = re.findall(r"-o (\w[\w.]*)", guide)
    assert outputs
    assert all((folder / name).exists() for name in outputs)


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
