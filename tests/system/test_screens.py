# SPDX-License-Identifier: LGPL-2.1-or-later
"""glass-compare on the screens of apps: with ink on the glass, a material that is not ours, and no
backdrop. Only the tests named `apple` use Apple's pixels: the rest are synthetic."""

import random
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from footage import (HEIGHT, WAVES, WIDTH, Report, compare, evidence, failure, load,
                     outline_error, picture, render, save)
from screens import Outline, Screen, depth_inside

GREY = "videotestsrc pattern=solid-color foreground-color=0xff9098a8"
PAGE = "videotestsrc pattern=white"
WHITE, BLACK = (255, 255, 255), (0, 0, 0)


def nearest(report: Report, outline: Outline) -> Report:
    glasses: list[Report] = report["glasses"]
    return min(glasses, key=lambda glass: outline_error(glass, *outline))


@pytest.mark.parametrize("seed", range(4))
def test_glass_is_told_from_cards_borders_and_text(tmp_path: Path, seed: int) -> None:
    chance, scale, is_dark = random.Random(seed), 2 + seed % 2, seed % 3 == 0
    low, high = (0, 70) if is_dark else (130, 235)
    page = [(chance.uniform(low, high), chance.uniform(low, high), chance.uniform(low, high))
            for _ in range(2)]
    screen = Screen(220 * scale, 400 * scale, scale, *page)
    wanted = []
    for row, kind in enumerate(chance.sample(["glass", "glass", "card", "border", "raised"], 5)):
        height = chance.uniform(36, 52)
        width = chance.choice([height, chance.uniform(70, 170)])
        x, y = chance.uniform(16, 204 - width), 18 + 76 * row + chance.random()
        radius = chance.choice([height / 2, 13])
        outline = x * scale, y * scale, width * scale, height * scale, radius * scale
        if kind in ("glass", "raised"):
            screen.shadow(outline, 0.06)
        if kind == "glass":
            screen.glass(outline, *((25, 140) if is_dark else (120, 245)), chance.choice([90, 50]))
            wanted.append(outline)
        else:
            screen.card(outline, (50, 50, 54) if is_dark else (250, 250, 250),
                        (110, 110, 115) if kind == "border" else None)
        screen.text((x + width / 2) * scale, (y + height / 2) * scale, "Done"[:int(width / 20)],
                    WHITE if is_dark else BLACK)
    report = compare(None, screen.save(tmp_path / "app.png"), "--scale", str(scale), "--ignore-ink")
    assert len(report["glasses"]) == len(wanted) and report["unexplained"] == []
    assert max(outline_error(nearest(report, outline), *outline) for outline in wanted) < 1


def test_a_badge_on_the_edge_and_close_neighbours(tmp_path: Path) -> None:
    screen = Screen(700, 560, 3, (20, 20, 24))
    wanted: list[Outline] = [(40, 60, 132, 132, 66), (196, 60, 132, 132, 66),
                             (352, 60, 300, 132, 66), (40, 230, 612, 130, 40),
                             (40, 384, 612, 130, 40)]
    for outline in wanted:
        screen.glass(outline, 30, 150)
    screen.card((470, 36, 54, 54, 27), (255, 60, 50))
    report = compare(None, screen.save(tmp_path / "app.png"), "--scale", "3")
    assert len(report["glasses"]) == len(wanted)
    assert max(outline_error(nearest(report, outline), *outline) for outline in wanted) < 1


def test_neighbours_that_nearly_touch_are_two(tmp_path: Path) -> None:
    screen = Screen(300, 120, 1, (20, 20, 24))
    wanted: list[Outline] = [(20, 40, 36, 36, 18), (60, 40, 200, 36, 18)]
    for outline in wanted:
        screen.glass(outline, 30, 150)
    report = compare(None, screen.save(tmp_path / "app.png"), "--scale", "1")
    assert len(report["glasses"]) == 2
    assert max(outline_error(nearest(report, outline), *outline) for outline in wanted) < 1


def test_a_border_whose_corners_are_fainter_is_no_glass(tmp_path: Path) -> None:
    screen = Screen(500, 300, 3, (30, 30, 32))
    screen.card((60, 80, 234, 111, 27), (44, 44, 46), (60, 60, 62))
    Image.fromarray(screen.pixels()).save(tmp_path / "app.jpg", quality=80)
    assert compare(None, tmp_path / "app.jpg", "--scale", "3")["glasses"] == []


