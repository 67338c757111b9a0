"""Fuzzes the reading and applying of agents' patches: python fuzz/patches.py -max_total_time=600

Any text gives patches or `BadPayload`, and a patch made from a real change gives exactly the changed text.
"""

import sys

import atheris

with atheris.instrument_imports(include=["chesterton"]):
    from chesterton.agents.events import BadPayload
    from chesterton.agents.patches import apply_hunks, parse_patch

HEADERS = ("Begin Patch", "End Patch", "End of File", "Add File: ", "Update File: ", "Delete File: ", "Move to: ")
OPENINGS = ["", " ", "+", "-", "@@", "@@ ", "*** Move File: ", *(f"*** {header}" for header in HEADERS)]


def lines_from(data):
    count = data.ConsumeIntInRange(0, 12)
    return [data.PickValueInList(OPENINGS) + data.ConsumeUnicode(data.ConsumeIntInRange(0, 6)) for _ in range(count)]


def check_any_text(data):
    text = "\n".join(lines_from(data))
    try:
        files = parse_patch("\n".join(lines_from(data)))
    except BadPayload:
        return
    for file in files:
        result = apply_hunks(text, file.hunks)
        if result is not None and not any(hunk.old for hunk in file.hunks):
            assert result.startswith(text)


def check_round_trip(data):
    above, old, new, below = ([s.replace("\r", "").replace("\n", "") for s in lines_from(data)] for _ in range(4))
    if not (above or old):
        return
    body = [f" {line}" for line in above] + [f"-{line}" for line in old] + [f"+{line}" for line in new]
    (file,) = parse_patch("\n".join(["*** Begin Patch", "*** Update File: a", "@@", *body, "*** End Patch"]))
    before, after = ("".join(f"{line}\n" for line in (*above, *middle, *below)) for middle in (old, new))
    assert apply_hunks(before, file.hunks) == after


def check(raw):
    data = atheris.FuzzedDataProvider(raw)
    (check_any_text if data.ConsumeBool() else check_round_trip)(data)


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
