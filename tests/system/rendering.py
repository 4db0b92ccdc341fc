# SPDX-License-Identifier: LGPL-2.1-or-later
"""Running glass-render."""

from pathlib import Path

from commands import BUILD, Changes, Word, attempt

PROGRAM = BUILD / "gst/tools/render/glass-render"
GLASS = "--set", "rectangle=20,20,120,100"
NO_GLASS = "--set", "presence=0"


def render(source: Word, result: Path, *options: Word, env: Changes = {}) -> str:
    """Returns the warnings."""
    done = attempt(PROGRAM, source, result, *options, env={"G_DEBUG": "fatal-criticals", **env})
    assert done.returncode == 0, done.stderr
    assert not list(result.parent.glob(".glass-render-*"))
    return done.stderr


def write(path: Path, text: str) -> Path:
    path.write_text(text, encoding="utf-8")
    return path
