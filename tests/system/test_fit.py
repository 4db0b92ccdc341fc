# SPDX-License-Identifier: LGPL-2.1-or-later
"""glass-compare --fit. Only the tests named `apple` use Apple's pixels: the rest are synthetic."""

from pathlib import Path

import numpy as np
import pytest

from footage import (FPS, WAVES, Report, compare, delayed, evidence, ffmpeg, load, outline_error,
                     picture, record, refusal, render, save)

SCROLLING = "glasstestsrc scroll-speed=120"


def fit_still(folder: Path, glass: str, source: str = "glasstestsrc") -> list[Report]:
    report = compare(save(folder / "bare.png", picture("", source)),
                     save(folder / "glass.png", render(folder, glass, source=source)),
                     "--fit", "out.scene")
    assert report["error"]["frame"]["rms"] < 0.6
    return sorted(report["glasses"], key=lambda found: (found["y"], found["x"]))


@pytest.mark.parametrize("amount, height, radius", [(60, 20, 0), (60, 20, 30), (60, 50, 30)])
def test_apple_outline_and_errors(tmp_path: Path, amount: int, height: int, radius: int) -> None:
    screenshot = f"amount{amount}-height{height}-radius{radius}"
    for name, copy in ("backdrop", "bare"), (screenshot, "ios"):
        ffmpeg("-i", evidence(f"captures/ios26-lens/{name}.png"), "-vf", "crop=1320:1060:0:900",
               "-compression_level", "0", tmp_path / f"{copy}.png")
    report = compare(tmp_path / "bare.png", tmp_path / "ios.png", "--fit", "out.scene", "--scale",
                     "3", "--output", "side.png")
    [glass] = report["glasses"]
    assert glass["role"] == "clear"
    assert outline_error(glass, 210, 84, 900, 900, 3 * radius) < 1.5
    if height != 20:
        assert glass["lens_amount"] == pytest.approx(amount, abs=1)
        assert glass["lens_height"] == pytest.approx(height, abs=1)

    theirs, ours = np.hsplit(load(tmp_path / "side.png", 2640)[:1060].astype(float), 2)
    assert np.array_equal(theirs, load(tmp_path / "ios.png", 1320))
    for zone, part in ("frame", np.s_[:]), ("face", np.s_[144:924, 270:1050]):
        assert report["error"][zone]["rms"] == pytest.approx(
            np.sqrt(np.mean((theirs - ours)[part] ** 2)), abs=0.02)


def test_synthetic_glasses_of_several_roles(tmp_path: Path) -> None:
    wanted = [("pill", False, 15, (20.5, 30.25, 150, 40, 20)),
              ("button", True, 80, (300, 60.5, 50, 50, 25)),
              ("folder", False, 50, (40, 130, 120.5, 110, 24)),
              ("clear", False, 50, (-30, 270, 240, 70, 12)),
              ("toolbar", True, 30, (21, 420, 348, 62, 31))]
    found = fit_still(tmp_path, " ".join(
        f"glass{i}::role={role} glass{i}::dark={dark} glass{i}::tint={tint} glass{i}::radius={r} "
        f"glass{i}::rectangle=<{x},{y},{w},{h}>"
        for i, (role, dark, tint, (x, y, w, h, r)) in enumerate(wanted)), WAVES)
    assert [(glass["role"], glass["dark"]) for glass in found] == [row[:2] for row in wanted]
    for glass, (role, _, tint, outline) in zip(found, wanted):
        if role == "clear":  # What hangs over the edge cannot be known.
            outline = (glass["x"], 270, 210 - glass["x"], 70, 12)
        assert outline_error(glass, *outline) < 0.75
        assert glass["tint"] == pytest.approx(tint, abs=2)


@pytest.mark.parametrize("glass, roles", [
    ("role=menu rectangle=<60,90,250,220>", ["menu"]),
    ("role=cover-sheet rectangle=<0,0,390,230>", ["cover-sheet"]),
    ("role=control-center glass1::role=tile glass1::rectangle=<30,90,150,150>",
     ["control-center", "tile"]),
])
def test_synthetic_roles_that_change_the_whole_frame(tmp_path: Path, glass: str,
                                                     roles: list[str]) -> None:
    assert [found["role"] for found in fit_still(tmp_path, glass)] == roles


def test_synthetic_label_does_not_mislead(tmp_path: Path) -> None:
    capture = render(tmp_path, "rectangle=<50,100,280,60> dark=true dim=0 tint=65 label=WWWWWWWW")
    [glass] = compare(save(tmp_path / "bare.png", picture()),
                      save(tmp_path / "glass.png", capture), "--fit", "out.scene")["glasses"]
    assert outline_error(glass, 50, 100, 280, 60, 30) < 0.75
    assert glass["dark"] and glass["tint"] == pytest.approx(65, abs=3)


