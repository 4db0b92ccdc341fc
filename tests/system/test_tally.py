# SPDX-License-Identifier: LGPL-2.1-or-later
"""The closing line of a test run counts what was really checked."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

TALLY = Path(__file__).parent.parent / "tally.py"
ONE_PASS = {"name": "other", "result": "OK", "stdout": ""}


@pytest.mark.parametrize("result, output, ending", [
    ("OK", "100%: Checks: 3, Failures: 0, Errors: 0", "0 skipped\n4 passed, 0 failed"),
    ("OK", "SKIPPED a: no files\nSKIPPED a: no files\n100%: Checks: 3, Failures: 0, Errors: 0",
     "2 skipped\n2 passed, 0 failed"),
    ("OK", "100%: Checks: 0, Failures: 0, Errors: 0", "1 skipped\n1 passed, 0 failed"),
    ("OK", "SKIPPED [2] a.py:9: no ffmpeg\n1 passed, 2 skipped in 0.1s",
     "2 skipped\n2 passed, 0 failed"),
    ("SKIP", "", "1 skipped\n1 passed, 0 failed"),
    ("FAIL", "SKIPPED a: no files\n50%: Checks: 2, Failures: 1, Errors: 0",
     "1 skipped\n1 passed, 1 failed"),
    ("TIMEOUT", "", "0 skipped\n1 passed, 1 failed"),
])
def test_a_skip_is_not_a_pass(tmp_path: Path, result: str, output: str, ending: str) -> None:
    log = tmp_path / "testlog.json"
    programs = [ONE_PASS, {"name": "suite", "result": result, "stdout": output}]
    log.write_text("\n".join(map(json.dumps, programs)), encoding="utf-8")
    tally = subprocess.run([sys.executable, TALLY, log], capture_output=True, text=True)
    assert tally.stdout.splitlines()[-2:] == ending.splitlines()
    assert (tally.returncode == 0) == (" 0 failed" in ending)
