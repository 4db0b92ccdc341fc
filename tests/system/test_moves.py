# SPDX-License-Identifier: LGPL-2.1-or-later
"""glass-compare's measure of time: moves, --against, and the limits on motion. Only the tests
named `apple` use Apple's pixels: the rest are our own renders."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from commands import BUILD, SOURCE, run
from footage import (FPS, Pixels, Report, compare, delayed, evidence, failure, ffmpeg, judge, load,
                     record, refusal, render, save, verdict)

PAGE = "videotestsrc pattern=solid-color foreground-color=0xff506890"
SIZE = 240, 320
STRICT = "--max-motion-error", "0.03"


def scene(stiffness: float = 300, y: int = 230, back_s: float = 1.0, look: str = "") -> str:
    """A pill goes down on a spring, and comes back."""
    spring = f"ease=spring, stiffness={stiffness}, damping=0.9"
    return (f"glass, name=a, rectangle=<40,30,120,56>, label=Go{look}\n"
            f"animate, glass=a, time=0.1, {spring}, y={y}\n"
            f"animate, glass=a, time={back_s}, {spring}, y=30\n")


def film(folder: Path, text: str, n_frames: int = 108) -> Pixels:
    (folder / "in.scene").write_text(text)
    return render(folder, f"scale=1 scene-file={folder}/in.scene", n_frames, PAGE, *SIZE)


def errors(report: Report) -> list[float]:
    return [move["motion_error"] for move in report["moves"]]


def lags(report: Report) -> list[float]:
    return [move["lag_ms"] for move in report["moves"]]


@pytest.fixture(scope="module")
def frames(tmp_path_factory: pytest.TempPathFactory) -> Pixels:
    return film(tmp_path_factory.mktemp("film"), scene())


@pytest.fixture(scope="module")
def recording(tmp_path_factory: pytest.TempPathFactory, frames: Pixels) -> Path:
    return record(tmp_path_factory.mktemp("recording") / "phone.mp4", frames)


@pytest.fixture
def phone(tmp_path: Path, recording: Path) -> Path:
    return Path(shutil.copy(recording, tmp_path))


def test_moves_have_a_time_and_a_region(phone: Path) -> None:
    report = compare(None, phone, "--against", phone, "--max-lag", "0", "--max-dropped", "0")
    assert [move["start_s"] for move in report["moves"]] == pytest.approx([0.1, 1], abs=0.02)
    for move in report["moves"]:
        x, y, width, height = (move["region"][side] for side in ("x", "y", "width", "height"))
        assert (x, y, x + width, y + height) == pytest.approx((40, 30, 160, 286), abs=25)
        assert 0.25 < move["duration_s"] < 0.5
        assert (move["dropped"], move["lag_ms"], move["motion_error"]) == (0, 0, 0)
    assert report["rms"] == 0 and report["against"]["timing"] == report["timing"]


@pytest.mark.parametrize("name, options", [
    ("again.mp4", "-crf 30 -g 20 -fps_mode passthrough -enc_time_base 1/600"),
    ("small.mp4", "-vf fps=60,scale=150:200"),
    ("half-rate.mp4", "-vf fps=30"),
    ("dithered.gif", "-vf fps=50,split[a][b];[a]palettegen[p];[b][p]paletteuse"),
    ("padded.mp4", "-vf fps=60,pad=240:324"),
    ("cropped.mp4", "-vf fps=60,crop=180:320:0:0"),
])
def test_a_copy_passes(phone: Path, name: str, options: str) -> None:
    ffmpeg("-i", phone, *options.split(), phone.with_name(name))
    report = compare(None, phone, "--against", name, *STRICT, "--max-lag", "20")
    assert (report["rms"] is None) == (name == "cropped.mp4")


def test_a_slow_frame_rate_that_is_converted_passes(tmp_path: Path, frames: Pixels) -> None:
    slow = save(tmp_path / "slow.mp4", frames, "-vf", "fps=15")
    ffmpeg("-i", slow, "-vf", "fps=25", tmp_path / "converted.mp4")
    compare(None, slow, "--against", "converted.mp4", *STRICT)


def test_another_material_with_the_same_motion_passes(tmp_path: Path, phone: Path) -> None:
    record(tmp_path / "dark.mp4", film(tmp_path, scene(look=", dark=true, tint=90")))
    assert compare(None, phone, "--against", "dark.mp4", *STRICT)["rms"] > 10


@pytest.mark.parametrize("other", [scene(stiffness=133), scene(stiffness=700), scene(y=130)])
def test_another_speed_or_distance_fails(tmp_path: Path, phone: Path, other: str) -> None:
    record(tmp_path / "other.mp4", film(tmp_path, other))
    report, complaint = failure(None, phone, "--against", "other.mp4", *STRICT)
    assert min(errors(report)) > 0.04 and "over --max-motion-error" in complaint


def test_the_error_is_about_the_distance_between_the_places(tmp_path: Path) -> None:
    """Two ramps with one middle, of 0.4 and 0.8 s, are 0.144 of their travel apart, rms."""
    for name, duration in ("quick", 0.4), ("slow", 0.8):
        record(tmp_path / f"{name}.mp4", film(
            tmp_path, "glass, name=a, rectangle=<40,30,120,56>\n"
            f"animate, glass=a, time=0.1, duration={duration}, ease=linear, y=230\n", 66))
    [move] = compare(None, tmp_path / "quick.mp4", "--against", "slow.mp4")["moves"]
    assert move["motion_error"] == pytest.approx(0.144, rel=0.25)
    assert move["lag_ms"] == pytest.approx(200, abs=1000 / FPS)


def test_a_late_copy_reads_its_lag(tmp_path: Path, phone: Path, frames: Pixels) -> None:
    record(tmp_path / "padded.mp4", delayed(frames, 6))
    ffmpeg("-itsoffset", "0.1", "-i", phone, "-c", "copy", tmp_path / "stamped.mkv")
    for name in "padded.mp4", "stamped.mkv":
        report, _ = failure(None, phone, "--against", name, "--max-lag", "80")
        assert [*lags(report), report["lag_ms"]["median"]] == pytest.approx(3 * [100], abs=4)
        compare(None, phone, "--against", name, "--max-lag", "5", "--offset-ms", "-100", *STRICT)
    assert lags(compare(None, tmp_path / "padded.mp4", "--against", phone)) == pytest.approx(
        [-100, -100], abs=4)


def test_moves_are_paired_in_order_whenever_they_come(tmp_path: Path, phone: Path) -> None:
    record(tmp_path / "other.mp4", delayed(film(tmp_path, scene(back_s=1.3), 120), 54))
    assert lags(compare(None, phone, "--against", "other.mp4", *STRICT)) == pytest.approx(
        [900, 1200], abs=4)


def test_a_move_with_no_partner_fails_on_either_side(tmp_path: Path, phone: Path) -> None:
    once = record(tmp_path / "once.mp4", film(tmp_path, scene(back_s=9)))
    report, complaint = failure(None, phone, "--against", once, "--max-motion-error", "1")
    assert errors(report)[1] is None and "1 of the capture's 2" in complaint
    assert "1 of the other's 2" in failure(None, once, "--against", phone, "--max-lag", "9999")[1]
    assert [move["reason"] for move in report["moves"]] == [None, "it has no partner"]

    # Drops are counted in every move that the other has, but not in one that it lacks.
    assert "cannot be checked" in failure(None, phone, "--against", once, "--max-dropped", "99")[1]
    assert verdict(once, "--against", phone, "--max-dropped", "0") == 0


def test_a_gif_that_is_cut_short_is_named(phone: Path) -> None:
    ffmpeg("-i", phone, "-t", "0.4", "-r", "25", gif := phone.with_name("cut.gif"))
    gif.write_bytes(gif.read_bytes()[:-100])
    assert "cut.gif is damaged at 0.3" in judge(0, None, phone, "--against", gif.name)[1]


@pytest.mark.parametrize("first, last", [(10, 27), (3, 40)])
def test_a_long_stall_in_a_move_is_no_rest(tmp_path: Path, first: int, last: int) -> None:
    smooth = record(tmp_path / "smooth.mp4", film(
        tmp_path, "glass, name=a, rectangle=<40,30,120,56>\n"
        "animate, glass=a, time=0.1, duration=0.5, ease=linear, y=230\n", 60))
    ffmpeg("-i", smooth, "-vf", f"select='not(between(n,{first},{last}))'", "-fps_mode",
           "passthrough", "-enc_time_base", "1/600", tmp_path / "stalled.mp4")
    _, complaint = failure(None, smooth, "--against", "stalled.mp4", "--max-dropped", "14")
    assert "over --max-dropped" in complaint


def test_a_frame_of_the_capture_with_no_glass_of_ours_has_no_look(tmp_path: Path) -> None:
    still = record(tmp_path / "still.mp4", film(tmp_path, "glass, rectangle=<40,30,120,56>\n", 12))
    _, complaint = failure(None, still, "--backdrop-at", "0.1", "--max-rms", "1")
    assert "We draw no glass" in complaint


def test_frames_that_are_left_out_or_repeated_fail(tmp_path: Path, phone: Path,
                                                   frames: Pixels) -> None:
    gaps = record(tmp_path / "gaps.mp4", frames, dropped=[11, 12, 66])
    ffmpeg("-i", gaps, "-vf", "fps=60", tmp_path / "filled.mp4")
    for name in "gaps.mp4", "filled.mp4":
        report, _ = failure(None, phone, "--against", name, "--max-dropped", "2")
        assert [move["dropped"] for move in report["against"]["moves"]] == [2, 1]
        compare(None, phone, "--against", name, "--max-dropped", "3")
    failure(None, gaps, "--against", phone, "--max-dropped", "2")
    ffmpeg("-i", phone, "-vf", "fps=30", tmp_path / "halved.mp4")
    failure(None, phone, "--against", "halved.mp4", "--max-dropped", "5")


@pytest.mark.parametrize("limit", ["--max-lag", "--max-motion-error", "--max-dropped"])
def test_a_limit_never_passes_on_nothing(tmp_path: Path, phone: Path, frames: Pixels,
                                         limit: str) -> None:
    rest = record(tmp_path / "rest.mp4", frames[:1].repeat(20, axis=0))
    still = save(tmp_path / "still.png", frames[0])
    for capture, other in (rest, rest), (still, still), (phone, still), (phone, rest):
        assert "cannot be checked" in failure(None, capture, "--against", other, limit, "1")[1]


@pytest.mark.parametrize("has_backdrop", [True, False])
def test_our_render_is_one_more_recording(tmp_path: Path, frames: Pixels,
                                          has_backdrop: bool) -> None:
    bare = save(tmp_path / "bare.png", render(tmp_path, "", 1, PAGE, *SIZE))
    capture = record(tmp_path / "phone.mp4", delayed(frames, 3), dropped=range(40, 62))
    options = bare if has_backdrop else None, capture, "--scale", "1", "--scene-file", "in.scene"
    (tmp_path / "in.scene").write_text(scene())
    assert lags(compare(*options, *STRICT, "--max-lag", "60")) == pytest.approx([-50, -50], abs=6)
    (tmp_path / "in.scene").write_text(scene(stiffness=75))
    failure(*options, *STRICT)


def test_lag_and_motion_over_a_backdrop_that_moves(tmp_path: Path) -> None:
    scrolling = "glasstestsrc scroll-speed=120"
    bare = save(tmp_path / "bare.mp4", render(tmp_path, "", 108, scrolling, *SIZE), "-crf", "12",
                "-preset", "veryfast")
    (tmp_path / "true.scene").write_text(scene(look=", tint=60"))
    capture = record(tmp_path / "phone.mp4", render(
        tmp_path, f"scale=1 scene-file={tmp_path}/true.scene", 108, scrolling, *SIZE))
    options = bare, capture, "--scale", "1", "--scene-file", "in.scene", *STRICT
    (tmp_path / "in.scene").write_text(
        scene(back_s=1.1).replace("time=0.1", "time=0.2"))
    report = compare(*options)
    assert report["offset_ms"] == pytest.approx(0, abs=4)
    assert [*lags(report), report["lag_ms"]["median"]] == pytest.approx(3 * [100], abs=8)
    for other in scene(stiffness=133), scene(y=130), scene().replace("y=230", "x=110"):
        (tmp_path / "in.scene").write_text(other)
        failure(*options)


@pytest.mark.parametrize("options", ["--scene-file in.scene", "--fit",
                                     "--scene-file in.scene --backdrop-at 0"])
def test_footage_that_moves_is_not_our_error(tmp_path: Path, options: str) -> None:
    (tmp_path / "in.scene").write_text(scene())
    capture = record(tmp_path / "phone.mp4", render(
        tmp_path, f"scale=1 scene-file={tmp_path}/in.scene", 30, "glasstestsrc scroll-speed=120",
        *SIZE))
    report, complaint = failure(None, capture, "--scale", "1", *options.split(), "--max-lag", "999",
                                "--max-motion-error", "1", "--max-dropped", "9")
    [move] = report["moves"]
    assert (move["lag_ms"], move["motion_error"], report["lag_ms"]["count"]) == (None, None, 0)
    assert "--backdrop" in move["reason"] and move["dropped"] == 0
    assert complaint.count("cannot be checked. The motion from") == 2


def test_two_screenshots(tmp_path: Path, frames: Pixels) -> None:
    theirs = save(tmp_path / "theirs.png", frames[0])
    mine = save(tmp_path / "mine.png", film(tmp_path, scene(look=", tint=90"), 1))
    report, _ = failure(None, theirs, "--against", mine, "--max-rms", "5", "--scale", "1")
    assert report["error"]["glass"]["rms"] == report["rms"] > 2 * report["error"]["frame"]["rms"]
    save(tmp_path / "cropped.png", frames[0][:200])
    assert "one shape" in refusal(tmp_path, "--capture", theirs, "--against", "cropped.png",
                                  "--output", "side.png")


def test_the_video_keeps_the_captures_times_and_names_its_sides(tmp_path: Path,
                                                                phone: Path) -> None:
    report = compare(None, phone, "--against", phone, "--from", "0.9", "--to", "1.2", "--output",
                     "side.mp4")
    times = run("ffprobe", "-v", "error", "-show_entries", "packet=pts_time", "-of", "csv=p=0",
                tmp_path / "side.mp4").split()
    assert sorted(map(float, times)) == pytest.approx(
        [frame["time_s"] for frame in report["frames"]], abs=2e-3)
    views = np.split(load(tmp_path / "side.mp4", 2 * SIZE[0]), len(times))
    first, last = (views[i][SIZE[1]:].astype(int) for i in (0, -1))
    assert all(side.max() > 150 for side in np.hsplit(first, 2)) and abs(first - last).max() > 100


@pytest.mark.parametrize("name, frame_ms", [("tabbar-minimise", 20), ("sim-segmented", 67),
                                            ("sim-navbutton-press", 50)])
def test_apple_recordings_and_their_copies(tmp_path: Path, name: str, frame_ms: int) -> None:
    (original := tmp_path / "app.gif").symlink_to(evidence(f"captures/recordings/{name}.gif"))

    changes = {"same": "null", "slow": "setpts=1.5*PTS", "gaps": "select='mod(n,5)'",
               "late": "setpts=PTS+0.1/TB"}
    ffmpeg("-i", original, *(word for copy, change in changes.items() for word in [
        "-vf", f"settb=1/600,{change},crop=iw:floor(ih/2)*2", "-fps_mode", "passthrough",
        "-enc_time_base", "1/600", "-pix_fmt", "yuv420p", "-preset", "veryfast",
        f"{tmp_path}/{copy}.mp4"]))
    assert verdict(original, "--against", "same.mp4", *STRICT, "--max-dropped", "4") == 0
    assert verdict(original, "--against", "slow.mp4", *STRICT) == 3
    assert verdict(original, "--against", "gaps.mp4", "--max-dropped", "4") == 3
    late = lags(compare(None, original, "--against", "late.mp4"))
    assert late == pytest.approx(len(late) * [100], abs=frame_ms)


@pytest.mark.parametrize("start, end, limit", [("9.53", "10.3", "0.05"), ("11.8", "12.4", "0.1")])
def test_apple_menu_and_ours(tmp_path: Path, start: str, end: str, limit: str) -> None:
    (tmp_path / "app.mp4").symlink_to(evidence("captures/recordings/sim-menu-switch.mp4"))
    (tmp_path / "in.scene").write_text(
        "scene, version=1, width=1320, height=2868, scale=3\n"
        "glass, name=picker, rectangle=<520,700,480,102>\n"
        "glass, name=menu, role=popup-menu, source=picker, rectangle=<299,691,750,1560>, items=<"
        "Alabama,Alaska,Arizona,Arkansas,California,Colorado,Connecticut,Delaware,Florida,Georgia,"
        "Hawaii,Idaho>\n"
        "touch, time=9.53, phase=down, x=760, y=750\ntouch, time=9.54, phase=up\n"
        "touch, time=11.8, phase=down, x=700, y=1030\ntouch, time=11.81, phase=up\n")
    report = compare(None, tmp_path / "app.mp4", "--backdrop-at", "9.3", "--from", start, "--to",
                     end, "--scene-file", "in.scene", "--profile", "ios26", "--max-lag", "100",
                     "--max-motion-error", limit)
    assert len(report["moves"]) == 1


def draw_example(folder: Path, name: str, page: str) -> Path:
    ffmpeg("-f", "lavfi", "-i", f"color={page},format=rgb24", "-c:v", "ffv1", folder / "page.mkv")
    run(BUILD / "gst/tools/render/glass-render", "page.mkv", "ours.mkv", "--set", "profile=ios26",
        "--scene-file", SOURCE / f"examples/scenes/{name}.scene", cwd=folder)
    return folder / "ours.mkv"


def test_apple_tab_bar_minimizing_and_ours(tmp_path: Path) -> None:
    (theirs := tmp_path / "app.gif").symlink_to(evidence("captures/recordings/tabbar-minimise.gif"))
    ours = draw_example(tmp_path, "tab-bar-minimize", "black:s=414x151:r=50:d=6.5")
    for start, end, n_moves in ("0", "2.3", 2), ("4.9", "5.6", 1), ("5.6", "6.4", 1):
        report = compare(None, theirs, "--against", ours, "--from", start, "--to", end,
                         "--max-motion-error", "0.035")
        assert len(report["moves"]) == n_moves


def test_apple_segmented_control_and_ours(tmp_path: Path) -> None:
    (theirs := tmp_path / "app.gif").symlink_to(evidence("captures/recordings/sim-segmented.gif"))
    ours = draw_example(tmp_path, "segmented-tap", "0xfcfcfc:s=768x350:r=15:d=3.9")
    limit = "--max-motion-error", "0.05"
    compare(None, theirs, "--against", ours, *limit)
    taps = {160: [(0, 0.7), (1.95, 2.62), (2.62, 3.4)], 10: [(0.7, 1.35), (1.35, 1.95), (3.1, 3.9)]}
    for top, times in taps.items():
        for whole, row in (theirs, "theirs.mkv"), (ours, "mine.mkv"):
            ffmpeg("-i", whole, "-vf", f"crop=768:90:0:{top}", "-c:v", "ffv1", tmp_path / row)
        for start, end in times:
            report = compare(None, tmp_path / "theirs.mkv", "--against", "mine.mkv", "--from",
                             str(start), "--to", str(end), *limit)
            assert len(report["moves"]) == 1
