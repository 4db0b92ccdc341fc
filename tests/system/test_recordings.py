# SPDX-License-Identifier: LGPL-2.1-or-later
"""glass-compare on recordings of apps: trimming, frame timing and springs. Only the tests named
`apple` use Apple's pixels: the rest are synthetic."""

import re
from pathlib import Path

import numpy as np
import pytest

from footage import (FPS, Pixels, Report, compare, evidence, ffmpeg, outline_error, record, refusal,
                     render, save)
from screens import Outline, Screen

SMALL, LARGE = (70.0, 30.0, 90.0, 64.0, 32.0), (30.0, 40.0, 200.0, 230.0, 36.0)


def spring(stiffness: float, damping: float, start_s: float, n_frames: int) -> list[float]:
    """From 0 to 1, by small steps and not by the closed form."""
    place, speed, places = 0.0, 0.0, []
    for step in range(100 * n_frames):
        if step % 100 == 0:
            places.append(place)
        if step / (100 * FPS) >= start_s:
            speed += (stiffness * (1 - place) - 2 * damping * stiffness**0.5 * speed) / (100 * FPS)
            place += speed / (100 * FPS)
    return places


def between(place: float) -> Outline:
    x, y, width, height, radius = (a + place * (b - a) for a, b in zip(SMALL, LARGE))
    return x, y, width, height, radius


def film(outlines: list[Outline | None]) -> Pixels:
    frames = {}
    for outline in set(outlines):
        screen = Screen(260, 320, 2, (40, 44, 60))
        if outline:
            screen.glass(outline, 45, 170, 55)
            screen.text(outline[0] + outline[2] / 2, outline[1] + outline[3] / 2, "Go",
                        (255, 255, 255))
        frames[outline] = screen.pixels()
    return np.stack([frames[outline] for outline in outlines])


@pytest.mark.parametrize("stiffness, damping", [(200, 1.0), (600, 0.45)])
def test_a_move_becomes_one_spring(tmp_path: Path, stiffness: float, damping: float) -> None:
    frames = film([between(place) for place in spring(stiffness, damping, 0.21, 60)])
    report = compare(None, record(tmp_path / "app.mp4", frames, dropped=[20]), "--scale", "2",
                     "--fit", "out.scene", "--report", "out.html")
    [glass], [motion] = report["glasses"], report["motions"]
    assert outline_error(glass, *SMALL) < 1 and outline_error(motion["to"], *LARGE) < 1
    assert motion["name"] == glass["name"] and motion["rms_px"] < 1.5
    assert motion["start_s"] == pytest.approx(0.21, abs=0.01)
    assert (motion["stiffness"], motion["damping"]) == pytest.approx((stiffness, damping), rel=0.1)
    assert (tmp_path / "out.scene").read_text().count("animate") == 1
    assert f"The outline of {glass['name']}" in (tmp_path / "out.html").read_text()


def test_there_and_back_is_two_springs_and_a_steady_drag_is_none(tmp_path: Path) -> None:
    places = np.subtract(spring(400, 0.8, 0.1, 70), spring(250, 0.9, 0.65, 70))
    report = compare(None, record(tmp_path / "tap.mp4", film([between(p) for p in places])),
                     "--scale", "2")
    assert [(motion["start_s"], motion["stiffness"]) for motion in report["motions"]] == [
        pytest.approx((0.1, 400), rel=0.12), pytest.approx((0.65, 250), rel=0.12)]

    places = np.clip(np.arange(-8, 28) / 20, 0, 1)
    report = compare(None, record(tmp_path / "drag.mp4", film([between(p) for p in places])),
                     "--scale", "2")
    assert len(report["glasses"]) == 1 and report["motions"] == []


