# SPDX-License-Identifier: LGPL-2.1-or-later
"""Puts a caption on glass, through GObject introspection: caption.py TEXT OUTPUT.png"""

import sys

import gi

gi.require_version("Gst", "1.0")
from gi.repository import Gst  # noqa: E402

if len(sys.argv) != 3:
    sys.exit(__doc__)
Gst.init(None)
pipeline = Gst.parse_launch("glasstestsrc pattern=waves num-buffers=1 ! glassfilter name=glass "
                            "! pngenc ! filesink name=file")
pipeline.get_by_name("file").set_property("location", sys.argv[2])

caption = pipeline.get_by_name("glass").get_child_by_name("glass0")
caption.set_properties(label=sys.argv[1], tint=20, dark=True, fit_content=True, margin=40)
Gst.util_set_object_arg(caption, "anchor", "bottom")

pipeline.set_state(Gst.State.PLAYING)
ends = Gst.MessageType.EOS | Gst.MessageType.ERROR
end = pipeline.get_bus().timed_pop_filtered(Gst.CLOCK_TIME_NONE, ends)
pipeline.set_state(Gst.State.NULL)
if end.type == Gst.MessageType.ERROR:
    sys.exit(end.parse_error().gerror.message)