@pytest.mark.parametrize("dark, tint", [(False, 20), (True, 75)])
def test_synthetic_recording(tmp_path: Path, dark: bool, tint: int) -> None:
    (tmp_path / "true.scene").write_text(
        f"glass, name=a, rectangle=<30,60,170,48>, dark={dark}, tint={tint}\n"
        "animate, glass=a, time=0.1, duration=0.3, ease=linear, x=150, y=150\n")
    frames = render(tmp_path, f"scene-file={tmp_path}/true.scene", 30, SCROLLING)
    report = compare(
        save(tmp_path / "bare.mp4", render(tmp_path, "", 30, SCROLLING), "-crf", "12"),
        record(tmp_path / "phone.mp4", delayed(frames, 7), dropped=[15, 20, 21]),
        "--fit", "out.scene")
    [glass] = report["glasses"]
    assert report["offset_ms"] == pytest.approx(7000 / FPS, abs=500 / FPS)
    assert {round(frame["time_s"] * FPS): frame["dropped_before"] for frame in report["frames"]
            if frame["dropped_before"]} == {16: 1, 22: 2}
    assert glass["dark"] == dark and glass["tint"] == pytest.approx(tint, abs=5)
    assert glass["tabs"] is None

    # The scene as written, played by the filter alone: its glass is all that shows over black.
    played = render(tmp_path, f"scene-file={tmp_path}/out.scene", 30, "videotestsrc pattern=black")
    for index, frame in enumerate(played):
        share = np.clip((index / FPS - 0.1) / 0.3, 0, 1)
        rows, columns = np.nonzero(frame[..., 1] > 8)
        assert (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) == pytest.approx(
            np.array([30, 60, 200, 108]) + share * np.array([120, 90, 120, 90]), abs=1.5)


def test_synthetic_glass_that_comes_and_goes(tmp_path: Path) -> None:
    (tmp_path / "true.scene").write_text(
        "glass, name=a, rectangle=<100,130,170,48>, dark=true, tint=70, presence=0\n"
        "animate, glass=a, time=0.05, duration=0.15, ease=linear, presence=1\n"
        "animate, glass=a, time=0.395, duration=0, ease=step, presence=0\n")
    bare = picture()
    frames = render(tmp_path, f"scene-file={tmp_path}/true.scene", 30)
    report = compare(save(tmp_path / "bare.png", bare), record(tmp_path / "phone.mp4", frames),
                     "--fit", "out.scene")
    [glass] = report["glasses"]
    assert glass["dark"] and glass["tint"] == pytest.approx(70, abs=5)
    assert 0.05 < glass["from_s"] < 0.09 and glass["until_s"] == pytest.approx(0.4, abs=0.005)
    truth = compare(tmp_path / "bare.png", tmp_path / "phone.mp4", "--scene-file", "true.scene",
                    "--offset-ms", "0")
    for fitted, true in zip(report["frames"], truth["frames"]):
        if fitted["time_s"] >= glass["from_s"]:
            assert fitted["rms"]["frame"] < true["rms"]["frame"] + 0.25


def test_synthetic_scaled_recording_is_fitted_in_the_screens_pixels(tmp_path: Path) -> None:
    frames = render(tmp_path, "rectangle=<101,150,400,100> tint=30", 3, width=780, height=600)
    [glass] = compare(save(tmp_path / "bare.png", render(tmp_path, width=780, height=600)),
                      record(tmp_path / "phone.mp4", frames, filters="scale=592:456"),
                      "--fit", "out.scene")["glasses"]
    assert outline_error(glass, 101, 150, 400, 100, 50) < 1.5
    assert glass["tint"] == pytest.approx(30, abs=5)


def test_a_recording_that_is_smaller_than_one_pt(tmp_path: Path) -> None:
    ffmpeg("-f", "lavfi", "-i", "testsrc2=s=12x12:d=0.2", tiny := tmp_path / "tiny.mp4")
    assert compare(tiny, tiny, "--fit", "--scale", "16")["glasses"] == []


def changed_copy(folder: Path, change: str) -> Path:
    ffmpeg("-i", save(folder / "bare.png", picture()), "-vf", change, "-q:v", "3",
           folder / "other.jpg")
    return folder / "other.jpg"


@pytest.mark.parametrize("change, n_changes", [("null", 0), ("drawbox=60:200:200:60:red:fill", 1)])
def test_synthetic_frames_without_glass(tmp_path: Path, change: str, n_changes: int) -> None:
    report = compare(tmp_path / "bare.png", changed_copy(tmp_path, change), "--fit", "out.scene")
    assert report["glasses"] == [] and "No glass was found" in report["warnings"][0]
    assert [found["kind"] for found in report["unexplained"]] == n_changes * ["change"]


@pytest.mark.parametrize("change, verdict", [
    ("vflip", "The backdrop is not the capture's"),
    ("crop=iw:ih-20:0:20,pad=iw:ih+20", "The backdrop is not the capture's"),
    ("transpose", "not in shape"),
])
def test_synthetic_wrong_backdrops(tmp_path: Path, change: str, verdict: str) -> None:
    assert verdict in refusal(tmp_path, "--backdrop", "bare.png", "--capture",
                              changed_copy(tmp_path, change), "--fit", "out.scene", "--report",
                              "out.html")