def test_a_part_of_a_recording_with_its_own_backdrop(tmp_path: Path) -> None:
    opening: list[Outline | None] = [between(place) for place in spring(350, 0.75, 0, 40)[3:]]
    frames = np.concatenate([film([SMALL]).repeat(40, axis=0), film([None]).repeat(23, axis=0),
                             film(opening), film([None]).repeat(10, axis=0)])
    capture = record(tmp_path / "app.mp4", frames, "-g", "25")
    report = compare(None, capture, "--scale", "2", "--backdrop-at", "0.9", "--from", "0.9", "--to",
                     "1.6")
    [glass], [motion] = report["glasses"], report["motions"]
    assert report["backdrop"]["time_s"] == pytest.approx(0.9, abs=0.003)
    assert [round(frame["time_s"] * FPS) for frame in report["frames"]] == list(range(54, 97))
    assert outline_error(glass, *LARGE) < 1 and glass["from_s"] == pytest.approx(1.05, abs=0.003)
    assert (motion["start_s"], motion["stiffness"]) == pytest.approx((1, 350), rel=0.1)
    assert "past the end" in refusal(tmp_path, "--capture", capture, "--backdrop-at", "9")


def test_a_screen_at_rest_drops_no_frames_and_has_no_lag(tmp_path: Path) -> None:
    places = [*[0.0] * 30, *np.linspace(0, 1, 12), *[1.0] * 30, *np.linspace(1, 0.5, 6)]
    left_out = [*range(2, 30), 36, *range(43, 72)]
    capture = record(tmp_path / "app.mp4", film([between(place) for place in places]),
                     dropped=left_out)
    (tmp_path / "in.scene").write_text("glass, rectangle=<30,40,200,230>\n")
    report = compare(save(tmp_path / "bare.png", film([None])), capture, "--scene-file", "in.scene")
    assert report["timing"]["dropped"] == 1
    assert report["timing"]["dropped_at_rest"] == pytest.approx(57, rel=0.1)
    assert report["lag_ms"]["count"] == 0


def test_a_tap_on_a_tab_changes_the_selection(tmp_path: Path) -> None:
    (tmp_path / "true.scene").write_text(
        'glass, name=a, role=tab-bar, rectangle=<30,50,548,124>, tabs=<"One","Two","Six">\n'
        "animate, glass=a, time=0.15, duration=0.15, selected=2\n")
    frames = render(tmp_path, f"scale=2 scene-file={tmp_path}/true.scene", 36,
                    "videotestsrc pattern=solid-color foreground-color=0xffd0d0d8", 608, 224)
    [bar] = compare(None, record(tmp_path / "app.mp4", frames), "--scale", "2", "--fit",
                    "out.scene")["glasses"]
    [change] = [line for line in (tmp_path / "out.scene").read_text().splitlines()
                if line.startswith("animate") and "selected" in line]
    assert (bar["tabs"], bar["selected"]) == (3, 0) and change.endswith("selected=2")


def test_our_own_menu_opens_on_a_spring(tmp_path: Path) -> None:
    """Its top and bottom are knocked off the spring, which only its sides follow."""
    (tmp_path / "true.scene").write_text(
        "glass, name=more, role=button, x=660, y=80\n"
        "glass, name=menu, role=popup-menu, source=more, items=<Copy,Share,-,Delete>\n"
        "touch, time=0.02, phase=down, x=704, y=124\ntouch, time=0.05, phase=up\n")
    frames = render(tmp_path, f"scale=2 scene-file={tmp_path}/true.scene", 48,
                    "videotestsrc pattern=solid-color foreground-color=0xff7c96be", 780, 480)
    report = compare(None, save(tmp_path / "app.mkv", frames, "-c:v", "ffv1"), "--scale", "2",
                     "--backdrop-at", "0")
    [motion] = report["motions"]
    [menu] = [glass for glass in report["glasses"] if glass["name"] == motion["name"]]
    assert outline_error(menu, 260, 72, 500, 334, 64) < 2
    assert (motion["stiffness"], motion["damping"]) == pytest.approx((322, 0.75), rel=0.1)


def test_two_glasses_that_open_and_close_in_one_clip(tmp_path: Path) -> None:
    spring_of = "ease=spring, damping=0.85, stiffness"
    (tmp_path / "true.scene").write_text(
        "glass, name=a, rectangle=<30,30,96,96>, dark=true\n"
        "glass, name=b, rectangle=<30,230,340,96>, dark=true\n"
        f"animate, glass=a, time=0.1, {spring_of}=300, width=340\n"
        f"animate, glass=b, time=0.3, {spring_of}=500, width=96\n"
        f"animate, glass=a, time=0.9, {spring_of}=400, width=96\n")
    frames = render(tmp_path, f"scale=2 scene-file={tmp_path}/true.scene", 96,
                    "videotestsrc pattern=solid-color foreground-color=0xff181820", 400, 360)
    report = compare(None, record(tmp_path / "app.mp4", frames), "--scale", "2",
                     "--max-motion-error", "0.03", "--max-lag", "10")
    assert len(report["glasses"]) == len(report["moves"]) == 2
    assert sorted((motion["start_s"], motion["stiffness"]) for motion in report["motions"]) == [
        pytest.approx(wanted, rel=0.1) for wanted in [(0.1, 300), (0.3, 500), (0.9, 400)]]


