# SPDX-License-Identifier: LGPL-2.1-or-later
"""Synthetic captures for glass-compare: our own renders, spoilt as a phone would spoil them."""

import functools
import json
import os
import shutil
import tempfile
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray
from PIL import Image

from commands import BUILD, Word, attempt, run

PROGRAM = BUILD / "gst" / "tools" / "compare" / "glass-compare"
WIDTH, HEIGHT = 390, 520  # One px to a pt.
FPS = 60
WAVES = "glasstestsrc pattern=waves"

Pixels = NDArray[np.uint8]  # RGB: one picture, or several.
Report = dict[str, Any]


def evidence(name: str) -> Path:
    path = Path(os.environ.get("GLASS_EVIDENCE_DIR") or "/nonexistent") / name
    if not path.exists():
        pytest.skip("the real captures are not here: see the meson option `evidence`")
    return path


def ffmpeg(*arguments: Word) -> None:
    if not shutil.which("ffmpeg"):
        pytest.skip("there is no ffmpeg")
    run("ffmpeg", "-v", "error", "-y", *arguments)


def render(folder: Path, glass: str = "", n_frames: int = 1, source: str = "glasstestsrc",
           width: int = WIDTH, height: int = HEIGHT) -> Pixels:
    """`glass` is glassfilter's properties; without any, the bare backdrop."""
    raw = folder / "render.raw"
    caps = f"video/x-raw,format=RGBx,width={width},height={height},framerate={FPS}/1"
    run("gst-launch-1.0", "-q", *source.split(), f"num-buffers={n_frames}", "!", caps,
        "!", *(["glassfilter", *glass.split(), "!"] if glass else []), "filesink",
        f"location={raw}")
    frames = np.fromfile(raw, np.uint8).reshape(n_frames, height, width, 4)[..., :3]
    raw.unlink()
    return frames


@functools.cache
def picture(glass: str = "", source: str = "glasstestsrc", height: int = HEIGHT) -> Pixels:
    """One frame that depends on no file. It is rendered once, and is read-only."""
    with tempfile.TemporaryDirectory() as folder:
        frame: Pixels = render(Path(folder), glass, 1, source, height=height)[0]
    frame.flags.writeable = False
    return frame


def save(path: Path, frames: Pixels, *options: str) -> Path:
    if path.suffix == ".png" and not options:  # Starting ffmpeg takes longer than all of this.
        Image.fromarray(frames.reshape(frames.shape[-3:])).save(path, compress_level=1)
        return path
    raw = path.with_name("save.raw")
    # NumPy copies one channel at a time far faster than one pixel at a time.
    np.stack([frames[..., channel] for channel in range(3)], axis=-1).tofile(raw)
    ffmpeg("-f", "rawvideo", "-pix_fmt", "rgb24", "-s", f"{frames.shape[-2]}x{frames.shape[-3]}",
           "-r", str(FPS), "-i", raw, *options, path)
    raw.unlink()
    return path


def record(path: Path, frames: Pixels, *options: str, dropped: Collection[int] = (),
           filters: str = "null") -> Path:
    """H.264 at a variable rate: each timestamp is up to 1.7 ms off, and some frames are missing."""
    kept = "not(0" + "".join(f"+eq(n,{frame})" for frame in dropped) + ")"
    timing = f"select='{kept}',settb=1/600,setpts='PTS+mod(N+1,3)-1'"
    return save(path, frames, "-vf", f"{timing},{filters}", "-fps_mode", "passthrough",
                "-enc_time_base", "1/600", "-pix_fmt", "yuv420p", "-preset", "veryfast", "-crf",
                "20", *options)


def delayed(frames: Pixels, n_frames: int) -> Pixels:
    return np.concatenate([frames[:1].repeat(n_frames, axis=0), frames])


def load(path: Path, width: int) -> Pixels:
    """One picture, or the frames of a video one below another."""
    if path.suffix == ".png":
        return np.array(Image.open(path).convert("RGB")).reshape(-1, width, 3)
    raw = path.with_name("load.raw")
    ffmpeg("-i", path, "-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgb24", raw)
    return np.fromfile(raw, np.uint8).reshape(-1, width, 3)


def judge(status: int, backdrop: Path | None, capture: Path, *options: Word) -> tuple[Report, str]:
    """Runs in the capture's folder, and returns the report and standard error."""
    if backdrop:
        options = "--backdrop", backdrop, *options
    done = attempt(PROGRAM, "--capture", capture, "--report", "report.json", *options,
                   cwd=capture.parent)
    assert done.returncode == status, done.stdout + done.stderr
    report: Report = json.loads((capture.parent / "report.json").read_text(encoding="utf-8"))
    assert report["passed"] == (status == 0)
    return report, done.stderr


def compare(backdrop: Path | None, capture: Path, *options: Word) -> Report:
    return judge(0, backdrop, capture, *options)[0]


def failure(backdrop: Path | None, capture: Path, *options: Word) -> tuple[Report, str]:
    """For a run that does not meet a limit."""
    return judge(3, backdrop, capture, *options)


def verdict(capture: Path, *options: Word) -> int:
    """The exit status of a run that writes nothing. Limits on time alone need no look."""
    return attempt(PROGRAM, "--capture", capture, *options, cwd=capture.parent).returncode


def refusal(folder: Path, *options: Word) -> str:
    """What a run that has to fail says. It must leave the folder as it was."""
    before = {path: path.read_bytes() for path in folder.iterdir() if path.is_file()}
    done = attempt(PROGRAM, *options, cwd=folder)
    assert done.returncode in (1, 2), done.stdout + done.stderr
    assert {path: path.read_bytes() for path in folder.iterdir() if path.is_file()} == before
    return done.stderr


def outline_error(glass: Report, x: float, y: float, width: float, height: float,
                  radius: float) -> float:
    """The furthest that a fitted outline is from the true one, in px."""
    return max(float(abs(apart)) for apart in [
        glass["x"] - x, glass["y"] - y, glass["x"] + glass["width"] - x - width,
        glass["y"] + glass["height"] - y - height, (glass["radius"] - radius) * (2**0.5 - 1)])
