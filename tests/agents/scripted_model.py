"""Runs an agent against a model on loopback that follows a script, and records what the agent sent it.

usage: python scripted_model.py JOB.json

This is a program of its own so that it can run, with the agent, in a network namespace that has only loopback.
A step of the script is `{"tool", "input"}` or `{"text"}`, and with `"full": true` reports a full context.
"""

import json
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

SUMMARY = "<state_snapshot>Some work was done.</state_snapshot>"


def responses_events(step, call, tokens):
    if "text" in step:
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": step["text"]}]}
    elif isinstance(step["input"], str):
        item = {"type": "custom_tool_call", "call_id": call, "name": step["tool"], "input": step["input"]}
    else:
        namespace, _, name = step["tool"].rpartition("__")
        item = {"type": "function_call", "call_id": call, "name": name, "arguments": json.dumps(step["input"])}
        item |= {"namespace": namespace} if namespace else {}
    usage = {"input_tokens": tokens, "output_tokens": 1, "total_tokens": tokens + 1}
    return [
        {"type": "response.created", "response": {"id": call}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": call, "usage": usage}},
    ]


def messages_events(step, call, tokens):
    if "text" in step:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": step["text"]}
    else:
        block = {"type": "tool_use", "id": call, "name": step["tool"], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(step["input"])}
    usage = {"input_tokens": tokens, "output_tokens": 1}
    message = {"id": call, "type": "message", "role": "assistant", "model": "scripted", "content": [], "usage": usage}
    return [
        {"type": "message_start", "message": message},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {
            "type": "message_delta",
            "delta": {"stop_reason": "end_turn" if "text" in step else "tool_use"},
            "usage": usage,
        },
        {"type": "message_stop"},
    ]


def gemini_events(step, call, tokens):
    part = {"text": step["text"]} if "text" in step else {"functionCall": {"name": step["tool"], "args": step["input"]}}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    return [{"candidates": [candidate], "usageMetadata": {"promptTokenCount": tokens, "totalTokenCount": tokens + 1}}]


def chat_events(step, call, tokens):
    message = {"role": "assistant", "content": step.get("text")}
    if "tool" in step:
        function = {"name": step["tool"], "arguments": json.dumps(step["input"])}
        message["tool_calls"] = [{"index": 0, "id": call, "type": "function", "function": function}]
    choice = {
        "index": 0,
        "delta": message,
        "message": message,
        "finish_reason": "stop" if "text" in step else "tool_calls",
    }
    usage = {"prompt_tokens": tokens, "completion_tokens": 1, "total_tokens": tokens + 1}
    return [{"id": call, "model": "scripted", "created": 0, "choices": [choice], "usage": usage}]


PROTOCOLS = {
    "/responses": responses_events,
    "/messages": messages_events,
    "ontent": gemini_events,
    "/completions": chat_events,
}


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        path, job = self.path.partition("?")[0], self.server.job
        protocol = next((events for ending, events in PROTOCOLS.items() if path.endswith(ending)), None)
        if protocol is None:
            return self.send_error(404)
        text = json.dumps(body, ensure_ascii=False)
        # Agents also ask for titles and summaries. Those requests offer no tools, or say what they are.
        aside = bool(job["aside"] and job["aside"] in text) or not body.get("tools")
        step = {"text": SUMMARY} if aside else job["steps"].pop(0) if job["steps"] else {"text": "Done."}
        self.server.requests.append({"aside": aside, "text": text})
        events = protocol(step, f"call{len(self.server.requests):05}", job["full"] if step.get("full") else 100)
        streamed = body.get("stream") or "stream" in path
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream" if streamed else "application/json")
        self.end_headers()
        for event in events:
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write((f"{name}data: {json.dumps(event)}\n\n" if streamed else json.dumps(event)).encode())
        if streamed and protocol is chat_events:
            self.wfile.write(b"data: [DONE]\n\n")
        return None

    def log_message(self, *_):
        pass


def raise_loopback():
    import fcntl
    import socket
    import struct

    set_flags, up = 0x8914, 0x1
    with socket.socket() as handle:
        fcntl.ioctl(handle, set_flags, struct.pack("16sH22x", b"lo", up))


def main(job):
    if job["isolated"]:
        raise_loopback()
    server = ThreadingHTTPServer(("127.0.0.1", 0), Model)
    server.job, server.requests = job, []
    Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}"
    for name, text in job["files"].items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        with Path(name).open("a", encoding="utf-8") as file:
            file.write(text.replace("MODEL_URL", url))
    environment = {name: value.replace("MODEL_URL", url) for name, value in job["environment"].items()}
    try:
        done = subprocess.run(
            job["command"], env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=300
        )
        status = done.returncode
    except subprocess.TimeoutExpired as expired:
        done, status = expired, None
    output = ((done.stdout or b"") + (done.stderr or b"")).decode(errors="replace")
    print(json.dumps({"status": status, "output": output, "requests": server.requests}))


if __name__ == "__main__":
    main(json.loads(Path(sys.argv[1]).read_bytes()))