def test_a_gradient_is_rebuilt_under_the_glass_and_its_shadow(tmp_path: Path) -> None:
    bare = Screen(WIDTH, HEIGHT, 1, (250, 120, 40), (60, 90, 240)).save(tmp_path / "bare.png")
    source = f"filesrc location={bare} ! pngdec ! videoconvert ! imagefreeze"
    capture = save(tmp_path / "app.png", render(
        tmp_path, "profile=ios26 scale=2 rectangle=<60,200,270,96> label=Play", source=source))
    report = compare(None, capture, "--scale", "2", "--profile", "auto", "--ignore-ink")
    assert report["backdrop"]["source"] == "rebuilt" and report["profile"] == "ios26"
    assert report["error"]["face"]["rms"] < 1 and report["error"]["outside"]["rms"] < 1.5


def test_a_backdrop_with_detail_is_asked_for(tmp_path: Path) -> None:
    screen = Screen(400, 300, 2, (40, 40, 40))
    for x in range(0, 400, 90):
        screen.card((x, 0, 45, 300, 0), (120, 60, 20))
    screen.save(tmp_path / "bare.png")
    screen.glass((50, 100, 300, 90, 45), 30, 70)
    capture = screen.save(tmp_path / "app.png")
    (tmp_path / "in.scene").write_text("glass, rectangle=<50,100,300,90>\n")
    report, complaint = failure(None, capture, "--scale", "2", "--scene-file", "in.scene",
                                "--max-rms", "200")
    assert report["rms"] is None and "cannot be rebuilt" in report["reason"]
    assert "cannot be checked" in complaint and "--backdrop-at" in complaint
    [glass] = compare(tmp_path / "bare.png", capture, "--scale", "2", "--fit")["glasses"]
    assert outline_error(glass, 50, 100, 300, 90, 45) < 1


def test_a_material_far_from_ours_does_not_blame_the_backdrop(tmp_path: Path) -> None:
    screen = Screen(WIDTH, HEIGHT, 2, (0, 0, 0))
    screen.levels[:] = picture("", WAVES)
    bare = screen.save(tmp_path / "bare.png")
    screen.shadow((30, 60, 330, 380, 50), 0.2)
    screen.glass((30, 60, 330, 380, 50), 200, 60)
    screen.card((20, 470, 60, 36, 0), (255, 0, 255))
    report = compare(bare, screen.save(tmp_path / "app.png"), "--scale", "2", "--fit",
                     "--ignore-ink")
    [glass], [change] = report["glasses"], report["unexplained"]
    assert outline_error(glass, 30, 60, 330, 380, 50) < 1
    assert change["kind"] == "change" and outline_error(change, 20, 470, 60, 36, 0) < 8
    assert "not the capture's" not in " ".join(report["warnings"])


@pytest.mark.parametrize("start", [["--glass", "52,92,300,108"], ["--scene-file", "in.scene"]])
def test_a_start_finds_glass_that_has_no_rim(tmp_path: Path, start: list[str]) -> None:
    screen = Screen(400, 300, 2, (200, 200, 205))
    screen.card((60, 100, 280, 96, 30), (225, 225, 228))
    capture = screen.save(tmp_path / "app.png")
    (tmp_path / "in.scene").write_text("glass, rectangle=<52,92,300,108>\n")
    report = compare(None, capture)
    assert (report["glasses"], report["rms"]) == ([], None) and "--glass" in report["warnings"][0]
    report = compare(None, capture, "--scale", "2", "--fit", "out.scene", "--glass", "10,230,90,50",
                     *start)
    [glass], [miss] = report["glasses"], report["unexplained"]
    assert outline_error(glass, 60, 100, 280, 96, 30) < 1
    assert (miss["kind"], miss["y"]) == ("no-edge", 230)


@pytest.mark.parametrize("profile, dark, n_tabs, selected", [
    ("refined", False, 2, 0), ("refined", True, 5, 3), ("ios26", True, 3, 2)])
