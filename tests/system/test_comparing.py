# SPDX-License-Identifier: LGPL-2.1-or-later
"""glass-compare with a given scene: its inputs, figures and outputs. All captures are synthetic."""

import os
import signal
import struct
import subprocess
import time
import zlib
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest

from commands import attempt, run
from footage import (FPS, HEIGHT, PROGRAM, WIDTH, Pixels, compare, delayed, evidence, ffmpeg,
                     load, picture, record, refusal, render, save)

STILL = "glass, name=a, rectangle=<50,100,280,120>, radius=30\n"
MOVING = STILL + "animate, glass=a, time=0.1, duration=0.5, ease=linear, y=300\n"
TO_P3 = "zscale=pin=bt709:tin=iec61966-2-1:p=smpte432:t=iec61966-2-1,format=gbrp"
PAIR = "--backdrop", "bare.png", "--capture", "glass.png"


def scene(folder: Path, text: str) -> tuple[str, Path]:
    (folder / "in.scene").write_text(text)
    return "--scene-file", folder / "in.scene"


@pytest.fixture(scope="module")
def moving(tmp_path_factory: pytest.TempPathFactory) -> Pixels:
    folder = tmp_path_factory.mktemp("moving")
    return render(folder, f"scene-file={scene(folder, MOVING)[1]}", 42)


def rainbow() -> Pixels:
    """Saturated and lopsided, with no edge for subsampled chroma to blur."""
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    waves = np.sin(np.dstack([x / 70, y / 90 + 1, (x + y) / 110 + 3]))
    return np.array(135 + 105 * waves, dtype=np.uint8)


@pytest.fixture
def stills(tmp_path: Path) -> Path:
    save(tmp_path / "bare.png", picture())
    save(tmp_path / "glass.png", picture("rectangle=<50,100,280,120> radius=30 tint=70"))
    return tmp_path


def test_each_zone_agrees_with_numpy(stills: Path) -> None:
    report = compare(stills / "bare.png", stills / "glass.png", *scene(stills, STILL))
    ours = render(stills, f"scene-file={stills}/in.scene")[0]
    apart = load(stills / "glass.png", WIDTH).astype(float) - ours
    radius = report["worst"][0]["regions"][0]["radius"]
    assert radius == pytest.approx(30, abs=2)

    y, x = np.mgrid[:HEIGHT, :WIDTH] + 0.5
    qx, qy = abs(x - 190) - 140 + radius, abs(y - 160) - 60 + radius
    depth = radius - np.hypot(qx.clip(0), qy.clip(0)) - np.maximum(qx, qy).clip(max=0)
    for zone, least, most in [("face", 20, 999), ("lens", 2, 20), ("rim", -1, 2),
                              ("outside", -999, -1), ("glass", -1, 999), ("frame", -999, 999)]:
        part = apart[(depth >= least) & (depth < most)]
        rms = np.sqrt(np.mean(part**2))
        assert report["error"][zone] == pytest.approx(
            {"rms": rms, "maximum": abs(part).max(), "pixels": len(part),
             "psnr": 20 * np.log10(255 / rms) if rms else None}, abs=1e-3)


