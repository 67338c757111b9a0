import io
import json
import tracemalloc

from chesterton.agents.transcripts import read_transcript
from chesterton.model.limits import MAX_TRANSCRIPT_LINE_BYTES


def read(*records):
    lines = (record if isinstance(record, bytes) else json.dumps(record).encode() for record in records)
    return read_transcript(io.BytesIO(b"\n".join(lines)))


def user(content, **flags):
    return {"type": "user", "message": {"role": "user", "content": content}, **flags}


def call(name, given, output, *, failed):
    use = {"type": "tool_use", "id": "t1", "name": name, "input": given}
    result = {"type": "tool_result", "tool_use_id": "t1", "content": output, "is_error": failed}
    return {"type": "assistant", "message": {"content": [use]}}, user([result])


def test_only_what_the_user_typed_counts_as_their_words():
    gleanings = read(
        user("Use SQLite.<system-reminder>injected</system-reminder>"),
        user("summary", isCompactSummary=True),
        user("caveat", isMeta=True),
        user("a subagent's task", isSidechain=True),
        user("from a peer", origin={"kind": "peer"}),
        user("<command-name>/clear</command-name>"),
        *call("Bash", {"command": "ls"}, "a tool's output", failed=False),
        {"type": "attachment", "attachment": {"type": "queued_command", "prompt": "不要重试"}},
        user([{"type": "image"}, {"type": "text", "text": "Like this."}]),
    )
    assert gleanings.messages == ["Use SQLite.", "不要重试", "Like this."]
    assert not gleanings.failures


def test_failures_keep_their_action_and_both_ends_of_the_error():
    (failure,) = read(*call("Bash", {"command": "pytest"}, f"Exit 1\n{'.' * 9000}\nKeyError: id", failed=True)).failures
    assert failure.startswith("pytest: Exit 1") and failure.endswith("KeyError: id") and len(failure) < 500


def test_files_are_listed_once_with_the_latest_last():
    records = [r for path in "aba" for r in call("Edit", {"file_path": path}, "", failed=False)]
    assert list(read(*records).files) == ["b", "a"]


def test_a_failed_attempt_at_a_private_record_is_not_kept():
    gleanings = read(
        *call("Bash", {"command": "chesterton record fact 'the secret' --private"}, "no", failed=True),
        *call("mcp__chesterton__record", {"text": "the secret", "private": True}, "the secret", failed=True),
    )
    assert not gleanings.failures


def test_codex_messages_failures_and_patches():
    def item(**payload):
        return {"type": "response_item", "payload": payload}

    typed = {"type": "UserMessage", "content": [{"type": "text", "text": "Keep TOML."}]}
    gleanings = read(
        item(type="message", role="user", content=[{"type": "input_text", "text": "# AGENTS.md instructions"}]),
        {"type": "event_msg", "payload": {"type": "item_completed", "item": typed}},
        item(type="function_call", call_id="1", name="exec_command", arguments='{"cmd": "make"}'),
        item(type="function_call_output", call_id="1", output="Process exited with code 2\nOutput:\nno rule\n"),
        item(type="custom_tool_call", call_id="2", name="apply_patch", input="*** Begin Patch\n*** Add File: a.py\n+x"),
        item(type="custom_tool_call_output", call_id="2", output="Exit code: 0\nOutput:\nSuccess, 0 failed"),
    )
    assert (gleanings.messages, list(gleanings.files)) == (["Keep TOML."], ["a.py"])
    assert list(gleanings.failures) == ["make: exit 2: no rule"]


def test_broken_lines_are_skipped():
    first = b"\xef\xbb\xbf" + json.dumps(user("first")).encode() + b"\r"
    gleanings = read(first, b"\xff\xfe", b"[" * 100_000, [], {"type": ["user"]}, user(7), user("\ud83d last"), b'{"ty')
    assert gleanings.messages == ["first", "? last"]


def test_a_100_mb_transcript_is_streamed_and_keeps_its_first_and_latest_words(tmp_path):
    path = tmp_path / "session.jsonl"
    with path.open("w") as file:
        print(json.dumps(user("the first")), file=file)
        print(json.dumps(user("x" * 3 * MAX_TRANSCRIPT_LINE_BYTES)), file=file)
        for number in range(8000):
            print(json.dumps(user(f"{number} {'y' * 10_000}")), file=file)
        print(json.dumps(user("the latest")), file=file)
    tracemalloc.start()
    try:
        with path.open("rb") as file:
            messages = read_transcript(file).messages
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert path.stat().st_size > 100e6 and peak < 30e6
    assert (messages[0], messages[-1]) == ("the first", "the latest")
