# SPDX-License-Identifier: LGPL-2.1-or-later
"""The C player with subtitles on, in each kind of window: by the mouse, and by keys alone. The
screenshots are left in the build folder, in `screenshots`.

Subtitles are looked at before any seek. With any sink, playbin sometimes leaves them off the one
frame that a paused seek shows."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path

import pytest

from commands import BUILD, Changes, require_elements, run
from players import (BUTTON_X, HEIGHT, KNOB_FROM_X, KNOB_TO_X, MORE_X, PLAYER, ROW, WIDTH, Window,
                     make_film, opened)

pytestmark = pytest.mark.parametrize(
    "options", ["gtksink", "glimagesink", "ximagesink --embed", "glimagesink --embed"])
LINE = "By then the boats have left the harbour, and the gulls too"
BAR_TOP, VOLUME_X = 300, 541


@contextlib.contextmanager
def playing(desktop: Changes, folder: Path, options: str,
            film_size: tuple[int, int] = (WIDTH, HEIGHT)) -> Iterator[Window]:
    require_elements(options.split()[0], "subparse", "textoverlay")
    (folder / "a.srt").write_text("".join(
        f"{i + 1}\n00:0{i}:00,000 --> 00:0{i + 1}:00,000\n{LINE}\n\n" for i in range(3)))
    run("xdotool", "mousemove", "1270", "710", env=desktop)
    with opened({**desktop, "NO_AT_BRIDGE": "1"}, folder / "log", PLAYER, "--sink",
                *options.split(), make_film(folder / "a.avi", *film_size),
                folder / "a.srt") as window:
        window.resize(WIDTH, HEIGHT)
        yield window


def save(window: Window, name: str) -> None:
    window.save(BUILD / "screenshots" / f"{name.replace(' --', '-')}.png")


def press(window: Window, *keys: str) -> None:
    run("xdotool", "key", "--delay", "120", *keys, env=window.desktop)


def has_ink(window: Window, x0: int, y0: int, x1: int, y1: int) -> bool:
    return bool(window.look()[y0:y1, x0:x1].max() > 200)


def wait_for_time(window: Window, time_s: float, within_s: float = 2) -> None:
    """From the log, since GL does not keep the film's levels."""
    def is_there() -> bool:
        minutes, seconds = re.findall(r"frame of 0:(\d+):([\d.]+)", window.log.read_text())[-1]
        return abs(60 * int(minutes) + float(seconds) - time_s) <= within_s

    window.wait_until(is_there)


def wait_for_subtitles_above_the_bar(window: Window) -> None:
    """Between its sliders and its edges, the bar has no ink of its own."""
    window.wait_until(lambda: window.has_controls()
                      and has_ink(window, 200, 240, 440, BAR_TOP - 6)
                      and not has_ink(window, 300, BAR_TOP + 3, 430, ROW - 6)
                      and not has_ink(window, 300, ROW + 6, 430, ROW + 19))


def wait_for_menu_over_subtitles(window: Window) -> None:
    """The end of the line is where the menu has no label."""
    window.wait_until(lambda: has_ink(window, 400, 220, 450, 245)
                      and has_ink(window, 200, 240, 360, BAR_TOP)
                      and not has_ink(window, 480, 240, 560, BAR_TOP))


def test_by_mouse(options: str, desktop: Changes, tmp_path: Path) -> None:
    with playing(desktop, tmp_path, options) as window:
        window.wait_until(lambda: not window.has_controls() and has_ink(window, 300, 310, 430, 355))
        window.pause()
        wait_for_subtitles_above_the_bar(window)
        assert has_ink(window, 480, 240, 560, BAR_TOP)
        save(window, f"{options}-paused")

        window.mouse(MORE_X, "click")
        wait_for_menu_over_subtitles(window)
        save(window, f"{options}-menu")
        window.mouse(500, "click", y=ROW - 10)
        window.wait_until(lambda: "rate 2" in window.log.read_text() and window.is_at_rest())

        window.mouse(KNOB_FROM_X + 0.75 * (KNOB_TO_X - KNOB_FROM_X), "click")
        wait_for_time(window, 75)
        window.mouse(VOLUME_X - 50)
        run("xdotool", "click", "--repeat", "14", "--delay", "20", "5", env=desktop)
        window.wait_until(lambda: window.level(VOLUME_X, ROW - 8) < 200)
        window.mouse(BUTTON_X, "click")
        wait_for_time(window, 80)


def test_by_keys(options: str, desktop: Changes, tmp_path: Path) -> None:
    with playing(desktop, tmp_path, options) as window:
        window.wait_until(lambda: not window.has_controls())
        press(window, "Down")
        window.wait_until(window.has_controls)
        press(window, "Home", "Return")
        window.wait_until(window.is_at_rest)
        wait_for_subtitles_above_the_bar(window)

        press(window, "End", "Return")
        wait_for_menu_over_subtitles(window)
        press(window, "Escape")
        window.wait_until(lambda: has_ink(window, 480, 240, 560, BAR_TOP) and window.is_at_rest())
        press(window, "Return")
        wait_for_menu_over_subtitles(window)
        press(window, "End", "Return")
        window.wait_until(lambda: "rate 2" in window.log.read_text() and window.is_at_rest())

        press(window, "Tab", "Tab", "End")  # Round past the play button, to the scrubber.
        wait_for_time(window, 100)
        press(window, "Home")
        wait_for_time(window, 0, 0)
        for time_s in 5, 10:
            press(window, "Right")
            wait_for_time(window, time_s, 1)
        press(window, "Tab", "Home")
        window.wait_until(lambda: window.level(VOLUME_X, ROW - 8) < 200)
        press(window, "space")
        wait_for_time(window, 15)


def test_an_upright_video_has_controls_of_the_windows_size(options: str, desktop: Changes,
                                                           tmp_path: Path) -> None:
    with playing(desktop, tmp_path, options, (HEIGHT, WIDTH)) as window:
        window.wait_until(lambda: not window.has_controls() and has_ink(window, 220, 310, 420, 355))
        window.pause()  # Its button is in the letterbox.
        assert window.level(100, 100) < 20
        wait_for_subtitles_above_the_bar(window)
        save(window, f"{options}-letterbox")

        # Still paused. The scrubber of the narrow layout is at full size, under a second row.
        window.resize(HEIGHT, WIDTH)
        window.wait_until(lambda: has_ink(window, 28, 544, 42, 556)
                          and has_ink(window, 60, 440, 300, 522) and window.is_at_rest())
        save(window, f"{options}-upright")
        window.mouse(225, "click", y=602)
        wait_for_time(window, 50)