@pytest.mark.parametrize("mode", ["wipe", "blink", "difference"])
def test_each_mode_is_drawn_without_the_plugin(stills: Path, mode: str) -> None:
    run(PROGRAM, *PAIR, "--mode", mode, "--output", "out.png", cwd=stills,
        env={"GST_PLUGIN_PATH": "", "GST_PLUGIN_PATH_1_0": "", "GST_PLUGIN_SYSTEM_PATH_1_0": "",
             "GST_REGISTRY": stills / "registry.bin"})
    theirs, ours = (load(stills / name, WIDTH).astype(int) for name in ("glass.png", "bare.png"))
    wanted = {"wipe": np.hstack([theirs[:, :WIDTH // 2], ours[:, WIDTH // 2:]]), "blink": theirs,
              "difference": (8 * abs(theirs - ours)).clip(max=255)}
    assert np.array_equal(load(stills / "out.png", WIDTH)[:HEIGHT], wanted[mode])


def test_max_rms_decides_the_exit_status(stills: Path) -> None:
    rms = compare(stills / "bare.png", stills / "glass.png", *scene(stills, STILL))["rms"]
    for limit, status in (rms + 0.01, 0), (rms - 0.01, 3):
        done = attempt(PROGRAM, *PAIR, "--scene-file", "in.scene", "--max-rms", str(limit),
                       "--output", f"{status}.png", cwd=stills)
        assert done.returncode == status and (stills / f"{status}.png").exists()


def test_delay_drops_and_repeats_over_a_still_backdrop(stills: Path, moving: Pixels) -> None:
    frames = moving.copy()
    frames[[15, 25, 26]] = frames[[14, 24, 24]]
    report = compare(stills / "bare.png",
                     record(stills / "phone.mp4", delayed(frames, 12), dropped=[30, 42, 43]),
                     *scene(stills, MOVING), "--output", "side.mp4")
    assert report["offset_ms"] == pytest.approx(200, abs=4)
    assert report["timing"]["nominal_interval_ms"] == pytest.approx(1000 / FPS, abs=0.2)
    assert report["timing"]["dropped"] == 3
    assert [round(frame["time_s"] * FPS) for frame in report["frames"]
            if frame["repeated"]] == [27, 37, 38]
    assert report["render_ms"]["count"] == report["timing"]["frames"] == 51

    times = run("ffprobe", "-v", "error", "-show_entries", "packet=pts_time", "-of", "csv=p=0",
                stills / "side.mp4").split()
    assert sorted(map(float, times)) == pytest.approx(
        [frame["time_s"] for frame in report["frames"]], abs=1e-3)
    last = np.split(load(stills / "side.mp4", 2 * WIDTH), len(times))[-1]
    theirs, ours = np.hsplit(last[:HEIGHT].astype(float), 2)
    assert max(abs(theirs - frames[-1]).mean(), abs(ours - frames[-1]).mean()) < 6


@pytest.mark.parametrize("offset_ms, lag_ms", [(0, -100), (150, 50)])
def test_lead_and_lag(stills: Path, moving: Pixels, offset_ms: int, lag_ms: int) -> None:
    capture = record(stills / "phone.mp4", delayed(moving, 6))
    report = compare(stills / "bare.png", capture, *scene(stills, MOVING), "--offset-ms",
                     str(offset_ms))
    assert report["lag_ms"]["median"] == pytest.approx(lag_ms, abs=4)


@pytest.mark.parametrize("name, options", [
    ("limited.mp4", "-vf scale=out_color_matrix=bt709 -colorspace bt709"),
    ("untagged.mp4", ""),
    ("untagged709.mp4", "-vf scale=out_color_matrix=bt709"),
    ("full.mov", "-vf scale=out_range=pc -color_range pc -colorspace smpte170m "
                 "-color_primaries bt709 -color_trc bt709"),
    ("hevc.mp4", "-c:v libx265 -tag:v hvc1 -x265-params log-level=none -pix_fmt yuv420p10le"),
    ("half.mp4", "-s 196x260"),
    ("p3.mp4", f"-vf {TO_P3} -color_primaries smpte432 -colorspace smpte170m"),
    ("turned.mp4", "-vf transpose=clock"),
])
def test_what_phones_write_is_the_same_picture(tmp_path: Path, name: str, options: str) -> None:
    frames = np.stack([rainbow(), rainbow()])
    capture = save(tmp_path / name, frames, "-pix_fmt", "yuv420p", "-crf", "8", *options.split())
    if name == "turned.mp4":
        ffmpeg("-i", capture, "-c", "copy", "-metadata:s:v", "rotate=90", tmp_path / "tagged.mp4")
        capture = tmp_path / "tagged.mp4"
    assert compare(save(tmp_path / "bare.png", frames[0]), capture)["rms"] < 2


def test_a_full_range_mov(tmp_path: Path) -> None:
    save(tmp_path / "bare.png", rainbow())
    save(tmp_path / "full.mov", np.stack([rainbow(), rainbow()]), *(
        "-pix_fmt yuv420p -crf 8 -profile:v baseline -vf scale=out_range=pc -color_range pc "
        "-colorspace smpte170m -color_primaries bt709 -color_trc bt709").split())
    run(PROGRAM, "--backdrop", "bare.png", "--capture", "full.mov", "--max-rms", "2", cwd=tmp_path)


def display_p3_profile() -> bytes:
    """The least that ICC asks for: the primaries adapted to D50, and sRGB's curve."""
    def numbers(*values: float) -> bytes:
        return b"".join(struct.pack(">i", round(value * 65536)) for value in values)

    curve = b"para" + struct.pack(">IHH", 0, 3, 0) + numbers(2.4, 0.9479, 0.0521, 0.0774, 0.04045)
    tags = {b"rTRC": curve, b"gTRC": curve, b"bTRC": curve}
    for name, xyz in [(b"rXYZ", (0.5151, 0.2412, -0.0011)), (b"gXYZ", (0.292, 0.6922, 0.0419)),
                      (b"bXYZ", (0.1571, 0.0666, 0.7841)), (b"wtpt", (0.9642, 1, 0.8249))]:
        tags[name] = b"XYZ \0\0\0\0" + numbers(*xyz)
    start, table, data = 132 + 12 * len(tags), b"", b""
    for name, tag in tags.items():
        table += name + struct.pack(">II", start + len(data), len(tag))
        data += tag
    header = struct.pack(">I4xI12s12x4s28x12s48x", start + len(data), 4 << 24, b"mntrRGB XYZ ",
                         b"acsp", numbers(0.9642, 1, 0.8249))
    return header + struct.pack(">I", len(tags)) + table + data


def test_screenshot_with_a_display_p3_profile(tmp_path: Path) -> None:
    bare = save(tmp_path / "bare.png", rainbow())
    plain = save(tmp_path / "plain.png", rainbow(), "-vf", TO_P3 + ",setparams=color_primaries="
                 "unknown:color_trc=unknown", "-pix_fmt", "rgb48be")
    png, chunk = plain.read_bytes(), b"iCCPDisplay P3\0\0" + zlib.compress(display_p3_profile())
    (tmp_path / "p3.png").write_bytes(png[:33] + struct.pack(">I", len(chunk) - 4) + chunk
                                      + struct.pack(">I", zlib.crc32(chunk)) + png[33:])
    assert compare(bare, plain)["rms"] > 8
    assert compare(bare, tmp_path / "p3.png")["rms"] < 1.5


@pytest.mark.parametrize("name", ["iphone-screen-recording.mp4", "rotated.mp4", "hevc.mp4"])
def test_real_files_decode_as_in_ffmpeg(tmp_path: Path, name: str) -> None:
    video = evidence(f"videos/{name}")
    ffmpeg("-i", video, "-frames:v", "50", "-c", "copy", "-an", tmp_path / "first.mov")
    ffmpeg("-i", video, "-frames:v", "1", "-sws_flags", "accurate_rnd+full_chroma_int",
           "-compression_level", "1", tmp_path / "first.png")
    report = compare(tmp_path / "first.png", tmp_path / "first.mov")
    assert report["frames"][0]["rms"]["frame"] < 2


def test_memory_does_not_follow_the_length(stills: Path) -> None:
    frames = render(stills, "rectangle=<20,20,90,30>", 10, width=160, height=120)
    short = record(stills / "short.mp4", frames.repeat(6, axis=0))
    save(stills / "bare.png", render(stills, width=160, height=120))
    ffmpeg("-stream_loop", "9", "-i", short, "-c", "copy", stills / "long.mp4")

    def peak_mb(capture: str) -> float:
        # ASan would keep what is freed.
        options = os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"
        with subprocess.Popen([PROGRAM, "--backdrop", "bare.png", "--capture", capture, "--fit",
                               "out.scene", "--report", "out.json", "--report", "out.html",
                               "--output", "out.mp4"], cwd=stills,
                              env={**os.environ, "ASAN_OPTIONS": options}) as process:
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return float(usage.ru_maxrss) / 1024

    # Keeping the frames would take 40 MB more.
    assert peak_mb("long.mp4") < peak_mb("short.mp4") + 10


class Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.tags: list[str] = []
        self.links: list[str] = []
        self.text = ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags.append(tag)
        self.links += [link or "" for name, link in attrs if name in ("src", "href")]

    def handle_data(self, data: str) -> None:
        self.text += data


def test_the_page_is_one_file_and_names_stay_text(stills: Path, moving: Pixels) -> None:
    name = "<script>a &amp; \"b\" 'c' %s ! é.mp4"
    capture = record(stills / "phone.mp4", moving).rename(stills / name)
    report = compare(stills / "bare.png", capture, *scene(stills, MOVING), "--report", "a.HTML")
    page = Page(stills / "a.HTML")
    assert report["capture"]["file"] == str(capture)
    assert name in page.text and "script" not in page.tags
    assert page.tags.count("svg") == 5
    assert [link.split(";")[0] for link in page.links] == (
        3 * len(report["worst"]) * ["data:image/png"])


@pytest.mark.parametrize("options, complaint", [
    ("--output glass.png", "It is an input"),
    ("--output link.png", "It is an input"),
    ("--scene-file in.scene --output icon.png", "It is an input"),
    ("--fit a.json --report ./a.json", "named for two outputs"),
    ("--fit old.png", "It is not a scene"),
    ("--against old.png --output old.png", "It is an input"),
    ("--against missing.mp4", "Cannot read missing.mp4"),
    ("--against old.png --scene-file in.scene", "no use for a scene"),
    ("--max-motion-error 3", "takes a number from 0 to 1"),
    ("--report missing/a.json", "Cannot write missing/a.json"),
    ("--report a.txt", "ends in .json or .html"),
    ("--scene-file bad.scene --output old.png", "bad.scene:2"),
    ("--scene-file missing.scene", "missing.scene"),
    ("--scene-file in.scene --fit in.scene", "It is an input"),
    ("--backdrop-at 1", "give only one of them"),
    ("--from 1", "--from needs a recording"),
    ("--from 2 --to 1", "--from 2 is after --to 1"),
    ("--to soon", "--to takes a number"),
    ("--fit --glass 1,2,3", "--glass takes X,Y,WIDTH,HEIGHT"),
    ("--glass 1,2,30,40", "give --fit too"),
    ("--scale nan", "--scale takes a number"),
    ("--max-rms 1,5", "--max-rms takes a number"),
    ("--profile fine", "refined, measured, legacy"),
    ("--capture missing.png", "Cannot read missing.png: No such file"),
    ("--capture in.scene", "Cannot read in.scene"),
    ("--capture cut.png", "Cannot read cut.png"),
    ("--capture .", "It is not a file"),
])
def test_refusals_lose_nothing(stills: Path, options: str, complaint: str) -> None:
    png = (stills / "glass.png").read_bytes()
    for name, content in ("icon.png", png), ("old.png", png), ("cut.png", png[:900]):
        (stills / name).write_bytes(content)
    (stills / "link.png").symlink_to("bare.png")
    (stills / "bad.scene").write_text(STILL + "glass, name=b, tint=3O\n")
    scene(stills, 'glass, name=a, icon="icon.png"\n')
    assert complaint in refusal(stills, *PAIR, *options.split())


def test_an_interrupted_run_leaves_nothing(stills: Path, moving: Pixels) -> None:
    ffmpeg("-stream_loop", "200", "-i", record(stills / "phone.mp4", moving), "-c",
           "copy", stills / "long.mp4")
    before = set(stills.iterdir())
    with subprocess.Popen([PROGRAM, "--backdrop", "bare.png", "--capture", "long.mp4", "--output",
                           "side.mp4"], cwd=stills) as process:
        while process.poll() is None and set(stills.iterdir()) == before:
            time.sleep(0.05)
        time.sleep(0.2)
        process.terminate()
    assert process.returncode == -signal.SIGTERM and set(stills.iterdir()) == before
