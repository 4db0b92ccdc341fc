# SPDX-License-Identifier: LGPL-2.1-or-later
"""Text from the command line: the debug log, and a subtitle track that ffmpeg has written."""

from pathlib import Path

from commands import attempt, require_elements, run
from media import ffmpeg


def test_the_log_has_each_cache_miss() -> None:
    done = attempt(*"gst-launch-1.0 videotestsrc num-buffers=3 ! glassfilter label=Hi ! fakesink"
                   .split(), env={"GST_DEBUG": "glasscontent:5"})
    assert done.stderr.count('Cache miss: drew the label "Hi"') == 1


def test_a_track_looks_as_its_file_does(tmp_path: Path) -> None:
    require_elements("matroskademux", "subparse", "jpegdec")
    (tmp_path / "a.srt").write_text("1\n00:00:00,300 --> 00:00:00,900\nTom & <i>Jerry</i>\n\n"
                                    "2\n00:00:01,000 --> 00:00:01,500\nR&D: 1 < 2\n\n")
    ffmpeg("-f lavfi -i color=blue:s=320x180:d=2:r=10 -i", tmp_path / "a.srt",
           *"-c:v mjpeg -c:s copy".split(), tmp_path / "a.mkv")

    def draw(text: str) -> bytes:
        run(*("gst-launch-1.0 filesrc location=a.mkv ! matroskademux name=d d.video_0 ! queue "
              f"! jpegdec ! glasstextoverlay name=o ! filesink location=out.yuv {text}").split(),
            cwd=tmp_path)
        return (tmp_path / "out.yuv").read_bytes()

    from_track = draw("d.subtitle_0 ! queue ! o.text_sink")
    assert from_track == draw("filesrc location=a.srt ! subparse ! o.text_sink")
    assert from_track != draw("")
