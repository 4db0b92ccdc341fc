# SPDX-License-Identifier: LGPL-2.1-or-later
"""glass-render keeps what it is given, or names what it cannot keep."""

import json
import os
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from commands import require_elements, run
from media import H264, NOISE, VIDEO, check_picture, decode, ffmpeg, pictures, probe, times_s
from rendering import render, write

GLASS = "--set", "rectangle=20,20,120,100"
NO_GLASS = "--set", "presence=0"
P3_FULL = "-pix_fmt yuvj420p -colorspace smpte170m -color_primaries smpte432 -color_trc bt709"
HLG = "-pix_fmt yuv420p10le -colorspace bt2020nc -color_primaries bt2020 -color_trc arib-std-b67"
PRORES = "-c:v prores_ks -vf setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709"
RAMP = "-f lavfi -i color=s=256x64:r=10:d=0.2,format=yuv420p,geq=lum=16+X*0.85:cb=128:cr=128"

CLIPS = {
    "two-sounds.mp4": f"{VIDEO} {NOISE} -map 0 -map 1 -map 1 {H264}",
    "variable-rate.mp4": f"{VIDEO} -vf select='lt(mod(n,5),2)' -vsync vfr {H264}",
    "late-sound.mkv": f"{VIDEO} -itsoffset 0.2 {NOISE} -c:v ffv1 -c:a flac",
    "odd.webm": f"{VIDEO} {NOISE} -s 321x181 -c:v libvpx -c:a libvorbis",
    "mjpeg.avi": f"{VIDEO} {NOISE} -c:v mjpeg -q:v 2 -c:a pcm_s16le",
    "lossless.nut": f"{VIDEO} -c:v ffv1",
    "untagged-hd.mp4": f"{VIDEO} -s 1280x720 -frames:v 2 {H264}",
    "full-range.mov": f"{VIDEO} {H264} {P3_FULL} -movflags write_colr",
    "hlg.mp4": f"{VIDEO} {H264} {HLG}",
}


@pytest.fixture(scope="module", autouse=True)
def codecs() -> None:
    require_elements("x264enc", "avenc_aac", "h264parse")


def make(folder: Path, name: str, options: str) -> Path:
    ffmpeg(options, folder / name)
    return folder / name


def check_colour(source: Path, result: Path) -> None:
    before, after = probe(source, "v")[0], probe(result, "v")[0]
    if before["pix_fmt"].startswith("yuv"):
        for tag in "pix_fmt", "color_range", "color_space", "color_primaries", "color_transfer":
            # BT.601's matrix has two names.
            tags = [stream[tag].replace("bt470bg", "smpte170m") for stream in (before, after)
                    if tag in before]
            assert tags[:1] == tags[1:], tag


def sound_lag_s(source: Path, result: Path) -> float:
    options = "-af aresample=8000:first_pts=0:min_comp=0.001:min_hard_comp=0.001 -ac 1 -f s16le"
    before, after = (decode("<i2", "-i", clip, *options.split()) for clip in (source, result))
    match = np.correlate(after, before, "full")
    assert match.max() > 0.8 * np.dot(before, before)
    return float(match.argmax() - len(before) + 1) / 8000


@pytest.mark.parametrize("name", CLIPS)
def test_picture_colour_time_and_sound_are_kept(name: str, tmp_path: Path) -> None:
    source, result = make(tmp_path, name, CLIPS[name]), tmp_path / "out.mp4"
    assert "cut short" not in render(source, result, *GLASS)

    check_picture(source, result)
    check_colour(source, result)
    assert times_s(result) == pytest.approx(times_s(source), abs=0.001)
    assert len(probe(result, "a")) == len(probe(source, "a"))
    if probe(source, "a"):
        assert abs(sound_lag_s(source, result)) < 0.004


