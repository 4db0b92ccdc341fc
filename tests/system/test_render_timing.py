# SPDX-License-Identifier: LGPL-2.1-or-later
"""glass-render writes every frame that can be read at its time, and says where the damage is."""

import os
import re
from pathlib import Path

import numpy as np
import pytest

from commands import attempt
from media import (H264, VIDEO, counted, counter, decode, ffmpeg, make, pictures, probe, times_s)
from rendering import NO_GLASS, PROGRAM, render, write

BUSY = "-f lavfi -i testsrc2=s=160x96:r=25:d=8 -f lavfi -i sine=d=8 -g 25"


@pytest.mark.parametrize("name, options", [("in.ts", ""), ("in.flv", "-output_ts_offset 60"),
                                           ("in.mkv", "-output_ts_offset 60")])
def test_the_scene_starts_at_the_first_frame(name: str, options: str, tmp_path: Path) -> None:
    grey = "-f lavfi -i color=gray:s=96x64:r=30:d=2.5 -f lavfi -i sine=d=2.5"
    source = make(tmp_path, name, f"{grey} -c:v libx264 -g 20 -c:a aac {options}")
    scene = "--scene-file", write(tmp_path / "due.scene",
                                  "glass, name=a, rectangle=<8,8,80,48>, presence=0\n"
                                  "animate, glass=a, time=0.99, presence=1, ease=step\n"
                                  "animate, glass=a, time=2.2, presence=0, ease=step\n")
    render(source, tmp_path / "out.mkv", *scene)
    has_glass = np.abs(pictures(tmp_path / "out.mkv", 96, 64)[:, 32, 48, 1] - 128) > 10
    assert len(has_glass) == 75 and has_glass.argmax() == 30
    assert float(probe(tmp_path / "out.mkv", "v")[0]["start_time"]) < 0.1
    for at, expected in ("2.1", True), ("2.3", False):
        render(source, tmp_path / "out.png", *scene, "--at", at)
        assert (abs(pictures(tmp_path / "out.png", 96, 64)[0, 32, 48, 1] - 128) > 10) == expected


def test_frames_that_share_a_timestamp_are_all_kept(tmp_path: Path) -> None:
    even, source = make(tmp_path, "even.mkv", f"{VIDEO} -c:v mjpeg"), tmp_path / "in.mkv"
    ffmpeg("-i", even, "-c", "copy", "-bsf", "setts=ts=100*floor(TS/100)", source)
    assert len(set(times_s(source))) == 6
    render(source, tmp_path / "out.mp4")
    assert times_s(tmp_path / "out.mp4") == pytest.approx(np.arange(12) / 20, abs=0.001)


def test_a_clip_that_was_trimmed_without_encoding_keeps_its_end(tmp_path: Path) -> None:
    whole = make(tmp_path, "whole.mp4", "-f lavfi -i testsrc2=s=64x64:r=10:d=4 -f lavfi -i "
                 f"sine=d=4 {H264} -force_key_frames 0,2.5,3.5")
    ffmpeg("-ss 2 -i", whole, "-c", "copy", tmp_path / "in.mp4")
    assert render(tmp_path / "in.mp4", tmp_path / "out.mp4") == ""
    for kind in "va":
        assert float(probe(tmp_path / "out.mp4", kind)[0]["duration"]) == pytest.approx(2, abs=0.05)


