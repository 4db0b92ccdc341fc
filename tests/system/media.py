# SPDX-License-Identifier: LGPL-2.1-or-later
"""Making and reading clips with FFmpeg's own programs."""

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


def hdr(curve: str, primaries: str = "bt2020") -> str:
    """Old FFmpegs take the tags from the options, and new ones from the frames."""
    return (f"-vf setparams=color_primaries={primaries}:color_trc={curve}:colorspace=bt2020nc "
            f"-color_primaries {primaries} -color_trc {curve} -colorspace bt2020nc "
            "-pix_fmt yuv420p10le")


HLG = hdr("arib-std-b67")


def ffmpeg(options: str, *last: Word) -> None:
    run("ffmpeg", "-v", "error", "-y", *options.split(), *last)


def make(folder: Path, name: str, options: str) -> Path:
    ffmpeg(options, folder / name)
    return folder / name


def counter(duration_s: float) -> str:
    """Ten frames a second, each with its number as its grey."""
    return (f"-f lavfi -i color=s=64x64:r=10:d={duration_s},format=yuv420p,"
            "geq=lum=16+3*N:cb=128:cr=128")


def counted(clip: Path) -> list[int]:
    luma = decode("u1", "-i", clip, *"-fps_mode passthrough -s 2x2 -f rawvideo".split())[::6]
    return [round((level - 16) / 3) for level in luma]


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
    options = f"-fps_mode passthrough -frames:v {limit} -s {width}x{height} -pix_fmt rgb24"
    return decode("u1", "-i", clip, *options.split(), "-f", "rawvideo").reshape(-1, height, width,
                                                                                3)


def check_picture(source: Path, result: Path) -> None:
    """The first frame has glass on it, and is otherwise the source's, the same way up."""
    difference = np.abs(pictures(source, 96, 96, 1) - pictures(result, 96, 96, 1)).max(axis=3)
    assert np.median(difference) <= 4
    assert np.mean(difference > 12) > 0.01


def times_s(clip: Path) -> list[float]:
    """From the first frame."""
    times = [float(frame["best_effort_timestamp_time"]) for frame in probe(clip, "v", "frames")]
    return [time - times[0] for time in times]


def sound_lag_s(source: Path, result: Path) -> float:
    """How much later the sound is against the first frame."""
    starts = [float(probe(clip, "v")[0]["start_time"]) -
              min(float(track["start_time"]) for kind in "va" for track in probe(clip, kind))
              for clip in (source, result)]
    options = "-af aresample=8000:first_pts=0:min_comp=0.001:min_hard_comp=0.001 -ac 1 -f s16le"
    before, after = (decode("<i2", "-i", clip, *options.split()) for clip in (source, result))
    match = np.correlate(after, before, "full")
    assert match.max() > 0.8 * np.dot(before, before)
    return float(match.argmax() - len(before) + 1) / 8000 - starts[1] + starts[0]