def test_tabs_selection_and_release(tmp_path: Path, profile: str, dark: bool, n_tabs: int,
                                    selected: int) -> None:
    tabs = ",".join(["Home", "Find", "Mail", "Map", "Me"][:n_tabs])
    capture = save(tmp_path / "app.png", render(
        tmp_path, f"profile={profile} scale=2 role=tab-bar dark={dark} dim=0 tabs=<{tabs}> "
        f"selected={selected} rectangle=<42,90,{min(172 * n_tabs + 32, 720)},124>", source=GREY,
        width=804, height=300))
    report = compare(None, capture, "--scale", "2", "--profile", "auto", "--ignore-ink")
    [glass] = report["glasses"]
    assert (report["profile"], glass["role"], glass["dark"], glass["tabs"], glass["selected"]) == (
        profile, "tab-bar", dark, n_tabs, selected)
    assert max(report["error"][zone]["rms"] for zone in ("face", "indicator")) < 1


@pytest.mark.parametrize("profile, scale", [("refined", 3), ("ios26", 2)])
def test_the_glass_tells_the_scale_of_a_crop(tmp_path: Path, profile: str, scale: int) -> None:
    capture = save(tmp_path / "app.png", render(
        tmp_path, f"profile={profile} scale={scale} role=tab-bar tabs=<Home,Find> "
        f"rectangle=<40,40,{188 * scale},{62 * scale}>", source=GREY, width=660, height=280))
    report = compare(None, capture, "--profile", "auto", "--ignore-ink")
    assert (report["scale"], report["profile"], report["warnings"]) == (scale, profile, [])


def test_a_guessed_scale_is_blamed_before_the_material(tmp_path: Path) -> None:
    screen = Screen(400, 300, 2, (40, 40, 40))
    screen.glass((50, 100, 300, 90, 45), 30, 70)
    screen.card((62, 112, 138, 66, 0), (75, 75, 75))
    capture = screen.save(tmp_path / "app.png")
    for options in (), ("--scale", "2"):
        [warning] = compare(None, capture, "--ignore-ink", *options)["warnings"]
        assert "from its face" in warning and ("--scale" in warning) == (not options)


@pytest.mark.parametrize("profile, colour, source", [
    ("refined", "0088ff", PAGE), ("refined", "34c759", PAGE), ("ios26", "000000", PAGE),
    ("refined", "0088ff", WAVES), ("ios26", "ff383c", WAVES)])
def test_a_prominent_button(tmp_path: Path, profile: str, colour: str, source: str) -> None:
    capture = save(tmp_path / "app.png", render(
        tmp_path, f"profile={profile} scale=3 role=button rectangle=<70,60,244,132> label=Done "
        f"tint-color=0xff{colour}", source=source, height=260))
    bare = save(tmp_path / "bare.png", picture("", source, 260))
    report = compare(bare if source == WAVES else None, capture, "--scale", "3", "--profile",
                     "auto", "--ignore-ink")
    [glass] = report["glasses"]
    assert report["profile"] == profile and outline_error(glass, 70, 60, 244, 132, 66) < 1
    assert list(glass["tint_color"].to_bytes(4, "big")[1:]) == pytest.approx(
        list(bytes.fromhex(colour)), abs=4)


@pytest.mark.parametrize("source, theirs", [
    (WAVES, "tint=50"), (GREY, "dark=true"), (WAVES, "role=clear"), (WAVES, "lens-amount=0"),
    (WAVES, "tint-color=0xff20a040"), ("glasstestsrc", "tint=90"), ("glasstestsrc", "dark=true"),
    ("glasstestsrc", "lens-amount=0")])
def test_ink_cannot_hide_a_wrong_material(tmp_path: Path, source: str, theirs: str) -> None:
    """Off the ink, each figure must be what it is in the same capture without any."""
    (tmp_path / "in.scene").write_text("glass, rectangle=<45,30,300,130>, radius=40\n")
    bare = picture("", source)
    screen = Screen(WIDTH, HEIGHT, 1, BLACK)
    screen.levels[:] = clean = render(tmp_path, f"rectangle=<45,30,300,130> radius=40 {theirs}",
                                      source=source)[0]
    screen.text(150, 95, "Library", (255, 0, 255))
    screen.card((250, 80, 30, 30, 6), (255, 0, 255))
    save(tmp_path / "bare.png", bare)
    save(tmp_path / "clean.png", clean)
    options = "--scene-file", "in.scene", "--offset-ms", "0"
    truth = compare(tmp_path / "bare.png", tmp_path / "clean.png", *options)
    report = compare(tmp_path / "bare.png", screen.save(tmp_path / "app.png"), *options,
                     "--ignore-ink")
    assert report["ink_share"] < 0.12
    for zone in "face", "lens", "rim":
        assert report["error"][zone]["rms"] >= 0.9 * truth["error"][zone]["rms"]
    if theirs == "tint=50":
        assert report["error"]["glass"]["rms"] < 1 and report["ink_share"] > 0.04