@pytest.mark.parametrize("options, name, codec, pixels, warning", [
    (f"{PRORES} -pix_fmt yuv422p10le", "out.MOV", "prores", "yuv422p10le", ""),
    (f"{PRORES} -pix_fmt yuv422p10le", "out.mkv", "h264", "yuv422p10le", ""),
    (f"{PRORES} -pix_fmt yuv422p10le", "out.mp4", "h264", "yuv420p", "to 8 bits, from 4:2:2"),
    (f"{PRORES} -pix_fmt yuva444p10le", "out.mov", "prores", "yuva444p1.le", ""),
    (f"{H264} {HLG}", "out.webm", "vp9", "yuv420p10le", ""),
])
def test_the_name_chooses_the_format(options: str, name: str, codec: str, pixels: str, warning: str,
                                     tmp_path: Path) -> None:
    source, result = make(tmp_path, "in.mov", f"{VIDEO} -frames:v 2 {options}"), tmp_path / name
    warnings = render(source, result, *GLASS)
    before, after = probe(source, "v")[0], probe(result, "v")[0]
    assert after["codec_name"] == codec and re.fullmatch(pixels, after["pix_fmt"])
    assert all(after[tag] == before[tag] for tag in ("color_space", "color_transfer"))
    assert warning in warnings if warning else "picture" not in warnings
    check_picture(source, result)


def test_prores_keeps_its_levels(tmp_path: Path) -> None:
    ramp = "-f lavfi -i color=s=876x16:d=0.04,format=yuv422p10le,geq=lum=64+X:cb=512:cr=512"
    render(make(tmp_path, "in.mov", f"{ramp} {PRORES} -q:v 1"), tmp_path / "out.mov", *NO_GLASS)
    luma = decode("<u2", "-i", tmp_path / "out.mov", "-f", "rawvideo")[:876]
    assert len(set(luma)) > 800 and np.abs(luma - np.arange(64, 940)).max() <= 2


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_rotation_tag_is_applied_once(degrees: int, tmp_path: Path) -> None:
    clip = make(tmp_path, "in.mp4", f"{VIDEO} -frames:v 2 {H264}")
    source, result = tmp_path / "turned.mp4", tmp_path / "out.mp4"
    if "-display_rotation" in run("ffmpeg", "-v", "error", "-h", "full"):
        ffmpeg(f"-display_rotation {degrees} -i", clip, "-c", "copy", source)
    else:
        ffmpeg("-i", clip, "-c", "copy", "-metadata:s:v", f"rotate={degrees}", source)
    render(source, result, *GLASS)
    assert probe(result, "v")[0]["width"] == (320 if degrees == 180 else 180)
    check_picture(source, result)


@pytest.mark.parametrize("encoder, decoder", [("libx264", "openh264dec"),
                                              ("libx265", "libde265dec")])
def test_full_range_with_another_decoder(encoder: str, decoder: str, tmp_path: Path) -> None:
    require_elements(decoder)
    source = make(tmp_path, "in.mov",
                  f"{RAMP} -c:v {encoder} -preset ultrafast {P3_FULL} -movflags write_colr")
    for result in tmp_path / "out.mp4", tmp_path / "out.png":
        render(source, result, *NO_GLASS, env={"GST_PLUGIN_FEATURE_RANK": f"{decoder}:MAX"})
        assert np.abs(pictures(result, 256, 64, 1) - pictures(source, 256, 64, 1)).max() <= 3
    assert probe(tmp_path / "out.mp4", "v")[0]["color_range"] == "pc"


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


@pytest.mark.parametrize("name, codec, rate", [("out.mp4", "aac", 48000),
                                               ("out.mov", "pcm_s24le", 48000),
                                               ("out.mkv", "pcm_s24le", 192000)])
def test_192_khz_sound_keeps_its_length(name: str, codec: str, rate: int, tmp_path: Path) -> None:
    source = make(tmp_path, "in.mov", "-f lavfi -i color=s=64x64:r=5:d=2 -f lavfi -i "
                  f"anoisesrc=d=2:r=192000:color=brown:seed=1 {H264} -c:a pcm_s24le")
    assert ("192000 to 48000 Hz" in render(source, tmp_path / name)) == (rate == 48000)
    sound = probe(tmp_path / name, "a")[0]
    assert (sound["codec_name"], int(sound["sample_rate"])) == (codec, rate)
    last = probe(tmp_path / name, "a", "frames")[-1]
    end_s = float(last["best_effort_timestamp_time"]) + last["nb_samples"] / rate
    assert end_s == pytest.approx(2, abs=0.03) and abs(sound_lag_s(source, tmp_path / name)) < 0.002


