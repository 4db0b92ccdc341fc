# SPDX-License-Identifier: LGPL-2.1-or-later
"""Includes point the way that docs/architecture.md says."""

import re

import pytest

from commands import SOURCE

ROW = re.compile(r"^\| `(gst/\w+|examples)` \|.*\|(.*)\|$", re.MULTILINE)
ALLOWED = {folder: set(re.findall(r"`(\w+)`", others))
           for folder, others in ROW.findall((SOURCE / "docs/architecture.md").read_text())}
LAYERS = {path.name for path in (SOURCE / "gst").iterdir() if path.is_dir()}


def test_the_table_has_every_folder() -> None:
    assert set(ALLOWED) == {"examples", *(f"gst/{layer}" for layer in LAYERS)}


@pytest.mark.parametrize("folder", ALLOWED)
def test_includes(folder: str) -> None:
    for path in (SOURCE / folder).rglob("*.[ch]"):
        used = set(re.findall(r'#include "(?:\.\./|gst/)*(\w+)/', path.read_text())) & LAYERS
        assert used <= ALLOWED[folder] | {folder.removeprefix("gst/")}, path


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