def test_black_icons_are_ink_over_a_backdrop_that_has_black_too(tmp_path: Path) -> None:
    screen = Screen(WIDTH, 200, 2, (16, 20, 26))
    for x in range(60, WIDTH, 70):
        screen.card((x, 0, 14, 200, 0), (255, 200, 90))
    bare = screen.save(tmp_path / "bare.png")
    (tmp_path / "in.scene").write_text("glass, role=toolbar, rectangle=<30,50,332,96>\n")
    capture = save(tmp_path / "app.png", render(
        tmp_path, "scale=2 role=toolbar rectangle=<30,50,332,96> "
        "icons=<symbol:share,symbol:heart,symbol:trash>", height=200,
        source=f"filesrc location={bare} ! pngdec ! videoconvert ! imagefreeze"))
    report = compare(bare, capture, "--scale", "2", "--scene-file", "in.scene", "--ignore-ink")
    assert report["error"]["face"]["rms"] < 1 and report["ink_share"] < 0.25


def test_a_touch_marker_is_ink_but_a_missing_button_is_not(tmp_path: Path) -> None:
    screen = Screen(400, 300, 2, (60, 60, 70))
    bare = screen.save(tmp_path / "bare.png")
    screen.cover(0.5 * (depth_inside((60, 100, 88, 88, 44), 400, 300) + 0.5).clip(0, 1), WHITE)
    assert compare(bare, screen.save(tmp_path / "touch.png"), "--scale", "2",
                   "--ignore-ink")["rms"] == 0
    screen.glass((240, 100, 88, 88, 44), 60, 200)
    assert compare(bare, screen.save(tmp_path / "both.png"), "--scale", "2",
                   "--ignore-ink")["rms"] > 5


def test_glass_with_no_backdrop_is_reported_beside_glass_that_has_one(tmp_path: Path) -> None:
    screen = Screen(400, 560, 2, (40, 40, 40))
    for x in range(0, 400, 90):
        screen.card((x, 0, 45, 200, 0), (120, 60, 20))
    for y in 60, 380:
        screen.glass((50, y, 300, 90, 45), 30, 70)
    report, _ = failure(None, screen.save(tmp_path / "app.png"), "--scale", "2", "--max-rms", "99",
                        "--output", "side.png", "--report", "out.html")
    unknown, known = sorted(report["glasses"], key=lambda glass: float(glass["y"]))
    assert outline_error(unknown, 50, 60, 300, 90, 45) < 1 and "rebuilt" in unknown["reason"]
    assert (unknown["tint"], unknown["explained"], unknown["error"]["face"]["rms"]) == (None,) * 3
    assert known["reason"] is None and known["error"]["glass"] == report["error"]["glass"]

    # Our side marks the one in orange, and hatches the page, which is the capture's.
    ours = load(tmp_path / "side.png", 800)[:560, 400:]
    assert tuple(ours[58, 200]) == (255, 122, 0) != tuple(ours[378, 200])
    assert np.ptp(ours[280, :, 1]) > 20


def test_a_scene_that_lacks_the_glass_cannot_pass(tmp_path: Path) -> None:
    screen = Screen(400, 400, 2, (40, 40, 40))
    screen.glass((50, 60, 300, 90, 45), 30, 70)
    options = "--scale", "2", "--scene-file", "in.scene", "--max-rms", "1"
    for glass in "rectangle=<50,60,300,90>, presence=0", "rectangle=<50,270,90,90>, presence=0.01":
        (tmp_path / "in.scene").write_text(f"glass, {glass}\n")
        report, complaint = failure(None, screen.save(tmp_path / "app.png"), *options)
        assert report["rms"] > 8 and "where the scene has none" in complaint
    empty = Screen(400, 400, 2, (40, 40, 40)).save(tmp_path / "app.png")
    (tmp_path / "in.scene").write_text("glass, presence=0\n")
    assert failure(None, empty, *options)[0]["rms"] is None


