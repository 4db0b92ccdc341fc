# SPDX-License-Identifier: LGPL-2.1-or-later
"""glass-render keeps an input's sound, subtitle tracks, tags and other streams."""

import re
from pathlib import Path

import numpy as np
import pytest

from commands import run
from media import H264, NOISE, VIDEO, decode, decode_each, ffmpeg, make, probe, report, sound_lag_s
from rendering import render, write

TONES_HZ = {"FL": 300, "FR": 400, "FC": 500, "LFE": 60, "BL": 700, "BR": 800, "SL": 900,
            "SR": 1000, "BC": 1100}
LAYOUTS = {"2.1": "FL FR LFE", "quad": "FL FR BL BR", "4.0": "FL FR FC BC",
           "5.0": "FL FR FC BL BR", "5.1": "FL FR FC LFE BL BR", "5.1(side)": "FL FR FC LFE SL SR",
           "6.1": "FL FR FC LFE BC SL SR", "7.1": "FL FR FC LFE BL BR SL SR"}


def tags_of(clip: Path) -> dict[str, str]:
    return {key.lower(): value for key, value in report(clip)["format"]["tags"].items()}


def tones_by_channel(clip: Path) -> dict[str, int]:
    sound = probe(clip, "a")[0]
    names = LAYOUTS[sound["channel_layout"]].split()
    samples = decode("<i2", "-i", clip, "-f", "s16le").reshape(-1, len(names))[4800:14400]
    return {name: 5 * int(np.abs(np.fft.rfft(channel)).argmax())
            for name, channel in zip(names, samples.T) if channel.std() > 100}


@pytest.mark.parametrize("layout, codec, source_name, name, written", [
    ("7.1", "aac", "in.mp4", "out.webm", "7.1"),
    ("5.1(side)", "eac3", "in.mkv", "out.mp4", "5.1"),
    ("5.1(side)", "ac3", "in.ts", "out.webm", "5.1"),
    ("7.1", "flac", "in.mkv", "out.mp4", "7.1"),
    ("2.1", "flac", "in.mkv", "out.mp4", "5.1"),
    ("quad", "flac", "in.mkv", "out.mp4", "5.0"),
    ("4.0", "flac", "in.mkv", "out.webm", "6.1"),
    ("6.1", "flac", "in.mkv", "out.webm", "6.1"),
    ("quad", "pcm_s16le", "in.mov", "out.mkv", "quad"),
    ("7.1", "flac", "in.mkv", "out.mov", "7.1"),
])
def test_each_channel_keeps_its_place(layout: str, codec: str, source_name: str, name: str,
                                      written: str, tmp_path: Path) -> None:
    names = LAYOUTS[layout].split()
    tones = "|".join(f"0.3*sin(2*PI*{TONES_HZ[channel]}*t)" for channel in names)
    source = make(tmp_path, source_name, f"{VIDEO} -f lavfi -i aevalsrc={tones}:s=48000:d=0.6:"
                                         f"c={layout} {H264} -c:a {codec}")
    assert "mixed" not in render(source, tmp_path / name)
    assert probe(tmp_path / name, "a")[0]["channel_layout"] == written
    moved = {"SL": "BL", "SR": "BR"} if layout == "5.1(side)" else {}
    assert tones_by_channel(tmp_path / name) == {moved.get(channel, channel): TONES_HZ[channel]
                                                 for channel in names}


@pytest.mark.parametrize("codec, source_name, name, written", [
    ("aac", "in.ts", "out.mp4", "aac"), ("aac", "in.ts", "out.mkv", "aac"),
    ("ac3", "in.mkv", "out.mov", "ac3"), ("alac", "in.mov", "out.mov", "alac"),
    ("mp2", "in.ts", "out.mkv", "mp2"), ("libmp3lame", "in.avi", "out.mkv", "mp3"),
    ("eac3", "in.mkv", "out.mkv", "eac3"), ("dca -strict -2", "in.mkv", "out.mkv", "dts"),
    ("flac", "in.mkv", "out.mkv", "flac"), ("libopus", "in.mkv", "out.webm", "opus"),
    ("libvorbis", "in.mkv", "out.webm", "vorbis"), ("flac", "in.mkv", "out.mov", "pcm_s24le"),
    ("alac", "in.mov", "out.mkv", "pcm_s24le"), ("pcm_f32le", "in.mov", "out.mkv", "pcm_f32le"),
])
def test_sound_that_fits_is_not_changed(codec: str, source_name: str, name: str, written: str,
                                        tmp_path: Path) -> None:
    source = make(tmp_path, source_name, f"{VIDEO} {NOISE} {H264} -c:a {codec}")
    assert render(source, tmp_path / name) == ""
    assert probe(tmp_path / name, "a")[0]["codec_name"] == written
    before, after = decode_each("<f4", [source, tmp_path / name], "a", "-f f32le")
    assert before[4000:-2000].tobytes() in after.tobytes()
    assert abs(sound_lag_s(source, tmp_path / name)) < 0.002


