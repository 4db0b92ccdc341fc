# SPDX-License-Identifier: LGPL-2.1-or-later
"""Synthetic screens of apps, drawn with NumPy. Their glass is not our material: it has only what
all glass has, a line that is lit from one direction."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Levels = NDArray[np.float32]
Outline = tuple[float, float, float, float, float]  # x, y, width, height, radius
Colour = tuple[float, float, float]


def depth_inside(outline: Outline, width: int, height: int) -> Levels:
    x = np.arange(0.5, width, dtype=np.float32)[None]
    y = np.arange(0.5, height, dtype=np.float32)[:, None]
    radius = outline[4]
    qx = abs(x - outline[0] - outline[2] / 2) - outline[2] / 2 + radius
    qy = abs(y - outline[1] - outline[3] / 2) - outline[3] / 2 + radius
    return np.array(radius - np.sqrt(qx.clip(0)**2 + qy.clip(0)**2)
                    - np.maximum(qx, qy).clip(max=0), dtype=np.float32)


class Screen:
    def __init__(self, width: int, height: int, scale: int, top: Colour,
                 bottom: Colour | None = None) -> None:
        """The page goes from `top` to `bottom`, a little slanted."""
        self.width, self.height, self.scale = width, height, scale
        y, x = np.ogrid[:height, :width]
        down = np.array((y + x / 4) / (height + width / 4), np.float32)
        self.levels = np.dstack([a + down * (b - a) for a, b in zip(top, bottom or top)])

    def cover(self, coverage: Levels, colour: Colour | Levels) -> None:
        shares, colours = coverage.clip(0, 1), np.asarray(colour, np.float32)
        for channel in range(3):
            levels = self.levels[..., channel]
            levels += shares * (colours[..., channel] - levels)

    def card(self, outline: Outline, fill: Colour, border: Colour | None = None) -> None:
        depth = depth_inside(outline, self.width, self.height)
        self.cover(depth + 0.5, border or fill)
        self.cover(depth + 0.5 - self.scale, fill)

    def shadow(self, outline: Outline, strength: float) -> None:
        x, y, width, height, radius = outline
        depth = depth_inside((x, y + 6 * self.scale, width, height, radius), self.width,
                             self.height)
        shade = strength / (1 + np.exp(-depth.clip(-300) / (9 * self.scale)))
        self.levels *= 1 - shade[..., None]

    def glass(self, outline: Outline, black: float, white: float, degrees: float = 90) -> None:
        """Its face takes the page from 0 to `black` and from 255 to `white`. The light comes from
        `degrees`, and from opposite."""
        depth = depth_inside(outline, self.width, self.height)
        down, across = np.gradient(depth)
        lit = abs(across * np.cos(np.radians(degrees)) + down * np.sin(np.radians(degrees)))
        face = black + self.levels * (white - black) / 255
        line = 0.3 * lit * (1 - depth / (1.2 * self.scale + 0.5)).clip(0, 1)
        self.cover(depth + 0.5, face + line[..., None] * (300 - face))

    def text(self, x: float, y: float, words: str, colour: Colour) -> None:
        """About 14 pt tall, with its middle at `x, y`."""
        small = Image.new("L", (7 * len(words), 12))
        ImageDraw.Draw(small).text((0, 0), words, fill=255)
        zoom = 1.6 * self.scale
        large = small.resize((int(small.width * zoom), int(small.height * zoom)))
        sheet = Image.new("L", (self.width, self.height))
        sheet.paste(large, (int(x - large.width / 2), int(y - large.height / 2)))
        self.cover(np.array(sheet, np.float32) / 200, colour)

    def pixels(self) -> NDArray[np.uint8]:
        return np.array(self.levels.round().clip(0, 255), np.uint8)

    def save(self, path: Path) -> Path:
        Image.fromarray(self.pixels()).save(path, compress_level=1)
        return path