def test_a_knob_is_a_lens_while_it_outgrows_its_control(tmp_path: Path) -> None:
    frames = []
    for index in range(48):
        screen = Screen(560, 160, 2, (250, 250, 250))
        x, is_held = 44 + 16 * min(max(index - 20, 0), 10), 20 < index < 30
        screen.card((40, 50, 480, 60, 30), (225, 225, 228))
        screen.card((x, 40, 190, 80, 40) if is_held else (x, 54, 156, 52, 26), (230, 170, 180))
        frames.append(screen.pixels())
    [lens] = compare(None, record(tmp_path / "app.mp4", np.stack(frames)), "--scale",
                     "2")["glasses"]
    assert outline_error(lens, lens["x"], 40, 190, 80, 40) < 3
    assert (lens["from_s"], lens["until_s"]) == pytest.approx((21 / FPS, 30 / FPS), abs=0.02)


def test_a_switch_has_a_lens_which_has_no_look_and_names_no_release(tmp_path: Path) -> None:
    frames = []
    for index in range(40):
        screen = Screen(300, 160, 2, (250, 250, 250))
        screen.card((90, 52, 126, 56, 28), (60, 90, 240))
        if 15 < index < 28:
            under = screen.levels.copy()
            screen.card((53 + index, 36, 120, 88, 44), (120, 120, 120))
            screen.levels = (screen.levels + under) / 2
        frames.append(screen.pixels())
    report = compare(None, record(tmp_path / "app.mp4", np.stack(frames)), "--scale", "2",
                     "--fit", "--profile", "auto", "--report", "out.html")
    [lens] = report["glasses"]
    assert outline_error(lens, lens["x"], 36, 120, 88, 44) < 3
    assert (lens["from_s"], lens["until_s"]) == pytest.approx((16 / FPS, 28 / FPS), abs=0.04)
    assert "it is a lens" in lens["reason"]
    page = (tmp_path / "out.html").read_text()
    assert "the release is not known" in page and "nearest to" not in page


def test_a_minimized_tab_bar_is_the_same_glass_with_no_indicator(tmp_path: Path) -> None:
    (tmp_path / "true.scene").write_text(
        'glass, name=a, role=tab-bar, rectangle=<30,50,548,124>, tabs=<"One","Two","Six">, '
        "dark=true\nanimate, glass=a, time=0.2, minimized=true\n"
        "animate, glass=a, time=0.8, minimized=false\n")
    frames = render(tmp_path, f"scale=2 scene-file={tmp_path}/true.scene", 90,
                    "videotestsrc pattern=solid-color foreground-color=0xff181820", 608, 224)
    [bar] = compare(None, record(tmp_path / "app.mp4", frames), "--scale", "2", "--fit",
                    "out.scene")["glasses"]
    assert (bar["tabs"], bar["from_s"], bar["until_s"]) == (3, 0, None)
    assert re.findall("tabs=<(.*)>", (tmp_path / "out.scene").read_text()) == [
        '" "," "," "', "", '" "," "," "']


def test_an_animated_gif_is_a_video(tmp_path: Path) -> None:
    frames = film([between(place) for place in spring(150, 0.8, 0.1, 48)])
    ffmpeg("-i", save(tmp_path / "app.mkv", frames, "-c:v", "ffv1"), "-vf",
           "fps=50,split[a][b];[a]palettegen[p];[b][p]paletteuse", tmp_path / "app.gif")
    report = compare(None, tmp_path / "app.gif", "--scale", "2")
    assert not report["capture"]["still"] and report["timing"]["frames"] == 40
    assert report["motions"][0]["stiffness"] == pytest.approx(150, rel=0.15)
    assert not any("60 fps" in warning for warning in report["warnings"])