@pytest.mark.parametrize("name, codec, rate", [("out.mp4", "aac", 48000),
                                               ("out.mov", "pcm_s24le", 192000),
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
    source = make(tmp_path, "in.mov", "-f lavfi -i color=s=64x64:r=1:d=60 -f lavfi -i "
                  f"sine=d=60:r=192000 {H264} -c:a pcm_s16le")
    render(source, tmp_path / "out.mkv")
    sounds = [run("ffmpeg", "-i", clip, *"-map a -f md5 -".split())
              for clip in (source, tmp_path / "out.mkv")]
    assert sounds[0] == sounds[1]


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


@pytest.mark.parametrize("codec", ["pcm_s24le", "pcm_s32le", "pcm_f32le"])
def test_bits_that_flac_cannot_hold_are_named(codec: str, tmp_path: Path) -> None:
    source = make(tmp_path, "in.mov", f"{VIDEO} {NOISE} -af pan=5.1|c2=c0 {H264} -c:a {codec}")
    assert ("from 32 to 24 bits" in render(source, tmp_path / "out.mkv")) == ("32" in codec)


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
    ("in.mkv", "srt", "out.webm", "webvtt"),
])
def test_subtitles_chapters_and_the_title_are_kept(source_name: str, codec: str, name: str,
                                                   written: str, tmp_path: Path) -> None:
    source, result = with_text(tmp_path, source_name, codec), tmp_path / name
    assert ("loses its styles" in render(source, result)) == (codec == "ass" != written)
    assert [(track["codec_name"], track["tags"]["language"])
            for track in probe(result, "s")] == [(written, "ita")]
    words = words_in(result)
    assert words == words_in(source) and "Jérôme" in words
    assert chapters_of(result) == chapters_of(source) and len(chapters_of(result)) == 2
    assert tags_of(result)["title"] == 'Our café, "cut" 2'


@pytest.mark.parametrize("video_s, sound_s", [(10, 0.6), (0.6, 10)])
def test_a_short_track_is_kept(video_s: float, sound_s: float, tmp_path: Path) -> None:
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


def test_words_in_angle_brackets_stay_in_a_track(tmp_path: Path) -> None:
    cues = write(tmp_path / "in.srt",
                 "1\n00:00:00,100 --> 00:00:00,400\nPress <Enter> <i>now</i>\n")
    ffmpeg(f"{VIDEO} -i", cues, *H264.split(), "-c:s", "copy", tmp_path / "in.mkv")
    render(tmp_path / "in.mkv", tmp_path / "out.mp4")
    assert b"Press <Enter> now" in (tmp_path / "out.mp4").read_bytes()


@pytest.mark.parametrize("source_name", ["in.mp4", "in.mkv"])
@pytest.mark.parametrize("name", ["out.mp4", "out.mov", "out.mkv", "out.webm"])
def test_the_date_the_place_and_the_flags_are_kept(source_name: str, name: str,
                                                   tmp_path: Path) -> None:
    ffmpeg(f"{VIDEO} {NOISE} -i", write(tmp_path / "in.srt", SUBTITLES),
           *f"-map 0 -map 1 -map 1 -map 2 -map 2 {H264} -c:a aac -disposition:a:0 0 "
            "-disposition:a:1 default -disposition:s:0 default -disposition:s:1 forced "
            "-metadata creation_time=2011-02-03T04:05:06Z -metadata location=-33.5000+151.2500/ "
            f"-c:s {'mov_text' if source_name == 'in.mp4' else 'srt'}".split(),
           tmp_path / source_name)
    warnings = render(tmp_path / source_name, tmp_path / name)
    tags = tags_of(tmp_path / name)
    assert tags["creation_time"].startswith("2011-02-03T04:05:06")
    assert tags["location"] == "-33.5000+151.2500/"
    flags = [(track["disposition"]["default"], track["disposition"]["forced"])
             for kind in "as" for track in probe(tmp_path / name, kind)]
    assert flags == [(0, 0), (1, 0), (1, 0), (0, name != "out.mov")]
    assert ("loses its forced flag" in warnings) == (name == "out.mov")


def test_of_two_default_sounds_an_mp4_plays_one(tmp_path: Path) -> None:
    source = make(tmp_path, "in.mkv", f"{VIDEO} {NOISE} -map 0 -map 1 -map 1 {H264} -c:a aac "
                                      "-disposition:a default")
    render(source, tmp_path / "out.mp4")
    assert [track["disposition"]["default"] for track in probe(tmp_path / "out.mp4", "a")] == [1, 0]


