# SPDX-License-Identifier: LGPL-2.1-or-later
"""glass-render's command line: what it draws, and what it refuses."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from commands import SOURCE, Word, attempt, run
from media import H264, NOISE, VIDEO, Levels, counter, ffmpeg, hdr, make, pictures
from rendering import PROGRAM, render, write

SCENE = 'glass, name=title, rectangle=<20,40,280,100>, label="Ours", icon=icon.png\n'
CUES = "1\n00:00:01,000 --> 00:00:09,000\nCafé “Lisbon”\n"
CAPTION = [word for setting in "fit-content=true anchor=bottom margin=24 dark=true".split()
           for word in ("--set", setting)]


@pytest.fixture(scope="module")
def files(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("files")
    ffmpeg(f"{VIDEO} {NOISE} {H264}", folder / "in.mp4")
    ffmpeg(f"{VIDEO} -frames:v 1 -s 16x16", folder / "icon.png")
    ffmpeg(NOISE, folder / "sound.wav")
    write(folder / "in.scene", SCENE)
    write(folder / "late.scene", "glass, name=a\nanimate, glass=a, time=99, icon=icon.png\n")
    write(folder / "list.ffconcat", "ffconcat version 1.0\nfile in.mp4\n")
    write(folder / "in.srt", CUES)
    (folder / "latin.srt").write_text(CUES, encoding="cp1252")
    write(folder / "times.srt", "1\n00:00:02,000 --> 00:00:0l,000\nA\n")
    write(folder / "old.mp4", "An earlier result")
    write(folder / "text.mp4", "Not a video")
    (folder / "link.mp4").symlink_to("in.mp4")
    (folder / "cut.mp4").write_bytes((folder / "in.mp4").read_bytes()[:5000])
    ffmpeg(f"{VIDEO} -frames:v 1", folder / "whole.jpg")
    (folder / "cut.jpg").write_bytes((folder / "whole.jpg").read_bytes()[:3000])
    return folder


@pytest.fixture
def folder(files: Path, tmp_path: Path) -> Path:
    shutil.copytree(files, tmp_path, symlinks=True, dirs_exist_ok=True)
    return tmp_path


def preview(folder: Path, *options: Word, source: str = "in.mp4") -> Levels:
    render(folder / source, folder / "out.png", *options)
    return pictures(folder / "out.png", 320, 180)


@pytest.mark.parametrize("settings, fields", [
    (['label=Doe, "J" \\n <é> a::b=c'], r'label="Doe, \"J\" \\n <é> a::b=c"'),
    (["label=A", "tint-color=#ff000080", "dark=true"], "label=A, tint-color=0x80ff0000, dark=1"),
    (["role=tab-bar", "tabs=Home, My Library"], 'role=tab-bar, tabs=<"Home","My Library">'),
])
def test_set_is_as_the_scene_would_have_it(settings: list[str], fields: str, folder: Path) -> None:
    glass = "glass, name=title, rectangle=<20,40,280,100>"
    options = [f"--set=title::{setting}" for setting in settings]
    render(folder / "in.mp4", folder / "set.png", "--scene-file", write(folder / "a.scene", glass),
           *options, env={"LC_ALL": "C"})
    written = preview(folder, "--scene-file", write(folder / "b.scene", f"{glass}, {fields}"))
    assert np.array_equal(pictures(folder / "set.png", 320, 180), written)


@pytest.mark.parametrize("name, options", [("long.mp4", "-g 25 -bf 2"), ("long.ts", "-g 25 -bf 2"),
                                           ("long.h264", "")])
def test_at_takes_the_frame_that_is_showing(name: str, options: str, folder: Path) -> None:
    ffmpeg(f"{counter(7, '320x180')} {H264} {options}", folder / name)
    for at, frame in ("0:05.3", 53), ("2.49", 24):
        level = preview(folder, "--set", "presence=0", "--at", at, source=name).mean()
        assert level * 219 / 255 / 3 == pytest.approx(frame, abs=0.4)


def test_subtitles_count_from_the_first_frame(folder: Path) -> None:
    ffmpeg(f"-f lavfi -i color=gray:s=320x180:r=10:d=1.6 {H264} -output_ts_offset 60",
           folder / "late.flv")
    subtitles = "--subtitles", write(folder / "in.srt", CUES)
    render(folder / "late.flv", folder / "out.mp4", *subtitles)
    frames = pictures(folder / "out.mp4", 320, 180)
    is_drawn = np.abs(frames - 128).max(axis=3) > 12
    assert not is_drawn[:10].any() and is_drawn[12:].any(axis=(1, 2)).all()
    assert not is_drawn[:, :120].any(), "there is no default pill"

    look = preview(folder, *subtitles, "--at", "1.5", source="late.flv")
    assert np.abs(look - frames[15])[0, is_drawn[15]].mean() < 6
    moved = preview(folder, *subtitles, "--at", "1.5", "--set", "subtitles::anchor=top",
                    source="late.flv")
    assert np.abs(moved - 128)[0, :60].max() > 12 >= np.abs(moved - 128)[0, 60:].max()
    scene = write(folder / "top.scene", "glass, name=title, y=5\n")
    both = preview(folder, *subtitles, "--at", "1.5", "--scene-file", scene,
                   "--set", "title::dark=true", source="late.flv")
    assert (both[0, :30] < 116).any() and np.abs(both - 128)[0, 120:].max() > 12


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_subtitles_as_windows_saves_them(encoding: str, folder: Path) -> None:
    (folder / "saved.srt").write_text(CUES, encoding=encoding, newline="\r\n")
    write(folder / "clean.srt", CUES)
    write(folder / "late.srt", CUES.replace("01,", "05,"))
    make(folder, "in.png", f"{VIDEO} -frames:v 1")
    saved, clean, none = (preview(folder, "--at", "2", "--subtitles", folder / name,
                                  source="in.png")
                          for name in ("saved.srt", "clean.srt", "late.srt"))
    assert np.array_equal(saved, clean) and not np.array_equal(saved, none)


def test_every_cue_of_an_untidy_file_is_drawn(folder: Path) -> None:
    """Each is held to a label of the same words, which no reader of subtitles has touched."""
    files = {
        "nested.srt": ("1\n00:00:00,000 --> 00:00:09,000\nA\n\n"
                       "2\n00:00:01,000 --> 00:00:03,000\nB\n", "A\nB"),
        "unsorted.srt": ("2\n00:00:05,000 --> 00:00:09,000\nA\n\n"
                         "1\n00:00:01,000 --> 00:00:03,000\nB\n", "B"),
        "crowded.srt": ("1\n00:00:01,000 --> 00:00:03,000\nB\n"
                        "2\n00:00:05,000 --> 00:00:09,000\nA\n \n", "B"),
        "bare.srt": ("0:00:01.0 --> 0:00:03.0\rif a < b\r<Enter> & go\r",
                     "if a &lt; b\n&lt;Enter> &amp; go"),
        "open.srt": ("1\n00:00:01,000 --> 00:00:03,000\n<I>A <b>B\n", "<i>A <b>B</b></i>"),
        "notes.vtt": ("WEBVTT\n\nfirst\n00:01.000 --> 00:03.000 line:-1\n<v Al>B\n\nNOTE A\n", "B"),
    }
    make(folder, "in.png", f"{VIDEO} -frames:v 1")
    for name, (text, words) in files.items():
        (folder / name).write_text(text, newline="")
        drawn = preview(folder, "--at", "2", "--subtitles", folder / name, source="in.png")
        label = preview(folder, *CAPTION, "--set", "use-markup=true", "--set", f"label={words}",
                        source="in.png")
        assert np.array_equal(drawn, label), name


@pytest.mark.parametrize("curve", ["arib-std-b67", "smpte2084"])
def test_an_hdr_preview_is_tone_mapped(curve: str, folder: Path) -> None:
    """BT.2408 puts a grey card at a signal of 0.38 on both curves, and at 26 of 203 cd/m2."""
    grey = f"color=s=320x180:d=0.04,format=yuv420p10le,geq=lum={64 + 876 * 0.38}:cb=512:cr=512"
    ffmpeg(f"-f lavfi -i {grey} -c:v libx264 -qp 0 {hdr(curve)}", folder / "hdr.mp4")
    level = preview(folder, "--set", "presence=0", source="hdr.mp4").mean()
    assert level == pytest.approx(255 * (1.055 * (26 / 203) ** (1 / 2.4) - 0.055), abs=2)


@pytest.mark.parametrize("arguments, reason", [
    ("in.mp4 in.mp4", "It is an input"),
    ("in.mp4 link.mp4", "It is an input"),
    ("in.mp4 icon.png --scene-file in.scene", "It is an input"),
    ("in.mp4 icon.png --set scene-file=in.scene", "It is an input"),
    ("in.mp4 icon.png --set role=toolbar --set icons=symbol:play,icon.png", "It is an input"),
    ("in.mp4 icon.png --set mask=file://FOLDER/icon.png", "It is an input"),
    ("in.mp4 icon.png --set scene=glass,wallpaper=icon.png", "It is an input"),
    ("in.mp4 icon.png --scene-file late.scene", "It is an input"),
    ("in.mp4 icon.png --subtitles in.srt --set subtitles::icon=icon.png", "It is an input"),
    ("list.ffconcat in.mp4", "It is a list of files"),
    ("in.mp4 old.mp4 --from 0.6", "lasts 0.600 s"),
    ("in.mp4 old.mp4 --encoder x264", 'no video encoder named "x264"'),
    ("in.mp4 out.webm --encoder libx264", "cannot hold the h264"),
    ("in.mp4 out.gif --encoder libx264", "cannot hold the h264"),
    ("in.mp4 old.mp4 --encoder-option presett=slow", 'no option "presett"'),
    ("in.mp4 old.mp4 --encoder-option preset=slwo", "slwo"),
    ("in.mp4 out.gif --crf 20", "takes no --crf"),
    ("in.mp4 old.mp4 --set time-offset=soon", "a time such as"),
    ("in.mp4 old.mp4 --subtitles in.srt --subtitles-encoding Elvish", "Elvish"),
    ("missing.mp4 old.mp4", "missing.mp4: No such file"),
    (". old.mp4", "is not a file"),
    ("text.mp4 old.mp4", "Cannot draw on text.mp4"),
    ("cut.mp4 old.mp4", "Cannot draw on cut.mp4"),
    ("cut.jpg old.mp4", "cut short"),
    ("sound.wav old.mp4", "no video"),
    ("sound.wav out.png", "no video"),
    ("pattern:dots old.mp4", "waves and target"),
    ("in.mp4 out.xyz", "must end in .mp4"),
    ("in.mp4 nowhere/out.mp4", "nowhere/out.mp4: No such file"),
    ("in.mp4 out.png --at 9", "lasts 0.600 s"),
    ("in.mp4 old.mp4 --scene-file none.scene", "none.scene"),
    ("in.mp4 old.mp4 --scene-file in.scene --set titel::label=A", "expected one of title,"),
    ("in.mp4 old.mp4 --scene-file in.scene --set title::lable=A", 'no property "lable"'),
    ("in.mp4 old.mp4 --set follow=face", "runs no detector"),
    ("in.mp4 old.mp4 --set tint=150", "a number from 0 to 100"),
    ("in.mp4 old.mp4 --set tint=nan", "a number from 0 to 100"),
    ("in.mp4 old.mp4 --set role=pil", "one of pill,"),
    ("in.mp4 old.mp4 --set tint-color=rouge", "a colour such as"),
    ("in.mp4 old.mp4 --set rectangle=1,2,3", "--set rectangle=1,2,3: "),
    ("in.mp4 old.mp4 --set icon=none.png", "none.png"),
    ("in.mp4 old.mp4 --set dark", "PROPERTY=VALUE"),
    ("in.mp4 old.mp4 --subtitles none.srt", "none.srt: No such file"),
    ("in.mp4 old.mp4 --subtitles latin.srt", "not text in UTF-8"),
    ("in.mp4 old.mp4 --subtitles times.srt", 'times.srt:2: "00:00:02,000 --> 00:00:0l,000" is not'),
    ("in.mp4 old.mp4 --subtitles text.mp4", "no subtitles"),
])
def test_a_mistake_is_named_and_costs_nothing(arguments: str, reason: str, folder: Path) -> None:
    before = {path: path.read_bytes() for path in folder.iterdir()}
    done = attempt(PROGRAM, *arguments.replace("FOLDER", str(folder)).split(), cwd=folder)
    assert done.returncode == 1 and reason in done.stderr, done.stderr
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize("arguments", [
    "in.mp4", "a b c", "in.mp4 out.png --at -1", "--check in.scene out.mp4",
    "in.mp4 out.png --to 1", *(f"in.mp4 out.mp4 {options}" for options in (
        "--at 1", "--scene-file in.scene --scene-file late.scene", "--size 720", "--size 0x0",
        "--scene-file in.scene --set scene-file=late.scene", "--from 2 --to 1", "--bitrate 900",
        "--subtitles in.srt --subtitles in.srt", "--crf good", "--crf 20 --bitrate 1M",
        "--encoder-option slow"))])
def test_wrong_options(arguments: str, folder: Path) -> None:
    done = attempt(PROGRAM, *arguments.split(), cwd=folder)
    assert done.returncode == 2 and "--help" in done.stderr


def test_a_replaced_file_keeps_its_mode_and_its_links(folder: Path) -> None:
    (folder / "old.mp4").chmod(0o640)
    (folder / "alias.mp4").symlink_to("old.mp4")
    render(folder / "in.mp4", folder / "alias.mp4")
    assert (folder / "alias.mp4").is_symlink() and (folder / "old.mp4").stat().st_size > 1000
    assert (folder / "old.mp4").stat().st_mode & 0o777 == 0o640


def test_a_name_is_never_an_address_or_a_pattern(folder: Path) -> None:
    for name in "concat:in.mp4", "a%d.jpg":
        shutil.copy(folder / "whole.jpg" if "jpg" in name else folder / "in.mp4", folder / name)
        run(PROGRAM, name, "pipe:%d.png", cwd=folder)
        assert pictures((folder / "pipe:%d.png").rename(folder / "a.png"), 320, 180).std() > 10


@pytest.mark.parametrize("offset", ["-2s", "-2", "-2000ms", "-0:02", "-2000000000"])
def test_a_time_is_read_as_in_a_scene(offset: str, folder: Path) -> None:
    moving = "--scene-file", write(folder / "a.scene", "glass, name=a, rectangle=<0,8,80,48>\n"
                                   "animate, glass=a, time=0, x=240, duration=3, ease=linear\n")
    early = preview(folder, *moving, "--at", "1", source="whole.jpg")
    assert np.array_equal(early, preview(folder, *moving, "--at", "3", "--set",
                                         f"time-offset={offset}", source="whole.jpg"))


def test_subtitles_in_a_named_encoding(folder: Path) -> None:
    named = preview(folder, "--at", "2", "--subtitles", folder / "latin.srt",
                    "--subtitles-encoding", "windows-1252", source="whole.jpg")
    assert np.array_equal(named, preview(folder, "--at", "2", "--subtitles", folder / "in.srt",
                                         source="whole.jpg"))


def test_a_full_disk_leaves_the_old_output(folder: Path) -> None:
    done = attempt("bash", "-c", 'trap "" XFSZ; ulimit -f 8; exec "$0" in.mp4 old.mp4', PROGRAM,
                   cwd=folder)
    assert done.returncode == 1 and "Cannot write" in done.stderr, done.stderr
    assert (folder / "old.mp4").read_text() == "An earlier result"
    assert not list(folder.glob(".glass-render-*"))


def test_check_passes_a_good_scene(folder: Path) -> None:
    assert run(PROGRAM, "--check", "in.scene", cwd=folder) == "in.scene has no mistakes\n"


def test_check_lists_every_mistake(folder: Path) -> None:
    write(folder / "bad.scene", "glass, name=a, tint=3O\nglass, name=b\nglas, name=c\n"
                                "animate, glass=d, time=1, x=2\nglass, icon=none.png\n")
    done = attempt(PROGRAM, "--check", "bad.scene", cwd=folder)
    assert done.returncode == 1
    assert re.findall(r"(?m)^bad.scene:(\d):", done.stderr) == list("1345")


def test_the_man_page_has_every_option() -> None:
    page = (SOURCE / "gst/tools/render/glass-render.1").read_text().replace("\\-", "-")
    options = set(re.findall(r"^  (--[a-z-]+)", run(PROGRAM, "--help"), re.MULTILINE))
    assert "--set" in options
    assert all(option in page for option in options if not option.startswith("--help"))
