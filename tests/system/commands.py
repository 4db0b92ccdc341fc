# SPDX-License-Identifier: LGPL-2.1-or-later
"""Running the project's commands as a user would. meson starts the tests in the build folder."""

import os
import shlex
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

import pytest

SOURCE = Path(os.environ["GLASS_SOURCE_DIR"])
BUILD = Path.cwd()
ELEMENTS = ["glassfilter", "glasssink", "glasstextoverlay", "glasscompare", "glasstestsrc"]

Word = str | Path
Changes = Mapping[str, Word | None]  # To the environment; None removes a variable.


def environment(changes: Changes) -> dict[str, str]:
    merged = dict([*os.environ.items(), *changes.items()])
    return {name: str(value) for name, value in merged.items() if value is not None}


def attempt(*command: Word, cwd: Path = BUILD,
            env: Changes = {}) -> subprocess.CompletedProcess[str]:
    """`timeout` ends the command's children too."""
    if "GLASS_ASAN_RUNTIME" in os.environ and str(command[0]).startswith("gst-"):
        # The plugin needs the runtime, and GStreamer's own programs are built without it.
        env = {"LD_PRELOAD": os.environ["GLASS_ASAN_RUNTIME"], "ASAN_OPTIONS": "detect_leaks=0",
               **env}
    return subprocess.run(["timeout", "--kill-after=5", "240", *command], cwd=cwd,
                          env=environment(env), stdin=subprocess.DEVNULL, capture_output=True,
                          encoding="utf-8", errors="replace")


def run(*command: Word, cwd: Path = BUILD, env: Changes = {}) -> str:
    """Returns what a command that has to succeed printed."""
    done = attempt(*command, cwd=cwd, env=env)
    assert done.returncode == 0, f"{shlex.join(map(str, command))}\n{done.stdout}{done.stderr}"
    return done.stdout


def has_element(name: str) -> bool:
    return attempt("gst-inspect-1.0", "--exists", name).returncode == 0


def require_elements(*names: str) -> None:
    for name in names:
        if not has_element(name):
            pytest.skip(f"this GStreamer has no {name}")


def require_python_binding() -> None:
    ask = ("import gi; gi.require_version('Gst', '1.0'); from gi.repository import Gst; "
           "print('GStreamer %d.%d.' % Gst.version()[:2], end='')")
    if run(sys.executable, "-c", ask) not in run("gst-launch-1.0", "--version"):
        pytest.skip("Python's GStreamer is not the one under test")