def test_a_minute_of_192_khz_sound_is_read(tmp_path: Path) -> None:
    """Left to itself, qtdemux would index each sample, and refuse so many."""
    source = make(tmp_path, "in.mov", "-f lavfi -i color=s=64x64:r=1:d=60 -f lavfi -i "
                  f"sine=d=60:r=192000 {H264} -c:a pcm_s16le")
    render(source, tmp_path / "out.mkv")
    sounds = [run("ffmpeg", "-i", clip, *"-map a -f md5 -".split())
              for clip in (source, tmp_path / "out.mkv")]
    assert sounds[0] == sounds[1]


def test_a_clip_that_was_trimmed_without_encoding_keeps_its_end(tmp_path: Path) -> None:
    whole = make(tmp_path, "whole.mp4", "-f lavfi -i testsrc2=s=64x64:r=10:d=4 -f lavfi -i "
                 f"sine=d=4 {H264} -force_key_frames 0,2.5,3.5")
    ffmpeg("-ss 2 -i", whole, "-c", "copy", tmp_path / "in.mp4")
    assert render(tmp_path / "in.mp4", tmp_path / "out.mp4") == ""
    for kind in "va":
        assert float(probe(tmp_path / "out.mp4", kind)[0]["duration"]) == pytest.approx(2, abs=0.05)


@pytest.mark.parametrize("codec, later, name", [("aac", "-ac 2", "out.mp4"),
                                                ("aac", "-ac 2 -ar 32000", "out.mov"),
                                                ("ac3", "-ac 2", "out.mkv")])
def test_sound_that_changes_its_format_is_encoded_again(codec: str, later: str, name: str,
                                                        tmp_path: Path) -> None:
    clip = f"{VIDEO} -f lavfi -i sine=d=0.6:r=48000 {H264} -c:a {codec}"
    parts = (make(tmp_path, "a.ts", clip),
             make(tmp_path, "b.ts", f"{clip} {later} -output_ts_offset 0.65"))
    (tmp_path / "in.ts").write_bytes(b"".join(part.read_bytes() for part in parts))
    assert "encoded again" in render(tmp_path / "in.ts", tmp_path / name)
    sound = decode("<i2", "-i", tmp_path / name, "-f", "s16le").reshape(-1, 2)
    assert len(sound) / 48000 == pytest.approx(1.25, abs=0.1) and sound[-12000:].std() > 1000


def test_surround_sound_keeps_its_channels(tmp_path: Path) -> None:
    source = make(tmp_path, "in.mov", f"{VIDEO} {NOISE} -af pan=5.1|c2=c0 {H264} -c:a pcm_s16le")
    for result in tmp_path / "out.mp4", tmp_path / "out.mov":
        render(source, result)
        loudness = decode("<i2", "-i", result, "-f", "s16le").reshape(-1, 6).std(axis=0)
        assert list(loudness > 10) == [False, False, True, False, False, False]


SUBTITLES = """1
00:00:00,100 --> 00:00:00,300
Tom & "Jérôme"

2
00:00:00,400 --> 00:00:00,550
<i>Two</i>
lines
"""
METADATA = """;FFMETADATA1
title=Our café, "cut" 2
[CHAPTER]
TIMEBASE=1/1000
START=0
END=250
title=One
[CHAPTER]
TIMEBASE=1/1000
START=250
END=600
title=Twö & <b>
"""


def with_text(folder: Path, name: str, codec: str) -> Path:
    ffmpeg(f"{VIDEO} -i", write(folder / "in.srt", SUBTITLES), "-i",
           write(folder / "in.txt", METADATA), *f"-map 0 -map 1 -map_metadata 2 {H264}".split(),
           "-c:s", codec, "-metadata:s:s", "language=ita", folder / name)
    return folder / name


