# SPDX-License-Identifier: LGPL-2.1-or-later
"""examples/demo on awkward files."""

import os
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest

from commands import BUILD, SOURCE, Word, attempt, environment, require_elements, run
from media import decode, ffmpeg, pictures, probe

DEMO = SOURCE / "examples/demo"
BUILT = {"GLASS_BUILD_DIR": BUILD}
VIDEO = "-f lavfi -i testsrc2=s=320x180:r=20:d=0.6"
NOISE = "-f lavfi -i anoisesrc=d=0.6:color=pink:seed=1"
H264 = "-c:v libx264 -preset ultrafast -pix_fmt yuv420p"

CLIPS = {
    "sound.mp4": f"{VIDEO} {NOISE} {H264}",
    "two-sounds.mp4": f"{VIDEO} {NOISE} -map 0 -map 1 -map 1 {H264}",
    "variable-rate.mp4": f"{VIDEO} -vf select='lt(mod(n,5),2)' -vsync vfr {H264}",
    "late-sound.mkv": f"{VIDEO} -itsoffset 0.2 {NOISE} -c:v ffv1 -c:a flac",
    "odd.webm": f"{VIDEO} {NOISE} -s 321x181 -c:v libvpx -c:a libvorbis",
    "mjpeg.avi": f"{VIDEO} {NOISE} -c:v mjpeg -q:v 2 -c:a pcm_s16le",
    # As a phone's camera writes it: the container has no word for full range.
    "full-range.mov": f"{VIDEO} {H264} -pix_fmt yuvj420p -colorspace smpte170m "
                      "-color_primaries smpte432 -color_trc bt709 -movflags write_colr",
    "hlg.mp4": f"{VIDEO} {H264} -pix_fmt yuv420p10le -colorspace bt2020nc "
               "-color_primaries bt2020 -color_trc arib-std-b67",
}


@pytest.fixture(scope="module", autouse=True)
def codecs() -> None:
    require_elements("x264enc", "avenc_aac", "h264parse")


@pytest.fixture
def clip(tmp_path: Path) -> Path:
    ffmpeg(CLIPS["sound.mp4"], tmp_path / "in.mp4")
    return tmp_path / "in.mp4"


def check_picture(source: Path, result: Path) -> None:
    """The first frame has glass on it, and is otherwise the source's, the same way up."""
    difference = np.abs(pictures(source, 96, 96, 1) - pictures(result, 96, 96, 1)).max(axis=3)
    assert np.median(difference) <= 4
    assert np.mean(difference > 12) > 0.01


def check_colour(source: Path, result: Path) -> None:
    before, after = probe(source, "v")[0], probe(result, "v")[0]
    if before["pix_fmt"].startswith("yuv"):
        for tag in "pix_fmt", "color_range", "color_space", "color_primaries", "color_transfer":
            # BT.601's matrix has two names.
            tags = [stream[tag].replace("bt470bg", "smpte170m") for stream in (before, after)
                    if tag in before]
            assert tags[:1] == tags[1:], tag


def times_s(clip: Path) -> list[float]:
    """From the first frame."""
    times = [float(frame["best_effort_timestamp_time"]) for frame in probe(clip, "v", "frames")]
    return [time - times[0] for time in times]


def sound_lag_s(source: Path, result: Path) -> float:
    options = "-af aresample=8000:first_pts=0:min_comp=0.001:min_hard_comp=0.001 -ac 1 -f s16le"
    before, after = (decode("<i2", "-i", clip, *options.split()) for clip in (source, result))
    match = np.correlate(after, before, "full")
    assert match.max() > 0.8 * np.dot(before, before)
    return float(match.argmax() - len(before) + 1) / 8000


@pytest.mark.parametrize("name", CLIPS)
def test_picture_colour_time_and_sound_are_kept(name: str, tmp_path: Path) -> None:
    source, result = tmp_path / name, tmp_path / "out.mp4"
    ffmpeg(CLIPS[name], source)
    assert "100 %" in run(DEMO, source, result, env=BUILT)

    check_picture(source, result)
    check_colour(source, result)
    assert times_s(result) == pytest.approx(times_s(source), abs=0.001)
    assert len(probe(result, "a")) == len(probe(source, "a"))
    if probe(source, "a"):
        # Sound that is encoded again is late by the encoder's one frame.
        copied = probe(source, "a")[0]["codec_name"] == "aac"
        assert abs(sound_lag_s(source, result)) < (0.002 if copied else 0.03)


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_rotation_tag_is_applied_once(degrees: int, clip: Path, tmp_path: Path) -> None:
    source, result = tmp_path / "turned.mp4", tmp_path / "out.mp4"
    if "-display_rotation" in run("ffmpeg", "-v", "error", "-h", "full"):
        ffmpeg(f"-display_rotation {degrees} -i", clip, "-c", "copy", source)
    else:
        ffmpeg("-i", clip, "-c", "copy", "-metadata:s:v", f"rotate={degrees}", source)
    run(DEMO, source, result, env=BUILT)
    assert probe(result, "v")[0]["width"] == (320 if degrees == 180 else 180)
    check_picture(source, result)


