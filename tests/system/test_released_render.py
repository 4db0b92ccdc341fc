# SPDX-License-Identifier: LGPL-2.1-or-later
"""The options that each release of glass-render offered keep working."""

from pathlib import Path

from commands import BUILD, SOURCE, run
from media import ffmpeg

PROGRAM = BUILD / "gst/tools/render/glass-render"
SCENE = SOURCE / "tests/data/released/d11898c/scenes/logo.scene"


def test_the_options_of_d11898c(tmp_path: Path) -> None:
    ffmpeg("-f lavfi -i testsrc2=s=320x180 -frames:v 1", tmp_path / "in.png")
    (tmp_path / "in.srt").write_text("1\n00:00:00,000 --> 00:00:01,000\nHello\n")
    assert run(PROGRAM, "--version").startswith("glass-render ")
    run(PROGRAM, "--check", SCENE)
    run(PROGRAM, "in.png", "out.mp4", "--scene-file", SCENE, "--subtitles", "in.srt",
        "--set", "profile=ios26", "--still-duration", "1", cwd=tmp_path)
    run(PROGRAM, "out.mp4", "out.png", "--at", "0.5", cwd=tmp_path)
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")
