# SPDX-License-Identifier: LGPL-2.1-or-later
"""Working the example players in a real window, through xdotool and screenshots."""

import contextlib
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from commands import BUILD, Changes, Word, environment, run
from media import Levels, decode, ffmpeg

PLAYER = BUILD / "examples/player"
# The film has the size of the players' scene. Its top left corner tells the time: 2 levels/s.
WIDTH, HEIGHT, LENGTH_S = 640, 360, 100
ROW, BUTTON_X, MORE_X, KNOB_FROM_X, KNOB_TO_X, TRACK_PX = 322, 38, 602, 190.5, 413.5, 223
SLOP_PX = 11


class Window:
    """Places are in the scene's px, whatever the window's size."""

    def __init__(self, desktop: Changes, player: subprocess.Popen[bytes], log: Path) -> None:
        self.desktop, self.player, self.log, self.zoom = desktop, player, log, 1
        self.size = WIDTH, HEIGHT
        self.wait_until(lambda: 40 < self.look()[200, 300] < 120)

    def look(self) -> Levels:
        width, height = self.size
        grab = f"-f x11grab -draw_mouse 0 -video_size {width}x{height} -i {self.desktop['DISPLAY']}"
        options = f"{grab} -frames:v 1 -pix_fmt gray -f rawvideo"
        return decode("u1", *options.split()).reshape(height, width)

    def save(self, path: Path) -> Path:
        path.parent.mkdir(exist_ok=True)
        Image.fromarray(self.look().astype(np.uint8)).save(path)
        return path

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

    def resize(self, width: int, height: int) -> None:
        """With no window manager, it has to be given the keyboard too."""
        window = run("xdotool", "search", "--onlyvisible", "--maxdepth", "1", "--name", ".",
                     env=self.desktop).split()[-1]
        run("xdotool", "windowsize", window, str(width), str(height), "windowfocus", window,
            env=self.desktop)
        self.size = width, height

    def double_size(self) -> None:
        self.resize(2 * WIDTH, 2 * HEIGHT)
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
            assert time.monotonic() < deadline and self.player.poll() is None, \
                f"see {self.save(self.log.with_name('stuck.png'))}"
            time.sleep(0.05)

    def is_at_rest(self) -> bool:
        """No frame is drawn for longer than one of the film's lasts."""
        before = self.log.read_text().count("Showing ")
        time.sleep(0.7)
        return 0 < before == self.log.read_text().count("Showing ")


def make_film(path: Path, width: int = WIDTH, height: int = HEIGHT) -> Path:
    ffmpeg(f"-f lavfi -i color=black:s=40x40:r=2:d={LENGTH_S},format=gray,geq=2*T "
           f"-vf pad={width}:{height}:color=0x505050 -c:v mjpeg -q:v 1 -pix_fmt yuvj420p", path)
    return path


@contextlib.contextmanager
def opened(desktop: Changes, log: Path, *command: Word) -> Iterator[Window]:
    changes = dict(desktop, GST_DEBUG="glasssink:6", GST_DEBUG_FILE=log, G_DEBUG="fatal-criticals")
    with subprocess.Popen(command, env=environment(changes)) as player:
        try:
            yield Window(desktop, player, log)
        finally:
            player.kill()
