# SPDX-License-Identifier: LGPL-2.1-or-later
"""What glass-compare's releases offered keeps working: options, and the fields of JSON report 1.

A release adds to these lists, and nothing is ever taken out of them.
"""

import json
import re
from pathlib import Path
from typing import Any

import pytest

from commands import SOURCE, run
from footage import PROGRAM, Report, compare, delayed, picture, record, render, save

OPTIONS = ("backdrop capture scene-file fit scale profile offset-ms output mode report max-rms "
           "version backdrop-at from to glass ignore-ink").split()

NUMBER, OR_NULL = (int, float), (int, float, type(None))
ZONES = "face", "lens", "rim", "outside", "glass", "frame"
FILE = {"file": str, "width": int, "height": int, "still": bool}
SPREAD: Report = {"count": int, **dict.fromkeys(["minimum", "median", "p99", "maximum"], OR_NULL)}
ERROR = dict.fromkeys(ZONES, {"rms": OR_NULL, "maximum": int, "psnr": OR_NULL, "pixels": int})
OUTLINE: Report = dict.fromkeys(["x", "y", "width", "height", "radius"], NUMBER)
REPORT: Report = {
    "version": int, "backdrop": FILE, "capture": FILE, "scene_file": str, "scale": NUMBER,
    "offset_ms": NUMBER, "offset_source": str, "rms": NUMBER, "max_rms": OR_NULL, "passed": bool,
    "error": ERROR, "lag_ms": SPREAD, "render_ms": SPREAD, "warnings": list,
    "timing": {"frames": int, "nominal_interval_ms": OR_NULL, "interval_ms": SPREAD, "dropped": int,
               "dropped_at_rest": int, "repeated": int},
    "worst": [{"time_s": NUMBER, "error": ERROR, "regions": [{
        "name": str, **OUTLINE,
        **dict.fromkeys(["rim_from_px", "lens_from_px", "face_from_px"], NUMBER)}]}],
    "frames": [{"time_s": NUMBER, "dropped_before": int, "repeated": bool, "maximum": OR_NULL,
                "rms": dict.fromkeys(ZONES, OR_NULL), "lag_ms": OR_NULL, "render_ms": OR_NULL}],
}
GLASS: Report = {"name": str, "role": str, "dark": bool, "until_s": OR_NULL, **dict.fromkeys(
    "tint presence formation dim lens_amount lens_height lens_roundness from_s explained".split(),
    NUMBER), **OUTLINE}


def check(value: Any, shape: Any, path: str = "report") -> None:
    if isinstance(shape, dict):
        for name, inner in shape.items():
            assert name in value, f"{path} has no {name}"
            check(value[name], inner, f"{path}.{name}")
    elif isinstance(shape, list):
        assert value, f"{path} is empty"
        for item in value:
            check(item, shape[0], f"{path}[]")
    else:
        assert isinstance(value, shape), f"{path} is {value!r}"


def test_the_options_are_in_the_help_and_all_options_in_the_man_page() -> None:
    offered = re.findall(r"^ +--([a-z-]+)", run(PROGRAM, "--help").split("Application")[1], re.M)
    assert set(OPTIONS) <= set(offered)
    assert run(PROGRAM, "--version").startswith("glass-compare ")
    text = (SOURCE / "gst/tools/compare/glass-compare.1").read_text(encoding="utf-8")
    assert [name for name in offered if f"--{name}" not in text.replace("\\-", "-")] == []


def test_a_given_scene_with_every_option(tmp_path: Path) -> None:
    (tmp_path / "in.scene").write_text("glass, name=a, rectangle=<20,20,120,48>\n"
                                       "animate, glass=a, time=0, duration=0.2, y=60\n")
    frames = render(tmp_path, f"profile=legacy scale=2 scene-file={tmp_path}/in.scene", 14,
                    width=160, height=128)
    report = compare(save(tmp_path / "bare.png", render(tmp_path, width=160, height=128)),
                     record(tmp_path / "phone.mp4", delayed(frames, 3), dropped=[9]),
                     *"--scene-file in.scene --scale 2 --profile legacy --offset-ms 50 --output "
                     "out.mp4 --mode wipe --report out.html --max-rms 40".split())
    check(report, REPORT)
    assert [report[name] for name in (
        "version", "scene_file", "scale", "offset_ms", "offset_source", "max_rms", "passed")] == [
            1, "in.scene", 2, 50, "given", 40, True]
    assert (report["timing"]["frames"], report["timing"]["dropped"]) == (16, 1)
    assert report["rms"] == max(report["error"][zone]["rms"] for zone in ("glass", "frame"))
    region = report["worst"][0]["regions"][0]
    assert [region[f"{zone}_from_px"] for zone in ("rim", "lens", "face")] == [-2, 4, 12]
    assert "glasses" not in report and (tmp_path / "out.mp4").stat().st_size > 0


@pytest.mark.parametrize("fit", [["--fit", "out.scene"], ["--fit=out.scene"]])
def test_a_fit(tmp_path: Path, fit: list[str]) -> None:
    report = compare(save(tmp_path / "bare.png", picture()),
                     save(tmp_path / "glass.png", picture("rectangle=<50,100,160,44>")),
                     *fit)
    check(report, {**REPORT, "glasses": [GLASS]})
    [glass] = report["glasses"]
    assert [glass[name] for name in ("name", "role", "from_s", "until_s", "dim")] == [
        "fit0", "pill", 0, None, -1]
    assert (report["scene_file"], report["scale"]) == ("out.scene", 1)
    assert "glass, name=fit0, role=pill" in (tmp_path / "out.scene").read_text()


def test_with_neither_a_scene_nor_a_fit_the_bare_backdrop_is_compared(tmp_path: Path) -> None:
    bare = save(tmp_path / "bare.png", picture())
    run(PROGRAM, "--backdrop", bare, "--capture", bare, "--report", tmp_path / "out.json")
    report = json.loads((tmp_path / "out.json").read_text())
    assert (report["rms"], report["scene_file"], report["offset_source"]) == (0, None, "none")
