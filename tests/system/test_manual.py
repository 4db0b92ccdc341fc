# SPDX-License-Identifier: LGPL-2.1-or-later
"""Runs every ```sh block of README.md and docs/, but the installation, which test_install.py has.

The blocks of a page run in order, in one copy of the sources. It also holds `input.mp4`, and
`build`, a link to the build under test, whose plugin and programs are on the paths. The README's
also holds `in.mp4`, `phone.mp4`, `mine.mp4`, `whisper.json` and `screenshot.png`.
"""

import functools
import os
import re
import shutil
import socket
import sys
from collections.abc import Callable
from pathlib import Path

import pytest

from commands import (BUILD, SOURCE, Changes, has_element, require_elements,
                      require_python_binding, run)
from media import ffmpeg

BLOCK = re.compile(r"^ *```sh\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
GSTREAMER_BIN = os.path.dirname(shutil.which("gst-launch-1.0") or "")
HARDWARE = {"vah264dec": "avdec_h264", "nvh264dec": "avdec_h264", "vah264enc": "x264enc"}

# What stands on the PATH in front of the real commands.
WRAPPERS = {
    "python3": f'exec "{sys.executable}" "$@"',
    # A run within this run must leave its log alone.
    "meson": '[ "$1" != test ] || { shift; set -- test --logbase=manual --no-rebuild "$@"; }\n'
             f'exec "{shutil.which("meson")}" "$@"',
}
# These are what runs this test, so here they only show their help.
CALLERS = ["tests/run", ".ci/run", ".ci/conda"]


def blocks() -> list[object]:
    found: list[object] = []
    for page in sorted([*SOURCE.glob("README.md"), *SOURCE.glob("docs/**/*.md")]):
        text = page.read_text(encoding="utf-8")
        for block in BLOCK.finditer(text):
            line = text.count("\n", 0, block.start()) + 1
            if "meson install" not in block[1]:
                found.append(pytest.param(page, block[1], id=f"{page.name}:{line}"))
    return found


def write_script(path: Path, body: str) -> None:
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


@pytest.fixture(scope="module")
def folder_of(tmp_path_factory: pytest.TempPathFactory) -> Callable[[Path], Path]:
    @functools.cache
    def make(page: Path) -> Path:
        folder = tmp_path_factory.mktemp(page.stem)
        shutil.copytree(SOURCE, folder, dirs_exist_ok=True,
                        ignore=shutil.ignore_patterns("build", "build-*", ".git", ".*cache"))
        (folder / "build").symlink_to(BUILD)
        ffmpeg("-f lavfi -i testsrc2=s=640x360:d=1 -f lavfi -i sine=d=1 -preset ultrafast",
               folder / "input.mp4")
        if page.name == "README.md":
            for name in "in.mp4", "phone.mp4", "mine.mp4":
                shutil.copy(folder / "input.mp4", folder / name)
            shutil.copy(folder / "tests/fuzz/cues/a.json", folder / "whisper.json")
            run("gst-launch-1.0", "videotestsrc", "num-buffers=1", "pattern=blue", "!",
                "video/x-raw,format=RGB,width=1170,height=400", "!", "glassfilter", "scale=3", "!",
                "pngenc", "!", "filesink", "location=screenshot.png", cwd=folder)
        (folder / "bin").mkdir()
        for name, body in WRAPPERS.items():
            write_script(folder / "bin" / name, body)
        for name in CALLERS:
            write_script(folder / name, f'exec "{SOURCE / name}" --help')
        return folder

    return make


def with_stand_ins(script: str, port: int) -> str:
    """Only for what this machine lacks, and for other people's servers."""
    if not os.access("/dev/video0", os.R_OK | os.W_OK):
        script = re.sub(r"\bv4l2src\b( device=\S+)?", "videotestsrc is-live=true", script)
    for element, stand_in in HARDWARE.items():
        if element in script and not has_element(element):
            script = script.replace(element, stand_in)
    script = re.sub(r"\brtmp2sink location=\S+", "fakesink", script)
    script = re.sub(r"\brtsp://example\.com/\S+", '"file://$PWD/input.mp4"', script)
    script = re.sub(r"\bhost=\S+ port=\d+", f"host=127.0.0.1 port={port}", script)
    assert not re.search(r"\b(?!file)[a-z]+://|\bapt(-get)? |micromamba", script), \
        "this block would reach another machine: give it a stand-in"
    return script


def require_what_it_uses(script: str) -> None:
    """A GStreamer with only the base and good plugins has none of the usual codecs."""
    if re.search(r"-launch|examples/\w+\.py|player", script) and re.search(r"\.mp4|264", script):
        require_elements("avdec_h264", "x264enc")
    if "facedetect" in script:
        require_elements("facedetect")
    if "ges-launch" in script and not shutil.which("ges-launch-1.0", path=GSTREAMER_BIN):
        pytest.skip("this GStreamer has no ges-launch-1.0")
    if re.search(r"python3 examples/", script):
        require_python_binding()


@pytest.mark.parametrize("page, script", blocks())
def test_block(page: Path, script: str, folder_of: Callable[[Path], Path],
               desktop: Changes) -> None:
    require_what_it_uses(script)
    folder = folder_of(page)
    with socket.socket(type=socket.SOCK_DGRAM) as receiver:
        receiver.bind(("127.0.0.1", 0))
        script = with_stand_ins(script, receiver.getsockname()[1])
        run("bash", "-e", "-o", "pipefail", "-c", script, cwd=folder, env={
            **desktop,
            "PATH": os.pathsep.join([f"{folder}/bin", f"{BUILD}/gst/tools/compare",
                                     f"{BUILD}/gst/tools/render", os.environ["PATH"]]),
            "G_DEBUG": "fatal-criticals",
            "GLASS_BUILD_DIR": BUILD,
        })
        if "udpsink" in script:
            assert receiver.recv(2048, socket.MSG_DONTWAIT)
