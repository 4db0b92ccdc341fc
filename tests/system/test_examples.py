# SPDX-License-Identifier: LGPL-2.1-or-later
"""The C player, in a real window, and the Python example."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pytest

from commands import BUILD, SOURCE, Changes, attempt, environment, require_python_binding, run
from media import Levels, decode, ffmpeg, pictures

PLAYER = BUILD / "examples/player"
# At this size a point is a pixel. The film's top left corner tells the time: 2 levels a second.
WIDTH, HEIGHT, LENGTH_S = 520, 390, 100
ROW, BUTTON_X, KNOB_FROM_X, KNOB_TO_X = 352, 38, 86, 488


class Window:
    def __init__(self, desktop: Changes, player: subprocess.Popen[bytes]) -> None:
        self.desktop, self.player = desktop, player
        self.wait_until(lambda: self.look()[100, 300] > 40)

    def look(self) -> Levels:
        grab = f"-f x11grab -draw_mouse 0 -video_size {WIDTH}x{HEIGHT} -i {self.desktop['DISPLAY']}"
        options = f"{grab} -frames:v 1 -pix_fmt gray -f rawvideo"
        return decode("u1", *options.split()).reshape(HEIGHT, WIDTH)

    def film_time_s(self) -> float:
        return float(self.look()[10, 10]) / 2

    def mouse(self, x: float, *action: str) -> None:
        run("xdotool", "mousemove", str(round(x)), str(ROW), *action, "1", env=self.desktop)

    def wait_until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline and self.player.poll() is None

    def stands_still(self) -> bool:
        before = self.look()
        time.sleep(1)
        return np.array_equal(before, self.look())


@pytest.fixture(scope="module")
def film(tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("film") / "a 'film' ! 100%.avi"
    ffmpeg(f"-f lavfi -i color=black:s=40x40:r=2:d={LENGTH_S},format=gray,geq=2*T "
           f"-vf pad={WIDTH}:{HEIGHT}:color=0x505050 -c:v mjpeg -q:v 1 -pix_fmt yuvj420p", path)
    return path


@pytest.fixture
def window(desktop: Changes, film: Path) -> Iterator[Window]:
    with subprocess.Popen([PLAYER, film], env=environment(desktop)) as player:
        try:
            yield Window(desktop, player)
        finally:
            player.kill()


def test_the_player_pauses_seeks_and_plays_to_the_end(window: Window) -> None:
    window.mouse(BUTTON_X, "click")
    window.wait_until(window.stands_still)

    for share in 0.75, 0.25, 0.98:
        window.mouse(KNOB_FROM_X + share * (KNOB_TO_X - KNOB_FROM_X), "click")
        window.wait_until(lambda: abs(window.film_time_s() - share * LENGTH_S) <= 1.5)

    window.mouse(BUTTON_X, "click")
    assert window.player.wait(timeout=30) == 0


def test_the_players_button_lights_under_the_mouse_while_paused(window: Window) -> None:
    def face() -> float:
        return float(window.look()[ROW - 16, BUTTON_X])

    window.mouse(BUTTON_X, "click")
    window.wait_until(window.stands_still)
    at_rest = face()
    window.mouse(BUTTON_X, "mousedown")
    window.wait_until(lambda: face() > at_rest + 25)
    window.mouse(KNOB_TO_X, "mouseup")  # Letting go elsewhere chooses nothing.
    window.wait_until(lambda: face() == at_rest)
    assert window.stands_still()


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
    assert 540 < rows.min() < rows.max() < 640 and 340 < columns.min() < columns.max() < 940
