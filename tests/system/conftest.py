# SPDX-License-Identifier: LGPL-2.1-or-later
import os
import subprocess
from collections.abc import Iterator

import pytest

from commands import Changes


@pytest.fixture(scope="session")
def desktop() -> Iterator[Changes]:
    """A screen of the tests' own, and no loudspeaker."""
    read_end, write_end = os.pipe()
    command = f"Xvfb -displayfd {write_end} -screen 0 1280x720x24 -nolisten tcp -noreset"
    speakers = "pulsesink pipewiresink alsasink jackaudiosink openalsink oss4sink osssink".split()
    with subprocess.Popen(command.split(), pass_fds=[write_end]) as server, open(read_end) as pipe:
        os.close(write_end)
        number = int(pipe.readline())
        yield {"DISPLAY": f":{number}", "WAYLAND_DISPLAY": None, "GST_GL_WINDOW": "x11",
               "GST_PLUGIN_FEATURE_RANK": ",".join(
                   [f"{name}:NONE" for name in speakers] + ["fakeaudiosink:MAX", "ximagesink:MAX"])}
        server.terminate()
