# SPDX-License-Identifier: LGPL-2.1-or-later
"""Counts the test cases in a log of `meson test`, which itself counts only whole programs."""

import json
import re
import sys
from collections import Counter
from pathlib import Path

CHECK_SUMMARY = re.compile(r"Checks: (\d+), Failures: (\d+), Errors: (\d+)")
CHECK_SKIP = re.compile(r"^SKIPPED \w+: ", re.MULTILINE)  # From support/skip.h.
PYTEST_SUMMARY = re.compile(r"^(\d+ [a-z]+.*) in [\d.]+s", re.MULTILINE)


def count_cases(result: str, output: str) -> Counter[str]:
    """What one program reported, in gst-check's words or pytest's."""
    cases: Counter[str] = Counter()
    for run, failures, errors in CHECK_SUMMARY.findall(output):
        failed = int(failures) + int(errors)
        # A suite in which no case was selected has checked nothing.
        cases.update(passed=int(run) - failed, failed=failed, skipped=int(run == "0"))
    skipped = len(CHECK_SKIP.findall(output))
    cases.update(passed=-skipped, skipped=skipped)
    for summary in PYTEST_SUMMARY.findall(output):
        for number, outcome in re.findall(r"(\d+) (passed|failed|error|skipped)", summary):
            cases["failed" if outcome == "error" else outcome] += int(number)

    # A program that counts nothing is one case, and so is a crash, a leak or a time-out.
    outcome = {"OK": "passed", "SKIP": "skipped"}.get(result, "failed")
    if outcome != "passed" or not +cases:
        cases[outcome] = max(cases[outcome], 1)
    return cases


def main(log: Path) -> int:
    total: Counter[str] = Counter()
    for line in log.read_text(encoding="utf-8").splitlines() if log.exists() else []:
        program = json.loads(line)
        cases = count_cases(program["result"], program["stdout"])
        for outcome in "skipped", "failed":
            if cases[outcome]:
                print(f"{outcome} in {program['name']}: {cases[outcome]}")
        total += cases
    if not total["passed"] and not total["failed"]:
        print("No test ran.")
        total["failed"] = 1
    print(f"{total['skipped']} skipped\n{total['passed']} passed, {total['failed']} failed")
    return 1 if total["failed"] else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
