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
