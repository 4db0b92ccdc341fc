# SPDX-License-Identifier: LGPL-2.1-or-later
"""Includes point the way that docs/architecture.md says."""

import graphlib
import re
from collections.abc import Callable
from pathlib import Path

import pytest

from commands import SOURCE

GST = (SOURCE / "gst").resolve()
ROW = re.compile(r"^\| `gst/([\w/]+)` \|.*\|(.*)\|$", re.MULTILINE)
ALLOWED = {folder: set(re.findall(r"`([\w.]+)`", others))
           for folder, others in ROW.findall((SOURCE / "docs/architecture.md").read_text())}


def includes(path: Path) -> list[Path]:
    """The project's headers that a file includes. Generated ones are left out."""
    folders = [*path.parents[:3], GST / "engine"]
    candidates = ([folder / name for folder in folders if (folder / name).exists()]
                  for name in re.findall(r'#include "(.*)"', path.read_text()))
    return [found[0].resolve() for found in candidates if found]


def folder_of(path: Path) -> str:
    return "/".join(path.parent.relative_to(GST).parts[:2])


def module_of(path: Path) -> str:
    return str(path.with_suffix(""))


INCLUDES = {path: includes(path) for path in GST.rglob("*.[ch]")}


def test_the_table_has_every_folder() -> None:
    assert set(ALLOWED) == {folder_of(path) for path in INCLUDES}


@pytest.mark.parametrize("folder", ALLOWED)
def test_a_folder_includes_what_the_table_says(folder: str) -> None:
    used = {header.name if folder_of(header) == "engine" else folder_of(header).split("/")[-1]
            for path, headers in INCLUDES.items() if folder_of(path) == folder
            for header in headers if folder_of(header) != folder}
    assert used == ALLOWED[folder]


def test_outside_the_engine_only_its_one_header_is_included() -> None:
    engine = GST / "engine"
    assert {header for path, headers in INCLUDES.items() if not path.is_relative_to(engine)
            for header in headers if header.is_relative_to(engine)} == {engine / "engine.h"}


@pytest.mark.parametrize("unit_of", [folder_of, module_of])
def test_there_is_no_circle_of_includes(unit_of: Callable[[Path], str]) -> None:
    graph: graphlib.TopologicalSorter[str] = graphlib.TopologicalSorter()
    for path, headers in INCLUDES.items():
        graph.add(unit_of(path), *{unit_of(header) for header in headers} - {unit_of(path)})
    assert len([*graph.static_order()]) >= len(ALLOWED)


def test_only_the_model_and_the_controls_name_a_role() -> None:
    settings = (SOURCE / "gst/engine/model/settings.h").read_text()
    roles = re.findall(r"^  (GLASS_ROLE_\w+),", settings, re.MULTILINE)
    assert "GLASS_ROLE_TAB_BAR" in roles
    named = re.compile(rf"\b({'|'.join(roles)}|glass_\w+_control)\b")
    for path in (SOURCE / "gst").rglob("*.[ch]"):
        if path.parent.name not in ("model", "controls"):
            assert not named.search(path.read_text()), path


def test_each_source_file_states_its_licence() -> None:
    for folder in ("gst", "shaders", "tests", "examples"):
        for path in (SOURCE / folder).rglob("*"):
            if path.suffix in (".c", ".h", ".py", ".orc", ".frag", ".vert", ".glsl"):
                assert "SPDX-License-Identifier: LGPL-2.1-or-later" in path.read_text()[:200], path
