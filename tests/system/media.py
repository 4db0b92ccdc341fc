# SPDX-License-Identifier: LGPL-2.1-or-later
"""Making and reading clips with FFmpeg's own programs.

To load their libraries takes longer than to work on a small clip. So no clip is made or probed
twice, and clips that are compared are decoded in one run.
"""

import hashlib
import json
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from commands import Word, run

Levels = NDArray[np.float32]

VIDEO = "-f lavfi -i testsrc2=s=320x180:r=20:d=0.6"
NOISE = "-f lavfi -i anoisesrc=d=0.6:color=pink:seed=1"
H264 = "-c:v libx264 -preset ultrafast -pix_fmt yuv420p"
# Up to this size, to list a clip's frames costs less than to start ffprobe again for them.
SMALL_BYTES = 300_000

reports: dict[bytes, dict[str, Any]] = {}  # ffprobe's, by the hash of the clip.


def hdr(curve: str, primaries: str = "bt2020") -> str:
    """Old FFmpegs take the tags from the options, and new ones from the frames."""
    return (f"-vf setparams=color_primaries={primaries}:color_trc={curve}:colorspace=bt2020nc "
            f"-color_primaries {primaries} -color_trc {curve} -colorspace bt2020nc "
            "-pix_fmt yuv420p10le")


HLG = hdr("arib-std-b67")


def ffmpeg(options: str, *last: Word) -> None:
    run("ffmpeg", "-v", "error", "-y", *options.split(), *last)


@cache
def generate(name: str, options: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        # On a busy machine, libvpx's threads spend seconds spinning for each other.
        ffmpeg(options, "-threads", "1", Path(folder, name))
        return Path(folder, name).read_bytes()


def make(folder: Path, name: str, options: str) -> Path:
    """The result is remembered, so `options` must name no input file."""
    (folder / name).write_bytes(generate(name, options))
    return folder / name


def counter(duration_s: float, size: str = "64x64") -> str:
    """Ten frames a second, each with its number as its grey."""
    return (f"-f lavfi -i color=s=2x2:r=10:d={duration_s},format=yuv420p,"
            f"geq=lum=16+3*N:cb=128:cr=128,scale={size}:flags=neighbor,setsar=1")


def counted(clip: Path) -> list[int]:
    luma = decode("u1", "-i", clip, *"-fps_mode passthrough -s 2x2 -f rawvideo".split())[::6]
    return [round((level - 16) / 3) for level in luma]


def report(clip: Path, needs_frames: bool = False) -> dict[str, Any]:
    """All that ffprobe says of a clip."""
    data = clip.read_bytes()
    key = hashlib.sha256(data).digest()
    if key not in reports or (needs_frames and "frames" not in reports[key]):
        frames = ["-show_frames"] if needs_frames or len(data) <= SMALL_BYTES else []
        reports[key] = json.loads(run("ffprobe", "-v", "error", "-of", "json", "-show_format",
                                      "-show_streams", "-show_chapters", *frames, clip))
    return reports[key]


def probe(clip: Path, streams: str, what: str = "streams") -> list[dict[str, Any]]:
    """`streams` is "v", "a", "s" or "t". `what` is "streams", "frames" or "chapters"."""
    kind = {"v": "video", "a": "audio", "s": "subtitle", "t": "attachment"}[streams]
    return [entry for entry in report(clip, what == "frames")[what]
            if what == "chapters" or entry.get("codec_type", entry.get("media_type")) == kind]


def decode(dtype: str, *options: Word) -> Levels:
    with tempfile.NamedTemporaryFile() as raw:
        ffmpeg("", *options, raw.name)
        return np.fromfile(raw.name, dtype).astype(np.float32)


def decode_each(dtype: str, clips: Sequence[Path], stream: str, options: str) -> list[Levels]:
    """The first stream of one kind, "v" or "a", of each clip."""
    with tempfile.TemporaryDirectory() as folder:
        raws = [Path(folder, str(i)) for i in range(len(clips))]
        words: list[Word] = []
        for clip in clips:
            words += "-i", clip
        for i, raw in enumerate(raws):
            words += "-map", f"{i}:{stream}:0", *options.split(), raw
        ffmpeg("", *words)
        return [np.fromfile(raw, dtype).astype(np.float32) for raw in raws]


def pictures_of_each(clips: Sequence[Path], width: int, height: int,
                     limit: int = 1000) -> list[Levels]:
    """R'G'B' as a player shows it, indexed by frame, row, column and channel."""
    options = f"-fps_mode passthrough -frames:v {limit} -s {width}x{height} -pix_fmt rgb24"
    return [levels.reshape(-1, height, width, 3)
            for levels in decode_each("u1", clips, "v", f"{options} -f rawvideo")]


def pictures(clip: Path, width: int, height: int, limit: int = 1000) -> Levels:
    """The same for one clip. A PNG that needs no scaling is read without FFmpeg."""
    if clip.suffix == ".png":
        with Image.open(clip) as image:
            if image.size == (width, height):
                return np.asarray(image.convert("RGB"), np.float32)[np.newaxis]
    return pictures_of_each([clip], width, height, limit)[0]


def check_picture(source: Path, result: Path) -> None:
    """The first frame has glass on it, and is otherwise the source's, the same way up."""
    before, after = pictures_of_each([source, result], 96, 96, 1)
    difference = np.abs(before - after).max(axis=3)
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
    before, after = decode_each("<i2", [source, result], "a", options)
    match = np.correlate(after, before, "full")
    assert match.max() > 0.8 * np.dot(before, before)
    return float(match.argmax() - len(before) + 1) / 8000 - starts[1] + starts[0]