@pytest.mark.parametrize("name, container", [("out.MOV", "mov"), ("out.mkv", "matroska"),
                                             ("out.webm", "webm")])
def test_the_name_chooses_the_container(name: str, container: str, clip: Path) -> None:
    result = clip.with_name(name)
    run(DEMO, clip, result, env=BUILT)
    assert container in run("ffprobe", "-show_entries", "format=format_name", result)
    assert len(probe(result, "a")) == 1
    check_picture(clip, result)


def test_frames_that_share_a_timestamp_are_all_kept(tmp_path: Path) -> None:
    ffmpeg(f"{VIDEO} -c:v mjpeg", tmp_path / "even.mkv")
    ffmpeg("-i", tmp_path / "even.mkv", "-c", "copy", "-bsf", "setts=ts=100*floor(TS/100)",
           tmp_path / "in.mkv")
    assert len(set(times_s(tmp_path / "in.mkv"))) == 6
    run(DEMO, "in.mkv", "out.mp4", cwd=tmp_path, env=BUILT)
    assert times_s(tmp_path / "out.mp4") == pytest.approx(np.arange(12) / 20, abs=0.001)


def test_a_picture_lasts_for_the_whole_tour(tmp_path: Path) -> None:
    ffmpeg(f"{VIDEO} -frames:v 1 -s 160x90", tmp_path / "in.png")
    run(DEMO, "in.png", cwd=tmp_path, env=BUILT)
    assert float(probe(tmp_path / "glass-demo.mp4", "v")[0]["duration"]) > 10


def test_the_tour_repeats_on_a_long_video(tmp_path: Path) -> None:
    ffmpeg(f"-f lavfi -i smptebars=s=160x90:r=1:d=30 {H264}", tmp_path / "in.mp4")
    run(DEMO, "in.mp4", "out.mp4", cwd=tmp_path, env=BUILT)
    frames = pictures(tmp_path / "out.mp4", 160, 90)
    assert np.abs(frames[20:] - frames[:10]).mean() < np.abs(frames[10:20] - frames[:10]).mean() / 4


def test_names_stay_text(clip: Path, tmp_path: Path) -> None:
    names = ["-a \"b\" 'c' ! fakesink $(d) %d #é.mp4", "-e ! f=\\g, \"h\" *.mp4"]
    clip.rename(tmp_path / names[0])
    run(DEMO, *names, cwd=tmp_path, env=BUILT)
    assert sorted(os.listdir(tmp_path)) == names
    check_picture(tmp_path / names[0], tmp_path / names[1])


@pytest.mark.parametrize("arguments, reason", [
    (["in.mp4", "in.mp4"], "is the input"),
    (["in.mp4", "link.mp4"], "is the input"),
    (["missing.mp4", "old.mp4"], "missing.mp4 does not exist"),
    ([".", "old.mp4"], "is not a file"),
    (["text.mp4", "old.mp4"], "Cannot draw on text.mp4"),
    (["cut.mp4", "old.mp4"], "Cannot draw on cut.mp4"),
    (["sound.wav", "old.mp4"], "no video"),
    (["in.mp4", "out.xyz"], "must end in .mp4"),
    (["in.mp4", "nowhere/out.mp4"], "nowhere is not a folder"),
    (["my", "film.mp4", "old.mp4"], "too many arguments"),
])
def test_a_mistake_is_named_and_costs_nothing(arguments: list[Word], reason: str, clip: Path,
                                              tmp_path: Path) -> None:
    (tmp_path / "link.mp4").symlink_to(clip)
    (tmp_path / "old.mp4").write_text("An earlier result")
    (tmp_path / "text.mp4").write_text("Not a video")
    (tmp_path / "cut.mp4").write_bytes(clip.read_bytes()[:5000])
    ffmpeg(NOISE, tmp_path / "sound.wav")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    done = attempt(DEMO, *arguments, cwd=tmp_path, env=BUILT)
    assert done.returncode == 1 and reason in done.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_an_interrupted_run_leaves_nothing(tmp_path: Path) -> None:
    with subprocess.Popen([DEMO], cwd=tmp_path, env=environment(BUILT), stdout=subprocess.PIPE,
                          start_new_session=True) as demo:
        assert demo.stdout and demo.stdout.readline().startswith(b"Drawing")
        os.killpg(demo.pid, signal.SIGTERM)
    assert demo.returncode != 0 and not os.listdir(tmp_path)


@pytest.mark.parametrize("name", ["iphone-camera.mov", "rotated.mp4"])
def test_real_files(name: str, tmp_path: Path) -> None:
    source, result = Path(os.environ["GLASS_EVIDENCE_DIR"], "videos", name), tmp_path / "out.mp4"
    if not source.exists():
        pytest.skip("there is no evidence folder")
    run(DEMO, source, result, env=BUILT)
    check_picture(source, result)
    check_colour(source, result)
    assert times_s(result) == pytest.approx(times_s(source), abs=0.001)
