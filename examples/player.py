# SPDX-License-Identifier: LGPL-2.1-or-later
"""A player with glass controls: player.py FILE"""
import sys
import gi
gi.require_version("Gst", "1.0")
from gi.repository import Gst  # noqa: E402

CONTROLS = """scene, width=640, height=360, scale=1
glass, name=bar, anchor=bottom, rectangle=<68,300,556,44>, dark=true, dim=0.5, sensitive=false
glass, name=play, role=button, inside=bar, rectangle=<-52,0,44,44>, radius=22, dark=true, dim=0.5
glass, name=time, role=text, inside=bar, rectangle=<8,0,96,44>, font-desc=13, dark=true
glass, name=seek, role=slider, inside=bar, rectangle=<104,8,260,28>, dark=true
glass, role=text, inside=bar, rectangle=<372,10,24,24>, icon=symbol:volume, dark=true
glass, name=volume, role=slider, inside=bar, rectangle=<400,8,140,28>, value=1, dark=true"""
SHOW, HIDE = "animate, glass=bar, y=300, ease=spring\n", "animate, glass=bar, time=3, y=380"
TIME, ENDS = Gst.Format.TIME, Gst.MessageType.EOS | Gst.MessageType.ERROR

Gst.init(None)
sink, player = Gst.ElementFactory.make("glasssink"), Gst.ElementFactory.make("playbin")
player.set_properties(uri=Gst.filename_to_uri(sys.argv[1]), video_sink=sink)
glass, playing = sink.props.filter, True
glass.props.scene = CONTROLS
glass.emit("apply", "glass, name=play, icon=symbol:pause\n" + HIDE)
sink.get_static_pad("sink").add_probe(Gst.PadProbeType.EVENT_UPSTREAM, lambda pad, probe: (
    probe.get_event().type != Gst.EventType.NAVIGATION  # Any input shows the bar for a while.
    or glass.emit("apply", SHOW + HIDE * playing)))
player.set_state(Gst.State.PLAYING)
while not ((message := player.get_bus().timed_pop(Gst.SECOND // 10)) and message.type & ENDS):
    (known, now), (_, end) = player.query_position(TIME), player.query_duration(TIME)
    told = message and message.src == glass and message.get_structure()
    what = told and (told.get_name(), told.get_string("name"))
    if what == ("glass-value-changed", "seek"):
        place = told.get_value("value") * (end - Gst.MSECOND)  # The very end has no frame.
        player.seek_simple(TIME, Gst.SeekFlags.FLUSH | Gst.SeekFlags.ACCURATE, place)
    elif what == ("glass-value-changed", "volume"):
        player.props.volume = told.get_value("value") ** 3
    elif what == ("glass-release", "play") and told.get_value("inside"):
        player.set_state(Gst.State.PLAYING if (playing := not playing) else Gst.State.PAUSED)
        glass.get_child_by_name("play").props.icon = "symbol:pause" if playing else "symbol:play"
        glass.emit("apply", SHOW + HIDE * playing)
    elif known and end > 0:
        glass.get_child_by_name("seek").props.value = min(now / end, 1)
        glass.get_child_by_name("time").props.label = "%d:%02d" % divmod(now // Gst.SECOND, 60)
player.set_state(Gst.State.NULL)
sys.exit(message.parse_error().gerror.message if message.type == Gst.MessageType.ERROR else 0)
