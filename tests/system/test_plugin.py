# SPDX-License-Identifier: LGPL-2.1-or-later
"""The plugin's file, and what gst-inspect-1.0 says of it."""

import re

import pytest

from commands import BUILD, ELEMENTS, run

PLUGIN = BUILD / "gst/libgstglass.so"


def test_the_list_has_every_element() -> None:
    assert set(re.findall(r"^  (glass\w+): ", run("gst-inspect-1.0", "glass"), re.M)) == {*ELEMENTS}


def test_only_the_entry_points_are_exported() -> None:
    symbols = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", PLUGIN).split()
    linkers_own = {"__bss_start", "_edata", "_end"}
    assert set(symbols) - linkers_own == {"gst_plugin_glass_get_desc", "gst_plugin_glass_register"}


@pytest.mark.parametrize("element", ELEMENTS)
def test_gst_inspect_explains_every_property(element: str) -> None:
    page = run("gst-inspect-1.0", element, env={"G_DEBUG": "fatal-warnings"})
    properties = page.split("Element Properties:")[1].split("Element Signals:")[0]
    blurbs = dict(re.findall(r"^  ([a-z-]+) *: (.*)", properties, re.MULTILINE))

    assert f"  {element}: " in run("gst-inspect-1.0", "glass")
    assert "(null)" not in page
    assert blurbs and all(" " in blurb for blurb in blurbs.values())
    for length in blurbs.keys() & {"x", "y", "width", "height", "rectangle", "radius", "spacing",
                                   "scale", "lens-amount", "lens-height", "scroll-speed"}:
        assert re.search(r"\b(px|pt)\b", blurbs[length]), f"{length} has no unit"