def test_a_file_that_is_cut_short_is_said_to_be(tmp_path: Path) -> None:
    source = make(tmp_path, "in.mkv", f"-f lavfi -i testsrc2=s=64x64:r=10:d=4 -g 5 {H264}")
    untimed = make(tmp_path, "in.avi", "-f lavfi -i testsrc2=s=64x64:r=10:d=2 -c:v libx264")
    assert render(source, tmp_path / "out.mp4") == render(untimed, tmp_path / "out.mp4") == ""
    source.write_bytes(source.read_bytes()[:source.stat().st_size // 2])
    assert "cut short" in render(source, tmp_path / "out.mp4")


@pytest.mark.parametrize("kept", ["lt(n,21)+eq(n,50)+eq(n,89)", "eq(n,0)+gt(n,70)",
                                  "lt(n,9)+between(n,80,84)+eq(n,89)"])
@pytest.mark.parametrize("name", ["out.mp4", "out.mkv"])
def test_frames_that_are_far_apart(kept: str, name: str, tmp_path: Path) -> None:
    source = make(tmp_path, "in.mp4", f"-f lavfi -i color=s=64x64:r=30:d=3 -vf select='{kept}' "
                                      f"-fps_mode vfr {H264}")
    assert render(source, tmp_path / name) == ""
    assert times_s(tmp_path / name) == pytest.approx(times_s(source), abs=0.001)
    if name == "out.mp4":
        assert float(probe(tmp_path / name, "v")[0]["duration"]) == pytest.approx(3, abs=0.01)


def test_an_mp4_with_two_edits(tmp_path: Path) -> None:
    whole = make(tmp_path, "whole.mp4", f"{counter(7)} -c:v libx264 -g 10 -bf 0").read_bytes()
    edits = b"".join(number.to_bytes(4, "big") for number in
                     (2, 1500, 5 * 1024, 1 << 16, 2000, 43 * 1024, 1 << 16))
    start = whole.index(b"elst") + 8
    data = bytearray(whole[:start] + edits + whole[start + 16:])
    for box in b"moov", b"trak", b"edts", b"elst":
        at = data.rindex(box) - 4
        data[at:at + 4] = (int.from_bytes(data[at:at + 4], "big") + 12).to_bytes(4, "big")
    (tmp_path / "in.mp4").write_bytes(data)
    assert render(tmp_path / "in.mp4", tmp_path / "out.mp4", *NO_GLASS) == ""
    assert counted(tmp_path / "out.mp4") == [*range(5, 20), *range(43, 63)]
    assert times_s(tmp_path / "out.mp4") == pytest.approx(np.arange(35) / 10, abs=0.001)


def test_an_iphones_trimmed_clip(tmp_path: Path) -> None:
    source = Path(os.environ["GLASS_EVIDENCE_DIR"], "videos/iphone-hlg-trimmed.mp4")
    if not source.exists():
        pytest.skip("there is no evidence folder")
    warnings = render(source, tmp_path / "out.mp4", "--size", "240x240")
    assert "Dolby Vision" in warnings and "timed metadata" in warnings and "damage" not in warnings
    assert len(times_s(source)) == 77
    assert times_s(tmp_path / "out.mp4") == pytest.approx(times_s(source), abs=0.001)


@pytest.mark.parametrize("name, codecs", [("in.vob", "mpeg2video -bf 2 -c:a ac3"),
                                          ("in.ts", "libx264 -c:a aac"),
                                          ("in.avi", "mpeg4 -bf 2 -c:a pcm_s16le"),
                                          ("in.avi", "libx264 -c:a pcm_s16le"),
                                          ("in.flv", "libx264 -c:a aac")])
@pytest.mark.parametrize("options", [(), ("--from", "0.6")])
def test_reordered_frames_stay_in_step(name: str, codecs: str, options: tuple[str, ...],
                                       tmp_path: Path) -> None:
    """A flash and a beep start together."""
    source = make(tmp_path, name, "-f lavfi -i color=s=64x64:r=25:d=2,geq=lum=200*gte(T\\,1):cb=128"
                  f" -f lavfi -i aevalsrc=gte(t\\,1)*sin(6000*t):d=2:s=48000 -c:v {codecs}")
    result = tmp_path / "out.mp4"
    render(source, result, *NO_GLASS, *options)
    flash = probe(result, "v", "frames")[(pictures(result, 8, 8)[:, 4, 4, 1] > 100).argmax()]
    sound = decode("<i2", "-i", result, *"-af aresample=48000:first_pts=0 -f s16le".split())
    assert (np.abs(sound) > 8000).argmax() / 48000 == pytest.approx(
        float(flash["best_effort_timestamp_time"]), abs=0.012)


@pytest.mark.parametrize("suffix, codecs, offsets", [
    ("ts", f"{H264} -g 5 -c:a aac", (50, 0, 900)), ("mkv", f"{H264} -g 5 -c:a aac", (0, 0)),
    ("ts", "-c:v mpeg2video -q:v 2 -g 5 -bf 2 -c:a mp2", (0, 0, 0))])
def test_recordings_that_were_joined_play_on(suffix: str, codecs: str, offsets: tuple[int, ...],
                                             tmp_path: Path) -> None:
    parts = [make(tmp_path, f"{i}.{suffix}", f"{counter(2)} -f lavfi -i sine=d=2 {codecs} "
                  f"-output_ts_offset {offset}").read_bytes() for i, offset in enumerate(offsets)]
    source = tmp_path / f"in.{suffix}"
    source.write_bytes(b"".join(parts))
    render(source, tmp_path / "late.mp4", *NO_GLASS, "--from", "3.25")
    assert counted(tmp_path / "late.mp4") == (len(offsets) * list(range(20)))[32:]
    render(source, tmp_path / "out.mp4", *NO_GLASS)
    assert counted(tmp_path / "out.mp4") == len(offsets) * list(range(20))
    for kind in "va":
        duration_s = float(probe(tmp_path / "out.mp4", kind)[0]["duration"])
        assert duration_s == pytest.approx(2 * len(offsets), abs=0.2)


@pytest.mark.parametrize("name, options", [
    ("in.mp4", f"{H264} -movflags faststart"), ("in.mkv", f"{H264} -c:a aac"), ("in.ts", H264),
    ("in.avi", "-c:v mpeg4 -q:v 2 -c:a pcm_s16le"), ("in.webm", "-c:v libvpx -deadline realtime")])
@pytest.mark.parametrize("damage", ["cut", "zeros at the end", "hole"])
def test_damage_is_placed(name: str, options: str, damage: str, tmp_path: Path) -> None:
    source = make(tmp_path, name, f"{BUSY} {options}")
    data = source.read_bytes()
    half, tenth = len(data) // 2, len(data) // 10
    source.write_bytes(data[:half] + {"cut": b"", "zeros at the end": bytes(half),
                                      "hole": bytes(tenth) + data[half + tenth:]}[damage])
    warnings = render(source, tmp_path / "out.mkv")
    place = re.search(r"(?:is cut short: it ends|is damaged) (?:at|from) ([\d.]+) s", warnings)
    assert place and float(place[1]) == pytest.approx(4, abs=1), warnings
    times = times_s(tmp_path / "out.mkv")
    assert len(times) >= len(times_s(source))
    assert times[-1] == pytest.approx(7.96 if damage == "hole" else float(place[1]), abs=0.2)


@pytest.mark.parametrize("name, options", [
    ("in.gif", ""), ("in.y4m", ""), ("in.ogv", "-g 1"), ("in.dv", "-s 720x576")])
def test_a_cut_is_found_where_no_length_is_stated(name: str, options: str, tmp_path: Path) -> None:
    source = make(tmp_path, name, f"-f lavfi -i testsrc2=s=160x96:r=25:d=0.4 {options}")
    data, result = source.read_bytes(), tmp_path / "out.mkv"
    small = *NO_GLASS, "--size", "64x64"
    assert render(source, result, *small) == render(source, result, *small, "--from", "0.3") == ""
    for length in len(data) * 3 // 4, len(data) - 1:
        source.write_bytes(data[:length])
        assert f"{name} is damaged" in render(source, result, *small)


def test_whole_files_are_not_called_damaged(tmp_path: Path) -> None:
    for name in "in.mkv", "in.avi", "in.ts", "in.flv", "in.mp4":
        source = make(tmp_path, name, f"{BUSY} -c:v libx264 -x264-params open-gop=1 -c:a aac "
                      "-aac_coder fast")
        for options in (), ("--from", "5"):
            assert render(source, tmp_path / "out.mp4", *options) == "", name


def test_a_10_bit_webm_with_no_frame_rate(tmp_path: Path) -> None:
    source = make(tmp_path, "in.webm", f"{VIDEO} -pix_fmt yuv420p10le -c:v libvpx-vp9 -deadline "
                  "realtime -vf settb=1/1000,setpts=PTS+N*N -fps_mode passthrough "
                  "-enc_time_base 1/1000")
    data = source.read_bytes()
    at = data.index(bytes.fromhex("23e38384"))  # DefaultDuration becomes a Void.
    source.write_bytes(data[:at] + b"\xec\x86" + data[at + 2:])
    for result in tmp_path / "out.mkv", tmp_path / "out.webm", tmp_path / "out.mp4":
        render(source, result)
        assert times_s(result) == pytest.approx(times_s(source), abs=0.0011)
    assert probe(tmp_path / "out.mp4", "v")[0]["level"] <= 31


def test_an_mp4_with_no_index_is_named(tmp_path: Path) -> None:
    source = make(tmp_path, "in.mp4", f"{VIDEO} {H264}")
    source.write_bytes(source.read_bytes().partition(b"moov")[0][:-4])
    done = attempt(PROGRAM, source, tmp_path / "out.mp4")
    assert done.returncode == 1 and "no index" in done.stderr
