# SPDX-License-Identifier: LGPL-2.1-or-later
"""Making and reading clips with FFmpeg, which shares no plumbing with the code under test."""

import json
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from commands import Word, run

Levels = NDArray[np.float32]

VIDEO = "-f lavfi -i testsrc2=s=320x180:r=20:d=0.6"
NOISE = "-f lavfi -i anoisesrc=d=0.6:color=pink:seed=1"
H264 = "-c:v libx264 -preset ultrafast -pix_fmt yuv420p"


def ffmpeg(options: str, *last: Word) -> None:
    run("ffmpeg", "-v", "error", "-y", *options.split(), *last)


def probe(clip: Path, streams: str, what: str = "streams") -> list[dict[str, Any]]:
    """`what` is "streams", "frames" or "chapters"."""
    text = run("ffprobe", "-v", "error", "-of", "json", "-select_streams", streams,
               f"-show_{what}", clip)
    return list(json.loads(text)[what])


def decode(dtype: str, *options: Word) -> Levels:
    with tempfile.NamedTemporaryFile() as raw:
        ffmpeg("", *options, raw.name)
        return np.fromfile(raw.name, dtype).astype(np.float32)


def pictures(clip: Path, width: int, height: int, limit: int = 1000) -> Levels:
    """R'G'B' as a player shows it, indexed by frame, row, column and channel."""
    options = f"-vsync passthrough -frames:v {limit} -s {width}x{height} -pix_fmt rgb24 -f rawvideo"
    return decode("u1", "-i", clip, *options.split()).reshape(-1, height, width, 3)


def check_picture(source: Path, result: Path) -> None:
    """The first frame has glass on it, and is otherwise the source's, the same way up."""
    difference = np.abs(pictures(source, 96, 96, 1) - pictures(result, 96, 96, 1)).max(axis=3)
    assert np.median(difference) <= 4
    assert np.mean(difference > 12) > 0.01


def times_s(clip: Path) -> list[float]:
    """From the first frame."""
    times = [float(frame["best_effort_timestamp_time"]) for frame in probe(clip, "v", "frames")]
    return [time - times[0] for time in times]