def words_in(clip: Path) -> str:
    return re.sub(r"</?[a-z][^>]*>", "", run("ffmpeg", "-v", "error", "-i", clip, "-f", "srt", "-"))


def chapters_of(clip: Path) -> list[tuple[str, str, str]]:
    return [(chapter["start_time"], chapter["end_time"], chapter["tags"]["title"])
            for chapter in probe(clip, "v", "chapters")]


@pytest.mark.parametrize("source_name, codec, name, written", [
    ("in.mkv", "srt", "out.mkv", "subrip"),
    ("in.mkv", "ass", "out.mkv", "ass"),
    ("in.mkv", "ass", "out.mov", "mov_text"),
    ("in.mkv", "webvtt", "out.mp4", "mov_text"),
    ("in.mp4", "mov_text", "out.mp4", "mov_text"),
    ("in.mov", "mov_text", "out.mkv", "subrip"),
])
def test_subtitles_chapters_and_the_title_are_kept(source_name: str, codec: str, name: str,
                                                   written: str, tmp_path: Path) -> None:
    source, result = with_text(tmp_path, source_name, codec), tmp_path / name
    assert ("loses its styles" in render(source, result)) == (codec == "ass" != written)
    assert [(track["codec_name"], track["tags"]["language"])
            for track in probe(result, "s")] == [(written, "ita")]
    assert words_in(result) == words_in(source) and "Jérôme" in words_in(result)
    assert chapters_of(result) == chapters_of(source) and len(chapters_of(result)) == 2
    tags = json.loads(run("ffprobe", "-of", "json", "-show_format", result))["format"]["tags"]
    assert 'Our café, "cut" 2' in tags.values()


@pytest.mark.parametrize("video_s, sound_s", [(10, 0.6), (0.6, 10)])
def test_a_short_track_is_kept(video_s: float, sound_s: float, tmp_path: Path) -> None:
    """qtdemux skips one that is under a fifth of the whole."""
    source, result = tmp_path / "in.mp4", tmp_path / "out.mp4"
    ffmpeg(f"-f lavfi -i color=s=64x64:r=5:d={video_s} -f lavfi -i sine=r=8000:d={sound_s} -i",
           write(tmp_path / "in.srt", SUBTITLES), *H264.split(), "-c:s", "mov_text", source)
    assert render(source, result) == ""
    for kind, length_s in ("v", video_s), ("a", sound_s):
        assert float(probe(result, kind)[0]["duration"]) == pytest.approx(length_s, abs=0.13)
    assert words_in(result) == words_in(source)


def test_overlapping_cues_are_shown_together_in_mp4(tmp_path: Path) -> None:
    cues = write(tmp_path / "in.srt", "1\n00:00:00,100 --> 00:00:00,400\nA\n\n"
                                      "2\n00:00:00,300 --> 00:00:00,500\nB\n")
    ffmpeg(f"{VIDEO} -i", cues, *H264.split(), "-c:s", "srt", tmp_path / "in.mkv")
    render(tmp_path / "in.mkv", tmp_path / "out.mp4")
    assert re.findall(r",(\d+) --> .*,(\d+)\n(A\nB|A|B)", words_in(tmp_path / "out.mp4")) == [
        ("100", "300", "A"), ("300", "400", "A\nB"), ("400", "500", "B")]


def test_what_is_left_out_is_named(tmp_path: Path) -> None:
    source = tmp_path / "in.mov"
    ffmpeg("-i", with_text(tmp_path, "text.mkv", "srt"),
           *"-map 0 -map 0:v -c copy -c:s mov_text -timecode 01:00:00:00".split(), source)
    warnings = render(source, tmp_path / "out.webm")
    assert all(part in warnings for part in ("video track 2", "subtitle track 1", "timecode"))
    assert len(chapters_of(tmp_path / "out.webm")) == 2


