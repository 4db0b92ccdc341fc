# SPDX-License-Identifier: LGPL-2.1-or-later
"""glass-render's warnings about subtitles, and the test files of androidx/media."""

import re
from pathlib import Path

import numpy as np

from footage import evidence
from media import H264, VIDEO, make, pictures
from rendering import render, write

# The cue that is showing at 3 s, where it is not the usual second one.
SECOND = "This is the second subtitle."
OTHERS = {
    "typical_bad_timestamps.srt": "This should be discarded (too many decimal places).",
    "typical_missing_timecode.srt": "",
    "typical_negative_timestamps.srt": "",
    "typical_no_hours_and_millis.srt": f"{SECOND}\nSecond subtitle with second line.",
    "typical_with_tags.srt": f"{SECOND}\nSecond subtitle with second line.",
    "with_bad_cue_header.vtt": "",
    "with_css_complex_selectors.vtt": "",
    "with_css_text_combine_upright.vtt": "",
    "with_font_size.vtt": "Absolute font-size expressed in px unit!",
    "with_overlapping_timestamps.vtt": "Displayed at the bottom for 3 seconds.",
    "with_rubies.vtt": "",
    "with_tags.vtt": "This is the <b><i>second</i></b> subtitle.",
    "with_vertical.vtt": "Vertical left-to-right (e.g. Mongolian)",
    "with_wide_unicode_chars_and_cr_endings.vtt": "",
    "with_x-timestamp-map_header.vtt": "",
}


def test_cues_that_all_lie_past_the_end_get_a_warning(tmp_path: Path) -> None:
    clip = make(tmp_path, "in.mp4", f"{VIDEO} {H264}")
    late = write(tmp_path / "late.srt", "1\n01:00:00,000 --> 01:00:02,000\nA\n")
    assert "the first begins at 3600.00 s, and the video ends at 0.60 s" in render(
        clip, tmp_path / "out.mp4", "--subtitles", late)
    soon = write(tmp_path / "soon.srt", "1\n00:00:00,400 --> 00:00:02,000\nA\n")
    assert not render(clip, tmp_path / "out.png", "--subtitles", soon)


def test_each_file_of_androidx_is_read_as_its_name_says(tmp_path: Path) -> None:
    files = sorted(evidence("subtitles/typical.srt").parent.glob("*.[sv][rt]t"))
    still = make(tmp_path, "in.png", f"{VIDEO} -frames:v 1")
    wanted = {}

    def draw(cues: Path) -> str:
        return render(still, tmp_path / "out.png", "--at", "2.95", "--subtitles", cues)

    assert len(files) >= 30
    for file in files:
        usual = SECOND + "\nSecond subtitle with second line." * (file.suffix == ".srt")
        text = OTHERS.get(file.name, usual)
        if text not in wanted:
            draw(write(tmp_path / "plain.srt", f"00:00,000 --> 00:09,000\n{text}\n"))
            wanted[text] = pictures(tmp_path / "out.png", 320, 180)
        names_a_line = re.search(rf"{re.escape(file.name)}:\d+: ", draw(file))
        assert bool(names_a_line) == bool(re.search("bad|timecode|unexpected", file.name)), file
        # Its glass may have 0.01 px left to spring.
        assert np.abs(pictures(tmp_path / "out.png", 320, 180) - wanted[text]).mean() < 0.02, file