def test_glass_that_is_all_ink_cannot_pass(tmp_path: Path) -> None:
    screen = Screen(300, 300, 2, (200, 200, 205))
    screen.card((100, 100, 88, 88, 44), (225, 225, 228))
    for x in range(111, 180, 8):
        screen.card((x, 144 - (half := (36**2 - (x - 143)**2)**0.5), 2, 2 * half, 0), BLACK)
    report, _ = failure(None, screen.save(tmp_path / "app.png"), "--scale", "2", "--glass",
                        "100,100,88,88", "--ignore-ink", "--max-rms", "99")
    assert report["rms"] is None and "as ink" in report["reason"]


def test_the_captures_ink_is_carried_over(tmp_path: Path) -> None:
    capture = save(tmp_path / "app.png", render(
        tmp_path, "scale=2 rectangle=<45,80,300,96> label=Library", source=GREY, height=260))
    compare(None, capture, "--scale", "2", "--ignore-ink", "--output", "side.png")
    theirs, ours = np.hsplit(load(tmp_path / "side.png", 2 * WIDTH)[100:156].astype(int), 2)
    assert theirs[:, 100:290].min() < 40 and abs(theirs - ours)[:, 100:290].max() < 12


def test_tabs_of_uneven_width_are_counted_by_their_ink(tmp_path: Path) -> None:
    screen = Screen(804, 220, 2, (30, 30, 34))
    screen.glass((42, 50, 720, 124, 62), 25, 140)
    screen.card((150, 58, 216, 108, 54), (72, 72, 76))
    for x, label in (100, "A"), (258, "Library"), (420, "Me"), (540, "Find"), (680, "Mail"):
        screen.card((x - 22, 72, 44, 44, 8), WHITE)
        screen.text(x, 144, label, WHITE)
    [bar] = compare(None, screen.save(tmp_path / "app.png"), "--scale", "2")["glasses"]
    assert (bar["role"], bar["tabs"], bar["selected"]) == ("tab-bar", 5, 1)


def test_a_sheet_whose_lower_corners_follow_the_screen(tmp_path: Path) -> None:
    upper, lower = (Screen(402, 600, 1, (90, 100, 130), (60, 60, 70)) for _ in range(2))
    upper.glass((8, 200, 386, 392, 36), 120, 245)
    lower.glass((8, 200, 386, 392, 54), 120, 245)
    upper.levels[400:] = lower.levels[400:]
    [sheet] = compare(None, upper.save(tmp_path / "app.png"))["glasses"]
    assert outline_error(sheet, 8, 200, 386, 392, 36) < 3


@pytest.mark.parametrize("name, size", [("app.jpg", (1170, 600)), ("app.png", (702, 360)),
                                        ("app.gif", (780, 400))])
def test_a_jpeg_a_scaled_copy_and_a_dithered_one(tmp_path: Path, name: str,
                                                 size: tuple[int, int]) -> None:
    frame = render(tmp_path, "scale=3 profile=ios26 role=tab-bar tabs=<Home,Search,Library> "
                   "rectangle=<174,200,822,186>", source=GREY, width=1170, height=600)[0]
    Image.fromarray(frame).resize(size).save(tmp_path / name)
    [bar] = compare(None, tmp_path / name, "--ignore-ink", "--profile", "auto")["glasses"]
    zoom = size[0] / 1170
    assert outline_error(bar, *(zoom * side for side in (174, 200, 822, 186, 93))) < 2
    assert (bar["tabs"], bar["selected"]) == (3, 0)