@pytest.mark.parametrize("name", ["out.mp4", "out.mov", "out.mkv"])
def test_a_phones_own_tags_are_kept(name: str, tmp_path: Path) -> None:
    place, model = "com.apple.quicktime.location.ISO6709", "com.apple.quicktime.model"
    source = make(tmp_path, "in.mov", f"{VIDEO} {H264} -movflags use_metadata_tags "
                                      f"-metadata {place}=+48.8000+002.3000/ -metadata {model}=X")
    assert render(source, tmp_path / name) == ""
    tags = tags_of(tmp_path / name)
    assert tags[place.lower()] == tags["location"] == "+48.8000+002.3000/" and tags[model] == "X"


@pytest.mark.parametrize("name", ["out.mp4", "out.mkv", "out.webm"])
def test_a_projection_is_kept(name: str, tmp_path: Path) -> None:
    run("mkvmerge", "-o", tmp_path / "in.mkv", "--projection-type", "0:1",
        make(tmp_path, "flat.mkv", f"{VIDEO} {H264}"))
    render(tmp_path / "in.mkv", tmp_path / name)
    assert "equirectangular" in str(probe(tmp_path / name, "v")[0]["side_data_list"])


@pytest.mark.parametrize("name", ["out.mp4", "out.mov", "out.mkv", "out.webm"])
def test_a_cover_is_kept_or_named(name: str, tmp_path: Path) -> None:
    cover = make(tmp_path, "cover.jpg", f"{VIDEO} -frames:v 1 -s 48x48")
    ffmpeg(f"{VIDEO} -i", cover, *"-map 0 -map 1 -c:v:0 libx264 -c:v:1 copy -disposition:v:1 "
           "attached_pic".split(), tmp_path / "in.mp4")
    warnings = render(tmp_path / "in.mp4", tmp_path / name)
    covers = [track["width"] for track in probe(tmp_path / name, "v")
              if track["disposition"]["attached_pic"]]
    assert (covers, "cover" in warnings) == (([], True) if name in ("out.mov", "out.webm")
                                             else ([48], False))


def test_mkv_keeps_attachments_and_picture_subtitles(tmp_path: Path) -> None:
    write(tmp_path / "in.idx", "# VobSub index file, v7\nsize: 320x180\nid: en, index: 0\n"
                               "timestamp: 00:00:00:100, filepos: 000000000\n")
    picture = bytes.fromhex("001e0006 0000 0000 0006 01 03 3210 04 fff0 05 000001 000001 06 "
                            "0004 0004 ff")
    (tmp_path / "in.sub").write_bytes(bytes.fromhex(
        "000001ba 4400040004010189c3f8 000001bd 0027 818005 2100014651 20") + picture)
    ffmpeg(f"{VIDEO} -i", tmp_path / "in.idx", "-attach", write(tmp_path / "a.ttf", "A font"),
           *f"-metadata:s:t mimetype=font/ttf -map 0 -map 1 {H264} -c:s copy".split(),
           tmp_path / "in.mkv")
    assert render(tmp_path / "in.mkv", tmp_path / "out.mkv") == ""
    assert probe(tmp_path / "out.mkv", "t")[0]["tags"]["filename"] == "a.ttf"
    assert picture in (tmp_path / "out.mkv").read_bytes()
    warnings = render(tmp_path / "in.mkv", tmp_path / "out.mp4")
    assert "the attachment a.ttf" in warnings and "subtitle track 1" in warnings


def test_what_is_left_out_is_named(tmp_path: Path) -> None:
    source = tmp_path / "in.mov"
    ffmpeg("-i", with_text(tmp_path, "text.mkv", "srt"),
           *"-map 0 -map 0:v -c copy -c:s mov_text -timecode 01:00:00:00".split(), source)
    warnings = render(source, tmp_path / "out.webm")
    assert "video track 2" in warnings and "timecode" in warnings
    assert len(chapters_of(tmp_path / "out.webm")) == 2
    assert "subtitle track 1 (ita)" in render(source, tmp_path / "out.gif")
    assert "timecode" not in render(source, tmp_path / "out.mov", "--from", "0.25")
    assert probe(tmp_path / "out.mov", "v")[0]["tags"]["timecode"] == "01:00:00:05"


def test_an_mp4_has_its_index_first(tmp_path: Path) -> None:
    render(with_text(tmp_path, "in.mkv", "srt"), tmp_path / "out.mp4")
    data = (tmp_path / "out.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
