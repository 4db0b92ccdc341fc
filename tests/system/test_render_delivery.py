# SPDX-License-Identifier: LGPL-2.1-or-later
"""glass-render's options for the output: a part, a size, an encoder, SDR, animations and pipes."""

import os
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from commands import BUILD, SOURCE, attempt, run
from media import (H264, NOISE, VIDEO, check_picture, counted, counter, decode, decode_each, ffmpeg,
                   hdr, make, pictures, pictures_of_each, probe, times_s)
from rendering import GLASS, NO_GLASS, PROGRAM, render, write

GRAIN = "-f lavfi -i testsrc2=s=320x180:r=25:d=4,noise=alls=10:allf=t"


def shell(script: str, folder: Path) -> str:
    """`$0` is glass-render. Returns the warnings."""
    done = attempt("bash", "-o", "pipefail", "-c", script, PROGRAM, cwd=folder)
    assert done.returncode == 0, done.stderr
    return done.stderr


@pytest.mark.parametrize("source_name, codec", [("in.mp4", "aac"), ("in.mkv", "flac"),
                                                ("in.ts", "aac"), ("in.avi", "pcm_s16le")])
@pytest.mark.parametrize("name", ["out.mp4", "out.mkv"])
def test_from_and_to_cut_every_track(source_name: str, codec: str, name: str,
                                     tmp_path: Path) -> None:
    beep = "aevalsrc=between(t\\,5\\,5.2)*sin(6000*t):d=7:s=48000"
    source = make(tmp_path, source_name,
                  f"{counter(7)} -f lavfi -i {beep} {H264} -g 8 -c:a {codec}")
    result = tmp_path / name
    render(source, result, *NO_GLASS, "--from", "4.3", "--to", "0:05.9")
    assert counted(result) == list(range(43, 59))
    assert float(probe(result, "v")[0]["start_time"]) < 0.025
    sound = decode("<i2", "-i", result, *"-af aresample=48000:first_pts=0 -f s16le".split())
    assert len(sound) / 48000 == pytest.approx(1.6, abs=0.05)
    assert (np.abs(sound) > 8000).argmax() / 48000 == pytest.approx(0.7, abs=0.025)


def test_a_part_keeps_the_inputs_clock(tmp_path: Path) -> None:
    cues = write(tmp_path / "in.srt", "1\n00:00:01,000 --> 00:00:04,500\nLong\n\n"
                                      "2\n00:00:04,800 --> 00:00:09,000\nLate\n")
    chapters = write(tmp_path / "in.txt", ";FFMETADATA1\n" + "".join(
        f"[CHAPTER]\nTIMEBASE=1/10\nSTART={start}\nEND={end}\ntitle={start}\n"
        for start, end in ((0, 20), (20, 45), (45, 60))))
    ffmpeg("-f lavfi -i color=gray:s=320x180:r=10:d=6 -i", cues, "-i", chapters,
           *f"-map 0 -map 1 {H264} -g 5".split(), tmp_path / "in.mkv")
    drawn = "--subtitles", cues, "--scene-file", write(
        tmp_path / "in.scene", "glass, name=a, rectangle=<0,8,80,48>\n"
                               "animate, glass=a, time=3, x=240, duration=3, ease=linear\n")
    render(tmp_path / "in.mkv", tmp_path / "whole.mkv", *drawn, "--crf", "0")
    render(tmp_path / "in.mkv", tmp_path / "part.mkv", *drawn, "--crf", "0", "--from=4", "--to=5")
    part, whole = pictures_of_each([tmp_path / "part.mkv", tmp_path / "whole.mkv"], 320, 180)
    assert np.array_equal(part, whole[40:50])
    assert re.findall(r"0(\d,\d+) --> .*0(\d,\d+)\n(\w+)", run(
        "ffmpeg", "-i", tmp_path / "part.mkv", "-f", "srt", "-")) == [
        ("0,000", "0,500", "Long"), ("0,800", "1,000", "Late")]
    assert [(chapter["tags"]["title"], float(chapter["end_time"]))
            for chapter in probe(tmp_path / "part.mkv", "v", "chapters")] == [("20", 0.5), ("45",
                                                                                            1)]