def test_a_gif_of_60_fps_has_no_drops_or_says_how_to_lose_them(tmp_path: Path) -> None:
    frames = film([between(index / 47) for index in range(48)])
    ffmpeg("-i", save(tmp_path / "app.mkv", frames, "-c:v", "ffv1"), "-r", "60",
           tmp_path / "app.gif")
    report = compare(None, tmp_path / "app.gif", "--scale", "2")
    advice = [warning for warning in report["warnings"] if "60 fps" in warning]
    # FFmpeg 5 slows the frames of 10 ms down, and FFmpeg 9 does not.
    assert len(advice) == (report["timing"]["dropped"] > 0)
    for warning in advice:
        options = warning.split("ffmpeg ")[1].split()
        ffmpeg(*[tmp_path / "app.gif" if word == "in.gif" else word for word in options[:-1]],
               tmp_path / "out.mkv")
        report = compare(None, tmp_path / "out.mkv", "--scale", "2")
    assert (report["timing"]["frames"], report["timing"]["dropped"]) == (48, 0)


def test_apple_menu(tmp_path: Path) -> None:
    (tmp_path / "app.mp4").symlink_to(evidence("captures/recordings/sim-menu-switch.mp4"))
    report = compare(None, tmp_path / "app.mp4", "--backdrop-at", "9.3", "--from", "9.5", "--to",
                     "10.35", "--fit")
    [menu], [motion] = report["glasses"], report["motions"]
    assert outline_error(menu, 299, 691, 750, 1560, 96) < 6
    assert (motion["stiffness"], motion["damping"]) == pytest.approx((353, 0.73), rel=0.15)


def fit_apple(folder: Path, name: str) -> tuple[list[Report], dict[str, list[list[float]]]]:
    """The glasses, and for each name all the rectangles that the scene gives it."""
    (folder / "app.gif").symlink_to(evidence(f"captures/recordings/{name}.gif"))
    report = compare(None, folder / "app.gif", "--fit", "out.scene", "--ignore-ink", "--profile",
                     "auto")
    places: dict[str, list[list[float]]] = {}
    for glass, numbers in re.findall(r"=(fit\d+),.*rectangle=<(.*?)>",
                                     (folder / "out.scene").read_text()):
        places.setdefault(glass, []).append([float(number) for number in numbers.split(",")])
    return report["glasses"], places


@pytest.mark.parametrize("name, right, n_to_the_end", [
    ("sim-tabbar-scrolling", 165, 4), ("tabbar-minimise", 335, 3),
    ("sim-uitabbar-drag-light", 650, 2)])
def test_apple_tab_bar_keeps_to_its_own_track(tmp_path: Path, name: str, right: int,
                                              n_to_the_end: int) -> None:
    glasses, places = fit_apple(tmp_path, name)
    [bar] = [glass for glass in glasses if glass["tabs"]]
    assert (bar["from_s"], bar["until_s"]) == (0, None)
    assert all(x < 45 and x + width < right for x, _, width, _ in places[bar["name"]])
    assert sum(glass["until_s"] is None for glass in glasses) == n_to_the_end


def test_apple_buttons_in_a_row_are_not_one_glass(tmp_path: Path) -> None:
    glasses, places = fit_apple(tmp_path, "sim-navbutton-press")
    assert len(glasses) >= 3
    assert max(width for track in places.values() for _, _, width, _ in track) < 320


def test_apple_menu_leaves_no_outline_on_the_page(tmp_path: Path) -> None:
    glasses, _ = fit_apple(tmp_path, "sim-context-menus")
    assert sorted(glass["until_s"] for glass in glasses) == pytest.approx(
        [1.87, 9.2, 14.6, 17.6, 29.27], abs=0.03)


def test_apple_lens_ends_when_it_was_last_seen(tmp_path: Path) -> None:
    glasses, _ = fit_apple(tmp_path, "sim-segmented")
    assert sorted(glass["until_s"] for glass in glasses) == pytest.approx(
        [0.4, 2.4, 2.87], abs=0.03)


def test_apple_switch_has_one_lens_for_each_toggle(tmp_path: Path) -> None:
    glasses, _ = fit_apple(tmp_path, "sim-switch")
    assert len(glasses) == 5 and all(60 < glass["height"] < 74 for glass in glasses)
