# SPDX-License-Identifier: LGPL-2.1-or-later
"""examples/demo. What it does with awkward files is glass-render's doing, and tested there."""

import os
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

from commands import BUILD, SOURCE, Changes, attempt, environment, run
from media import H264, NOISE, VIDEO, check_picture, ffmpeg, pictures, probe

DEMO = SOURCE / "examples/demo"
BUILT = {"GLASS_BUILD_DIR": BUILD}


def test_the_first_frame_has_glass_and_names_stay_text(tmp_path: Path) -> None:
    names = ["-a \"b\" 'c' ! fakesink $(d) %d #é.mp4", "-e ! f=\\g, \"h\" *.mp4"]
    ffmpeg(f"{VIDEO} {NOISE} {H264}", tmp_path / "in.mp4")
    (tmp_path / "in.mp4").rename(tmp_path / names[0])
    assert "100 %" in run(DEMO, *names, cwd=tmp_path, env=BUILT)
    assert sorted(os.listdir(tmp_path)) == names
    check_picture(tmp_path / names[0], tmp_path / names[1])


def test_a_picture_lasts_for_the_whole_tour(tmp_path: Path) -> None:
    ffmpeg(f"{VIDEO} -frames:v 1 -s 96x54", tmp_path / "in.png")
    run(DEMO, "in.png", cwd=tmp_path, env=BUILT)
    assert float(probe(tmp_path / "glass-demo.mp4", "v")[0]["duration"]) == pytest.approx(20)


def test_the_tour_repeats_on_a_long_video(tmp_path: Path) -> None:
    ffmpeg(f"-f lavfi -i smptebars=s=160x90:r=1:d=30 {H264}", tmp_path / "in.mp4")
    run(DEMO, "in.mp4", "out.mp4", cwd=tmp_path, env=BUILT)
    frames = pictures(tmp_path / "out.mp4", 160, 90)
    assert np.abs(frames[20:] - frames[:10]).mean() < np.abs(frames[10:20] - frames[:10]).mean() / 4


@pytest.mark.parametrize("arguments, reason", [
    (["missing.mp4"], "missing.mp4 does not exist"),
    (["my", "film.mp4", "out.mp4"], "too many arguments"),
])
def test_a_mistake_is_named(arguments: list[str], reason: str, tmp_path: Path) -> None:
    done = attempt(DEMO, *arguments, cwd=tmp_path, env=BUILT)
    assert done.returncode == 1 and reason in done.stderr and not os.listdir(tmp_path)


def processes_in(session: int) -> list[int]:
    """The living ones."""
    found = []
    for status in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, _, its_session = status.read_text().rpartition(")")[2].split()[:4]
        except OSError:
            continue
        if int(its_session) == session and state != "Z":
            found.append(int(status.parent.name))
    return found


def terminate_after(word: bytes, demo: Path, folder: Path, env: Changes) -> None:
    """Signals the script alone, as a service manager may."""
    with subprocess.Popen([demo], cwd=folder, env=environment(env), stdout=subprocess.PIPE,
                          start_new_session=True) as process:
        assert process.stdout and process.stdout.readline().startswith(word)
        time.sleep(0.3)
        process.send_signal(signal.SIGTERM)
    deadline = time.monotonic() + 10
    while processes_in(process.pid) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert process.returncode != 0 and not processes_in(process.pid)


def test_sigterm_stops_the_drawing_and_leaves_nothing(tmp_path: Path) -> None:
    terminate_after(b"Drawing", DEMO, tmp_path, BUILT)
    assert not os.listdir(tmp_path)


def test_sigterm_stops_the_build(tmp_path: Path) -> None:
    for folder in "examples", ".ci":
        (tmp_path / folder).mkdir()
    demo = tmp_path / "examples/demo"
    demo.write_bytes(DEMO.read_bytes())
    demo.chmod(0o755)
    (tmp_path / ".ci/setup.sh").write_text(
        f"source_dir='{tmp_path}'; install_packages() {{ :; }}; build() {{ sleep 60; :; }}")
    terminate_after(b"Building", demo, tmp_path, {"GLASS_BUILD_DIR": None})