def test_from_seeks(tmp_path: Path) -> None:
    source = make(tmp_path, "in.mp4", "-f lavfi -i testsrc2=s=320x180:r=10:d=100 -g 10 " + H264)
    # A shell counts what its finished children have read.
    read = [int(run("sh", "-c", '"$0" "$@" >&2; sed -n "s/^rchar: //p" /proc/$$/io', PROGRAM,
                    source, tmp_path / "out.mp4", "--from", start, "--to", f"{start}.5"))
            for start in ("1", "1", "95")]
    assert read[2] - read[1] < source.stat().st_size / 10


def test_from_starts_with_the_frame_that_is_showing(tmp_path: Path) -> None:
    source = make(tmp_path, "in.mp4", f"{counter(7)} -vf select='lt(n,3)+gt(n,49)' "
                                      f"-fps_mode vfr {H264}")
    render(source, tmp_path / "out.mp4", *NO_GLASS, "--from", "4", "--to", "5.2")
    assert counted(tmp_path / "out.mp4") == [2, 50, 51]
    assert times_s(tmp_path / "out.mp4") == pytest.approx([0, 1, 1.1])


def test_a_part_of_a_pattern(tmp_path: Path) -> None:
    small = "--size", "128x72", "--crf", "0"
    render("pattern:waves", tmp_path / "whole.mkv", *small, "--still-duration", "0.5")
    render("pattern:waves", tmp_path / "part.mkv", *small, "--from", "0.3", "--to", "0.5")
    part, whole = pictures_of_each([tmp_path / "part.mkv", tmp_path / "whole.mkv"], 128, 72)
    assert np.array_equal(part, whole[18:])


@pytest.mark.parametrize("options, box, size", [("", "160x160", (160, 90)),
                                                ("", "1000x101", (180, 100)),
                                                ("", "640x480", (640, 360)),
                                                ("-vf setsar=1/2", "180x90", (80, 90))])
def test_size_fits_the_box(options: str, box: str, size: tuple[int, int], tmp_path: Path) -> None:
    render(make(tmp_path, "in.mp4", f"{VIDEO} {options} {H264}"), tmp_path / "out.mp4",
           "--size", box)
    video = probe(tmp_path / "out.mp4", "v")[0]
    assert (video["width"], video["height"], video["sample_aspect_ratio"]) == (*size, "1:1")


def test_size_comes_before_the_glass_and_keeps_the_colours(tmp_path: Path) -> None:
    """Players take untagged HD for BT.709, and anything smaller for BT.601."""
    source = make(tmp_path, "in.mp4", "-f lavfi -i color=s=1280x720:d=0.08,format=yuv420p,"
                                      f"geq=lum=63:cb=102:cr=240 {H264}")
    render(source, tmp_path / "out.mp4", "--size", "320x180", *GLASS)
    picture = pictures(tmp_path / "out.mp4", 320, 180)[0]
    assert picture[150, 250] == pytest.approx([255, 0, 0], abs=3) and picture[70, 120, 1] > 50


def test_crf_and_bitrate_set_the_size(tmp_path: Path) -> None:
    source = make(tmp_path, "in.mp4", f"{GRAIN} {H264}")
    for result in tmp_path / "out.mp4", tmp_path / "out.webm":
        sizes = []
        for options in (), ("--crf", "40"), ("--bitrate", "400k"):
            render(source, result, *options)
            sizes.append(result.stat().st_size)
        assert sizes[1] < sizes[0] / 3 and 8 * sizes[2] / 4 == pytest.approx(400e3, rel=0.3)


@pytest.mark.parametrize("encoder, option, name, key, value", [
    ("libx264", "profile=baseline", "out.mp4", "profile", "Constrained Baseline"),
    ("libx265", "x265-params=bframes=0", "out.mp4", "codec_tag_string", "hvc1"),
    ("libaom-av1", "usage=realtime", "out.webm", "codec_name", "av1"),
    ("prores_ks", "profile=proxy", "out.mov", "profile", "Proxy"),
    ("mpeg4", "g=2", "out.mp4", "codec_name", "mpeg4"),
    ("mpeg2video", "g=2", "out.mkv", "codec_name", "mpeg2video"),
    ("ffv1", "level=3", "out.mkv", "pix_fmt", "yuv420p"),
    ("png", "pred=none", "out.mov", "pix_fmt", "rgb24"),
])
def test_an_encoder_by_its_name(encoder: str, option: str, name: str, key: str, value: str,
                                tmp_path: Path) -> None:
    source, result = make(tmp_path, "in.mp4", f"{VIDEO} -r 25 {H264}"), tmp_path / name
    assert render(source, result, *GLASS, "--encoder", encoder, "--encoder-option", option) == ""
    assert probe(result, "v")[0][key] == value
    check_picture(source, result)
    assert times_s(result) == pytest.approx(times_s(source), abs=0.001)


