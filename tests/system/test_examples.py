# SPDX-License-Identifier: LGPL-2.1-or-later
"""The players and glasssink, in a real window, and the other Python examples."""

import contextlib
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pytest

from commands import (BUILD, SOURCE, Changes, Word, attempt, environment, require_elements,
                      require_python_binding, run)
from media import Levels, decode, ffmpeg, pictures

PLAYER = BUILD / "examples/player"
# The film has the size of the players' scene. Its top left corner tells the time: 2 levels/s.
WIDTH, HEIGHT, LENGTH_S = 640, 360, 100
ROW, BUTTON_X, MORE_X, KNOB_FROM_X, KNOB_TO_X, TRACK_PX = 322, 38, 602, 190.5, 413.5, 223
SLOP_PX = 11


class Window:
    """Places are in the scene's px, whatever the window's size."""

    def __init__(self, desktop: Changes, player: subprocess.Popen[bytes], log: Path) -> None:
        self.desktop, self.player, self.log, self.zoom = desktop, player, log, 1
        self.wait_until(lambda: self.look()[100, 300] > 40)

    def look(self) -> Levels:
        width, height = WIDTH * self.zoom, HEIGHT * self.zoom
        grab = f"-f x11grab -draw_mouse 0 -video_size {width}x{height} -i {self.desktop['DISPLAY']}"
        options = f"{grab} -frames:v 1 -pix_fmt gray -f rawvideo"
        return decode("u1", *options.split()).reshape(height, width)

    def level(self, x: float, y: float) -> int:
        return int(self.look()[round(y * self.zoom), round(x * self.zoom)])

    def film_time_s(self) -> float:
        return self.level(10, 10) / 2

    def mouse(self, x: float, action: str = "", y: float = ROW) -> None:
        place = (str(round(x * self.zoom)), str(round(y * self.zoom)))
        run("xdotool", "mousemove", *place, *([action, "1"] if action else []), env=self.desktop)

    def show_controls(self) -> None:
        self.mouse(301, y=100)
        self.mouse(300, y=100)
        self.wait_until(self.has_controls)

    def has_controls(self) -> bool:
        """Whether the play button's white icon is in its place."""
        return bool(self.look()[(ROW - 5) * self.zoom, 30 * self.zoom:46 * self.zoom].max() > 230)

    def pause(self) -> None:
        self.show_controls()
        self.mouse(BUTTON_X, "click")
        self.wait_until(self.is_at_rest)

    def double_size(self) -> None:
        self.mouse(300, y=100)
        window = run("xdotool", "getmouselocation", env=self.desktop).split("window:")[1].strip()
        run("xdotool", "windowsize", window, str(2 * WIDTH), str(2 * HEIGHT), env=self.desktop)
        self.zoom = 2

    def drag_knob(self, to: float) -> None:
        """Leaves the button down."""
        start = self.film_time_s() / LENGTH_S
        x = KNOB_FROM_X + start * (KNOB_TO_X - KNOB_FROM_X)
        way = (to - start) * TRACK_PX + np.sign(to - start) * SLOP_PX
        self.mouse(x, "mousedown")
        # ximagesink would send a move before a press that it finds at the same time.
        self.wait_until(lambda: self.level(x, ROW - 8) < 200)
        for step in 0.3, 0.6, 1:
            self.mouse(x + step * way)

    def wait_for_time(self, fraction: float, within_s: float = 2.5) -> None:
        self.wait_until(lambda: abs(self.film_time_s() - fraction * LENGTH_S) <= within_s)

    def wait_until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline and self.player.poll() is None
            time.sleep(0.05)

    def is_at_rest(self) -> bool:
        """No frame is drawn for longer than one of the film's lasts."""
        before = self.log.read_text().count("Showing ")
        time.sleep(0.7)
        return 0 < before == self.log.read_text().count("Showing ")


@pytest.fixture(scope="module")
def film(tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("film") / "a 'film' ! 100%.avi"
    ffmpeg(f"-f lavfi -i color=black:s=40x40:r=2:d={LENGTH_S},format=gray,geq=2*T "
           f"-vf pad={WIDTH}:{HEIGHT}:color=0x505050 -c:v mjpeg -q:v 1 -pix_fmt yuvj420p", path)
    return path


@contextlib.contextmanager
def opened(desktop: Changes, log: Path, *command: Word) -> Iterator[Window]:
    changes = dict(desktop, GST_DEBUG="glasssink:6", GST_DEBUG_FILE=log, G_DEBUG="fatal-criticals")
    with subprocess.Popen(command, env=environment(changes)) as player:
        try:
            yield Window(desktop, player, log)
        finally:
            player.kill()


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
