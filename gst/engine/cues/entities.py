# SPDX-License-Identifier: LGPL-2.1-or-later
"""Prints HTML's named characters as one C string, with "&name;" and then the text for each."""

from html.entities import html5

for name, text in html5.items():
    if name.endswith(";"):
        print('"&' + name + "".join(f"\\{byte:03o}" for byte in text.encode()) + '"')