# Model-measured. A tab bar has its number of tabs and the selected one. The last number counts the
# screen's other glass, which was not measured.
APPLE: list[tuple[str, list[tuple[int, ...]], int]] = [
    ("ios27/iphone-light-tabbar", [(174, 2283, 822, 186, 3, 2), (48, 141, 132, 132)], 0),
    ("ios27/iphone-dark-tabbar", [(174, 2283, 822, 186, 3, 2), (48, 141, 132, 132)], 0),
    ("ios27/iphone-dark-tabbar-cards", [(174, 2283, 822, 186, 3, 2)], 0),
    ("ios27/iphone-dark-notes-toolbars", [(472, 141, 482, 132), (24, 1365, 1122, 144)], 2),
    ("ios27/sim-light-tabbar", [(249, 2619, 822, 186, 3, 0), (1128, 186, 132, 132)], 0),
    ("ios27/sim-light-buttons-white", [(60, 186, 184, 132), (1128, 186, 132, 132)], 0),
    ("ios27/ipad-dark-toolbar", [(699, 1588, 1400, 128)], 1),
    ("ios26/iphone-dark-tabbar-photo",
     [(63, 2283, 728, 186, 3, 0), (941, 2283, 166, 186, 1, 0)], 0),
    ("ios26/iphone-buttons-flat-colours",
     [(96, 670, 528, 132), (96, 1021, 528, 132), (96, 1350, 132, 132), (466, 1350, 132, 132),
      (836, 1350, 132, 132), (96, 1701, 515, 133)], 3),
    ("ios26/sim-light-tabbar-tinted-buttons",
     [(294, 2373, 616, 186, 2, 1), (106, 1859, 281, 121), (423, 1859, 283, 123),
      (742, 1857, 359, 125)], 2),
    ("ios26/sim-regular-on-gradients",
     [(463, 441, 281, 211), (477, 1113, 253, 211), (450, 1785, 306, 211)], 1),
    ("ios26/sim-dark-tabbar-black", [(63, 2619, 1194, 186, 5, 2)], 4),
    ("ios26/sim-light-button-grey", [(48, 234, 132, 132)], 0),
    ("ios26/sim-dark-button-grey", [(48, 234, 132, 132)], 0),
]


@pytest.mark.parametrize("name, wanted, n_others", APPLE, ids=[row[0] for row in APPLE])
def test_apple_screens(tmp_path: Path, name: str, wanted: list[tuple[int, ...]],
                       n_others: int) -> None:
    (tmp_path / "app.png").symlink_to(evidence(f"captures/{name}.png"))
    bare = evidence(f"captures/{name}-bare.png") if name.endswith(("photo", "cards")) else None
    report = compare(bare, tmp_path / "app.png", "--fit", "--ignore-ink", "--profile", "auto")
    assert report["profile"] == ("ios26" if name.startswith("ios26") else "refined")
    assert len(report["glasses"]) == len(wanted) + n_others
    for x, y, width, height, *tabs in wanted:
        glass = nearest(report, (x, y, width, height, 60))
        assert np.allclose([glass[side] for side in ("x", "y", "width", "height")],
                           [x, y, width, height], atol=2)
        assert [glass["tabs"], glass["selected"]] == tabs if tabs else glass["tabs"] is None


# Model-measured. One more bar is missed: the glowing one has no line.
ORDINARY = {
    "alert": [(180, 46, 960, 1031)],
    "bars-on-blue": [(63, 281, 1164, 186)],
    "bars-on-gradient": [(63, 60, 1164, 144), (63, 228, 1164, 186)],
    "context-menu": [(270, 66, 750, 501), (60, 627, 1170, 175)],
    "ipad-bars": [(20, 64, 540, 2732), (270, 2648, 1400, 132), (1832, 64, 88, 88)],
}


@pytest.mark.parametrize("name", ORDINARY)
def test_apple_screens_as_people_have_them(tmp_path: Path, name: str) -> None:
    (tmp_path / "app.png").symlink_to(evidence(f"captures/ordinary/{name}.png"))
    report = compare(None, tmp_path / "app.png", "--fit", "--ignore-ink", "--profile", "auto")
    found = [[glass[side] for side in ("x", "y", "width", "height")] for glass in report["glasses"]]
    assert report["profile"] == "ios26" and len(found) == len(ORDINARY[name])
    for outline in ORDINARY[name]:
        assert any(np.allclose(outline, other, atol=2) for other in found)


def test_apple_bar_under_a_sidebar_is_listed_before_it(tmp_path: Path) -> None:
    (tmp_path / "app.png").symlink_to(evidence("captures/ordinary/ipad-bars.png"))
    bar, sidebar, _ = compare(None, tmp_path / "app.png", "--fit")["glasses"]
    assert (bar["width"], sidebar["width"]) == pytest.approx((1400, 540), abs=3)
