# SPDX-License-Identifier: LGPL-2.1-or-later
"""Prints where each glass of a scene is on its first frame: glasses.py SCENE"""

import sys

import gi

gi.require_version("Gst", "1.0")
from gi.repository import Gst  # noqa: E402

if len(sys.argv) != 2:
    sys.exit(__doc__)
Gst.init(None)
pipeline = Gst.parse_launch("glasstestsrc ! glassfilter name=glass post-messages=true ! fakesink")
pipeline.get_by_name("glass").set_property("scene-file", sys.argv[1])
pipeline.set_state(Gst.State.PAUSED)
wanted = Gst.MessageType.ELEMENT | Gst.MessageType.ERROR
while True:
    message = pipeline.get_bus().timed_pop_filtered(Gst.CLOCK_TIME_NONE, wanted)
    if message.type == Gst.MessageType.ERROR or message.has_name("glass-frame"):
        break
pipeline.set_state(Gst.State.NULL)
if message.type == Gst.MessageType.ERROR:
    sys.exit(message.parse_error().gerror.message)

# PyGObject's items point into the array, so it needs a name for as long as they are read.
_, array = message.get_structure().get_array("glasses")
glasses = [array.get_nth(i).copy() for i in range(array.n_values)]
del array

for glass in glasses:
    print(*(glass.get_value(field) for field in ("name", "x", "y", "width", "height")))
