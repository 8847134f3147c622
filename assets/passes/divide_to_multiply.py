#!/usr/bin/env python3
"""A pass for Shadestep: `x / 4.0` becomes `x * 0.25`, which takes a GPU less work.

Only a power of two has an exact reciprocal, and `7 / 2` is 3, so text alone will not
do: it takes the divisor's value and its type. The tree has both, even for `x / SIZE`.
"""

import json
import math
import os
import sys

SUFFIXES = {"f32": "f", "abstract-float": ""}

text = sys.stdin.buffer.read()  # As bytes, which is what "start" and "end" count.
with open(os.environ["SHADESTEP_TREE"], "rb") as file:
    nodes = json.load(file)["nodes"]

edits: list[tuple[int, int, str]] = []
for node in nodes:
    if node["kind"] == "binary" and node["operator"] == "/":
        left, right = (nodes[child] for child in node["children"])
        if right["type"] in SUFFIXES and "value" in right:
            fraction, exponent = math.frexp(right["value"])
            if abs(fraction) == 0.5 and abs(exponent) < 100:
                factor = f"{1 / right['value']}{SUFFIXES[right['type']]}"
                edits.append((left["end"], right["end"], f" * {factor}"))

done = 0
for start, end, new in sorted(edits):
    if start >= done:  # Otherwise it lay inside a divisor that is gone.
        sys.stdout.buffer.write(text[done:start] + new.encode())
        done = end
sys.stdout.buffer.write(text[done:])