@pytest.mark.parametrize("size, rate, level", [("640x360", 30, 30), ("1280x720", 30, 31),
                                               ("1920x1080", 30, 40), ("1920x1080", 60, 42)])
def test_h264_has_the_level_that_it_needs(size: str, rate: int, level: int, tmp_path: Path) -> None:
    render(make(tmp_path, "in.mkv", f"-f lavfi -i color=s={size}:r={rate}:d=0.1 {H264}"),
           tmp_path / "out.mp4")
    assert probe(tmp_path / "out.mp4", "v")[0]["level"] == level


@pytest.mark.parametrize("name", ["out.mp4", "out.mov", "out.mkv"])
def test_without_x264(name: str, tmp_path: Path) -> None:
    source = make(tmp_path, "in.mp4", f"{VIDEO} {H264}")
    warnings = render(source, tmp_path / name, *GLASS, env={
        "LD_PRELOAD": BUILD / "tests/system/libnox264.so",
        "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"})
    assert "has no libx264" in warnings
    assert probe(tmp_path / name, "v")[0]["codec_name"] in ("h264", "hevc")
    check_picture(source, tmp_path / name)


@pytest.mark.parametrize("curve", ["arib-std-b67", "smpte2084"])
def test_sdr_is_tone_mapped_and_tagged(curve: str, tmp_path: Path) -> None:
    """BT.2408 puts a grey card at a signal of 0.38 on both curves: 26 of 203 cd/m2."""
    grey = f"color=s=320x180:d=0.08,format=yuv420p10le,geq=lum={64 + 876 * 0.38}:cb=512:cr=512"
    source = make(tmp_path, "in.mp4", f"-f lavfi -i {grey} -c:v libx264 -qp 0 {hdr(curve)}")
    for result in tmp_path / "out.mp4", tmp_path / "out.mkv":
        assert render(source, result, "--sdr", *GLASS, "--set=label=III", "--set=dark=true") == ""
        video = probe(result, "v")[0]
        assert [video[tag] for tag in ("pix_fmt", "color_space", "color_transfer",
                                       "color_primaries")] == ["yuv420p"] + 3 * ["bt709"]
        picture = pictures(result, 320, 180)[0]
        assert picture[150:].mean() == pytest.approx(100, abs=2) and picture.max() > 240


def test_sdr_leaves_sdr_alone(tmp_path: Path) -> None:
    source = make(tmp_path, "in.mp4", f"{VIDEO} {H264}")
    render(source, tmp_path / "a.mp4", "--sdr")
    render(source, tmp_path / "b.mp4")
    assert (tmp_path / "a.mp4").read_bytes() == (tmp_path / "b.mp4").read_bytes()


@pytest.mark.parametrize("name", ["out.gif", "out.webp"])
def test_an_animation(name: str, tmp_path: Path) -> None:
    source = make(tmp_path, "in.mp4", f"{VIDEO} {NOISE} -vf select='lt(mod(n,5),2)',"
                  f"scale=out_color_matrix=bt709 -fps_mode vfr -colorspace bt709 {H264}")
    assert "sound track 1" in render(source, tmp_path / name, *GLASS)
    with Image.open(tmp_path / name) as image:
        frames = [(np.asarray(frame.convert("RGB")), frame.info["duration"])
                  for frame in ImageSequence.Iterator(image)]
        assert image.info["loop"] == 0
    assert [duration for _, duration in frames][:5] == [50, 200, 50, 200, 50]
    assert frames[5][1] in ((50,) if name == "out.gif" else (50, 110))  # libwebp takes the mean.
    difference = np.abs([picture for picture, _ in frames] - pictures(source, 320, 180))
    assert np.median(difference) <= 2 and difference[:, 40:100, 40:120].mean() > 20


