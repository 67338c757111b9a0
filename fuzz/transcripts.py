"""Fuzzes the reading of agents' transcripts: python fuzz/transcripts.py -max_total_time=600

Records of the right outline with any value in any place never raise, never hide the line after them, and give only
text that can be written as UTF-8.
"""

import io
import json
import sys

import atheris

with atheris.instrument_imports(include=["chesterton"]):
    from chesterton.agents.transcripts import read_steps, read_transcript

WORDS = ["<system-reminder>", "</system-reminder>", "*** Begin Patch\n*** Add File: ", "Exit code: 1\nOutput:\n", "c1"]
CALL = {"type": "tool_use", "id": "c1", "name": "Edit", "input": {"file_path": "a.py", "command": "ls"}}
RESULT = {"type": "tool_result", "tool_use_id": "c1", "is_error": True, "content": [{"text": "no"}]}
OUTLINES = [
    {"type": "user", "isMeta": False, "origin": {"kind": "human"}, "message": {"content": [{"text": "hi"}, RESULT]}},
    {"type": "assistant", "message": {"content": [CALL]}},
    {"type": "attachment", "attachment": {"type": "queued_command", "prompt": "hi"}},
    {"type": "event_msg", "payload": {"type": "item_completed", "item": {"type": "UserMessage", "content": "hi"}}},
    {"type": "response_item", "payload": {"type": "function_call", "call_id": "c1", "arguments": '{"cmd": "ls"}'}},
    {"type": "response_item", "payload": {"type": "custom_tool_call", "call_id": "c1", "name": "x", "input": "ls"}},
    {"type": "response_item", "payload": {"type": "function_call_output", "call_id": "c1", "output": "x failed"}},
    {"message": "hi", "call": "c1", "tool": "edit", "input": {"path": "a.py"}, "result": "c1", "error": "no"},
]
LAST = b'\n{"type": "user", "message": {"content": "the last words"}}\n'


def bent(value, data):
    if data.ConsumeIntInRange(0, 7) == 7:
        text = data.PickValueInList(["", *WORDS]) + data.ConsumeUnicode(data.ConsumeIntInRange(0, 20))
        return data.PickValueInList([None, True, 7, [], {}, text, [text], {"text": text}, [{"text": text}], [value]])
    if isinstance(value, dict):
        return {key: bent(item, data) for key, item in value.items()}
    return [bent(item, data) for item in value] if isinstance(value, list) else value


def check(raw):
    data = atheris.FuzzedDataProvider(raw)
    records = [bent(data.PickValueInList(OUTLINES), data) for _ in range(data.ConsumeIntInRange(0, 5))]
    lines = [*(json.dumps(record).encode() for record in records), data.ConsumeBytes(200)]
    streamed = read_transcript(io.BytesIO(b"\n".join(lines) + LAST))
    assert streamed.messages[-1] == "the last words"
    for gleanings in (streamed, read_steps(records)):
        for text in (*gleanings.messages, *gleanings.failures, *gleanings.files):
            assert text.encode()


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
