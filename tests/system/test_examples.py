# SPDX-License-Identifier: LGPL-2.1-or-later
"""The players and glasssink, in a real window, and the other Python examples."""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pytest

from commands import SOURCE, Changes, attempt, require_elements, require_python_binding, run
from media import pictures
from players import (BUTTON_X, KNOB_FROM_X, KNOB_TO_X, LENGTH_S, MORE_X, PLAYER, ROW, Window,
                     make_film, opened)


@pytest.fixture(scope="module")
def film(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return make_film(tmp_path_factory.mktemp("film") / "a 'film' ! 100%.avi")


@pytest.fixture
def window(desktop: Changes, film: Path, tmp_path: Path) -> Iterator[Window]:
    with opened(desktop, tmp_path / "log", PLAYER, film) as shown:
        yield shown


def test_the_scrubber_follows_a_drag_while_playing_and_while_paused(window: Window) -> None:
    window.show_controls()
    window.drag_knob(0.6)
    window.wait_for_time(0.62, 4)
    window.mouse(BUTTON_X, y=100)
    window.wait_for_time(0.02, 4)
    run("xdotool", "mouseup", "1", env=window.desktop)

    window.pause()
    window.drag_knob(0.5)
    window.wait_for_time(0.5)
    run("xdotool", "mouseup", "1", env=window.desktop)
    window.wait_until(window.is_at_rest)
    knob_x = KNOB_FROM_X + window.film_time_s() / LENGTH_S * (KNOB_TO_X - KNOB_FROM_X)
    assert window.level(knob_x, ROW - 8) > 240 > window.level(knob_x + 30, ROW - 8)


def test_the_controls_answer_after_a_click_on_the_far_end_while_paused(window: Window) -> None:
    window.pause()
    window.mouse(KNOB_TO_X + 15, "click")
    window.wait_for_time(1)
    window.wait_until(window.is_at_rest)

    at_rest = window.level(BUTTON_X, ROW - 16)
    window.mouse(BUTTON_X, "mousedown")
    window.wait_until(lambda: window.level(BUTTON_X, ROW - 16) > at_rest + 20)
    window.mouse(300, "mouseup", y=100)  # Letting go elsewhere chooses nothing.
    window.wait_until(window.is_at_rest)
    assert window.level(BUTTON_X, ROW - 16) == at_rest

    window.mouse(KNOB_FROM_X + 0.25 * (KNOB_TO_X - KNOB_FROM_X), "click")
    window.wait_for_time(0.25)


def test_the_controls_hide_and_the_menu_sets_the_speed(window: Window) -> None:
    window.wait_until(lambda: np.ptp(window.look()[200:]) == 0)
    window.show_controls()
    window.mouse(MORE_X, "click")
    window.wait_until(lambda: window.look()[220:245, 400:450].max() > 200)
    window.mouse(500, "click", y=ROW - 10)
    window.wait_until(lambda: "rate 2" in window.log.read_text())


def has_sharp_knob(window: Window) -> bool:
    """The volume's white knob. Scaled up from the film's size, its edge would take 3 px."""
    column = window.look()[2 * (ROW - 16):2 * (ROW - 6), 2 * 541]
    return bool(column[-1] > 240 and np.count_nonzero((column > 100) & (column < 240)) <= 1)


@pytest.mark.parametrize("sink", ["ximagesink", "glimagesink"])
def test_a_paused_picture_is_drawn_again_at_the_windows_new_size(
        sink: str, desktop: Changes, film: Path, tmp_path: Path) -> None:
    require_elements(sink)
    ranks = f"{desktop['GST_PLUGIN_FEATURE_RANK']},ximagesink:NONE,{sink}:MAX"
    with opened({**desktop, "GST_PLUGIN_FEATURE_RANK": ranks}, tmp_path / "log", PLAYER,
                film) as window:
        window.pause()
        window.double_size()
        window.wait_until(lambda: has_sharp_knob(window) and window.is_at_rest())
        assert ("glupload" in window.log.read_text()) == (sink == "glimagesink")
        window.mouse(KNOB_FROM_X + 0.75 * (KNOB_TO_X - KNOB_FROM_X), "click")
        # GL takes the film's levels for limited range, so they do not tell the time exactly.
        window.wait_until(lambda: window.level(358, ROW - 8) > 240 and window.film_time_s() > 70)


def test_the_python_player_pauses_scrubs_and_plays_to_the_end(desktop: Changes, film: Path,
                                                              tmp_path: Path) -> None:
    require_python_binding()
    script = SOURCE / "examples/player.py"
    with opened(desktop, tmp_path / "log", sys.executable, script, film) as window:
        window.pause()
        window.drag_knob(1)
        window.wait_for_time(1)
        run("xdotool", "mouseup", "1", env=desktop)
        window.mouse(BUTTON_X, "click")
        assert window.player.wait(timeout=30) == 0


@pytest.mark.parametrize("sink", ["ximagesink", "glimagesink", "gtksink", "fakevideosink"])
def test_glasssink_goes_round_each_sink(sink: str, desktop: Changes) -> None:
    require_elements(sink)
    printed = run("gst-launch-1.0", "-v", "videotestsrc", "num-buffers=2", "!", "glasssink",
                  f"video-sink={sink}", env=dict(desktop, G_DEBUG="fatal-criticals"))
    drawn = [line for line in printed.splitlines() if "filter.GstPad:src: caps" in line]
    assert ("GLMemory" in drawn[0]) == (sink == "glimagesink")


def test_python_reads_the_glasses_of_a_frame(tmp_path: Path) -> None:
    require_python_binding()
    scene = tmp_path / "two.scene"
    scene.write_text("glass, name=a, rectangle=<1,2,30,40>\nglass, name=b, rectangle=<5,6,7,8>\n")
    # With freed memory overwritten, a dangling item cannot pass by luck.
    printed = run(sys.executable, SOURCE / "examples/glasses.py", scene,
                  env={"MALLOC_PERTURB_": "85", "G_SLICE": "always-malloc"})
    assert printed == "a 1.0 2.0 30.0 40.0\nb 5.0 6.0 7.0 8.0\n"


def test_the_player_says_why_it_cannot_play(desktop: Changes, tmp_path: Path) -> None:
    done = attempt(PLAYER, tmp_path / "missing.mp4", env=desktop)
    assert done.returncode == 1 and "not found" in done.stderr


def test_python_puts_a_caption_on_glass(tmp_path: Path) -> None:
    require_python_binding()
    for name, text in ("with", "Glass <&> ! \"text\""), ("without", ""):
        run(sys.executable, SOURCE / "examples/caption.py", text, tmp_path / f"{name}.png")
    with_text, without = (pictures(tmp_path / f"{name}.png", 1280, 720)[0]
                          for name in ("with", "without"))
    rows, columns = np.nonzero(np.abs(with_text - without).max(axis=2) > 40)
    assert len(rows) > 1000
    # The glass is centred, and ends 40 pt above the frame's bottom.
    assert 540 < rows.min() < rows.max() < 720 - 40 * 720 / 390
    assert columns.min() > 340 and abs(columns.min() + columns.max() - 1280) < 10