def test_a_file_that_is_cut_short_is_said_to_be(tmp_path: Path) -> None:
    source = make(tmp_path, "in.mkv", f"-f lavfi -i testsrc2=s=64x64:r=10:d=4 -g 5 {H264}")
    untimed = make(tmp_path, "in.avi", "-f lavfi -i testsrc2=s=64x64:r=10:d=2 -c:v libx264")
    assert render(source, tmp_path / "out.mp4") == render(untimed, tmp_path / "out.mp4") == ""
    source.write_bytes(source.read_bytes()[:source.stat().st_size // 2])
    assert "cut short" in render(source, tmp_path / "out.mp4")


def test_a_change_of_size_is_scaled_to_fit(tmp_path: Path) -> None:
    parts = [make(tmp_path, f"{i}.ts", f"-f lavfi -i color=white:s={size}:r=10:d=0.5 {H264} "
                                       f"-output_ts_offset {i / 2}").read_bytes()
             for i, size in enumerate(["128x64", "96x96"])]
    (tmp_path / "in.ts").write_bytes(b"".join(parts))
    assert "128x64 to 96x96" in render(tmp_path / "in.ts", tmp_path / "out.mp4", *NO_GLASS)
    widths = (pictures(tmp_path / "out.mp4", 128, 64)[:, 32, :, 1] > 128).sum(axis=1)
    assert list(widths) == [128] * 5 + [64] * 5


def test_a_gif_is_a_video(tmp_path: Path) -> None:
    frames = [Image.new("RGB", (64, 48), (50 * i, 100, 50)) for i in range(4)]
    frames[0].save(tmp_path / "in.gif", save_all=True, append_images=frames[1:], loop=0,
                   duration=[100, 300, 50, 500])
    render(tmp_path / "in.gif", tmp_path / "out.mp4", *NO_GLASS)
    assert times_s(tmp_path / "out.mp4") == pytest.approx([0, 0.1, 0.4, 0.45])
    assert float(probe(tmp_path / "out.mp4", "v")[0]["duration"]) == pytest.approx(0.95)
    assert pictures(tmp_path / "out.mp4", 64, 48)[:, 0, 0, 0] == pytest.approx([0, 50, 100, 150],
                                                                               abs=3)
    render(tmp_path / "in.gif", tmp_path / "out.png", *NO_GLASS, "--at", "0.39")
    assert list(pictures(tmp_path / "out.png", 64, 48)[0, 0, 0]) == [50, 100, 50]


@pytest.mark.parametrize("mode, orientation", [("RGB", 6), ("CMYK", 1)])
def test_a_jpeg_is_upright_and_in_its_colours(mode: str, orientation: int, tmp_path: Path) -> None:
    upright = Image.new("RGB", (64, 96), (200, 60, 40))
    upright.paste((40, 60, 200), (0, 48, 64, 96))
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = upright.rotate(90, expand=True) if orientation == 6 else upright
    stored.convert(mode).save(tmp_path / "in.jpg", exif=exif, quality=98)
    for result in tmp_path / "out.png", tmp_path / "out.mp4":
        render(tmp_path / "in.jpg", result, *NO_GLASS, "--still-duration", "0.1")
        assert probe(result, "v")[0]["height"] == 96
        assert np.median(np.abs(pictures(result, 64, 96) - np.asarray(upright))) <= 2
    assert len(times_s(tmp_path / "out.mp4")) == 6


@pytest.mark.parametrize("name", ["iphone-camera.mov", "rotated.mp4"])
def test_real_files(name: str, tmp_path: Path) -> None:
    source, result = Path(os.environ["GLASS_EVIDENCE_DIR"], "videos", name), tmp_path / "out.mp4"
    if not source.exists():
        pytest.skip("there is no evidence folder")
    render(source, result, "--set", "rectangle=100,100,400,400", "--set", "dark=true")
    check_picture(source, result)
    check_colour(source, result)
    assert times_s(result) == pytest.approx(times_s(source), abs=0.001)