def test_a_gif_is_no_faster_than_browsers_play(tmp_path: Path) -> None:
    source = make(tmp_path, "in.mp4", f"-f lavfi -i testsrc2=s=64x64:r=60:d=1 {H264}")
    assert "50 frames a second" in render(source, tmp_path / "out.gif")
    assert times_s(tmp_path / "out.gif") == pytest.approx(np.arange(50) / 50)


@pytest.mark.parametrize("pixels", ["yuv420p", "yuv422p10le", "yuv444p12le", "yuv444p16le",
                                    "yuva420p", "rgb24", "gbrp10le", "gray"])
def test_a_pipe_changes_only_the_glass(pixels: str, tmp_path: Path) -> None:
    source = f"ffmpeg -v error -f lavfi -i testsrc2=s=1280x720:r=30000/1001:d=0.1 -pix_fmt {pixels}"
    shell(f'{source} -c:v rawvideo -f nut - | tee in.nut | "$0" - - {" ".join(GLASS)} | cat '
          '>out.nut',
          tmp_path)
    assert probe(tmp_path / "out.nut", "v")[0]["pix_fmt"] == pixels
    assert times_s(tmp_path / "out.nut") == pytest.approx(times_s(tmp_path / "in.nut"), abs=1e-5)
    for crop, is_same in ("1000:500:280:220", True), ("100:80:30:30", False):
        before, after = decode_each("u1", [tmp_path / "in.nut", tmp_path / "out.nut"], "v",
                                    f"-vf crop={crop} -f md5")
        assert np.array_equal(before, after) == is_same


def test_ffmpeg_on_both_sides_keeps_sound_and_colour(tmp_path: Path) -> None:
    source = make(tmp_path, "in.mp4", f"{VIDEO} {NOISE} {H264} -pix_fmt yuvj420p "
                                      "-vf scale=out_color_matrix=bt709 -colorspace bt709")
    warnings = shell(f'ffmpeg -v error -i in.mp4 -c copy -f matroska - | "$0" - - '
                     f'{" ".join(GLASS)} '
                     "| ffmpeg -v error -colorspace bt709 -i - out.mp4", tmp_path)
    assert "-colorspace bt709" in warnings and len(probe(tmp_path / "out.mp4", "a")) == 1
    check_picture(source, tmp_path / "out.mp4")


def test_standard_input_of_any_kind(tmp_path: Path) -> None:
    make(tmp_path, "in.mp4", f"{counter(7)} -f lavfi -i anoisesrc=d=7 {H264} -c:a aac -b:a 256k")
    make(tmp_path, "in.png", f"{VIDEO} -frames:v 1")
    shell('"$0" - a.mp4 --set presence=0 --from 6 <in.mp4 && cat in.png | "$0" - b.png && ffmpeg '
          '-v '
          'error -i in.mp4 -c copy -f mpegts - | "$0" - c.mp4 --set presence=0 --from 6', tmp_path)
    assert counted(tmp_path / "a.mp4") == counted(tmp_path / "c.mp4") == list(range(60, 70))
    check_picture(tmp_path / "in.png", tmp_path / "b.png")
    for script, reason in (('cat in.mp4 | "$0" - d.mp4', "from a pipe"),
                           ('"$0" - in.mp4 <in.mp4', "It is an input"),
                           ('"$0" in.mp4 - >>in.mp4', "It is an input")):
        done = attempt("bash", "-c", script, PROGRAM, cwd=tmp_path)
        assert done.returncode == 1 and reason in done.stderr, done.stderr


def test_progress_shows_the_time_that_is_left(tmp_path: Path) -> None:
    """The reader of the pipe holds it back, however fast the machine is."""
    make(tmp_path, "in.mp4", f"{VIDEO} {H264}")
    progress = shell('"$0" in.mp4 - | { head -c 400000; sleep 1.2; cat; } >/dev/null', tmp_path)
    assert re.search(r"Drawing: \d+ %, 0:\d\d left", progress)


def test_the_plugin_does_not_need_ffmpeg() -> None:
    assert "libav" not in run("readelf", "--dynamic", BUILD / "gst/libgstglass.so")
    assert "libav" not in (SOURCE / "gst/meson.build").read_text()
