"""The real server over stdio, driven by the SDK's client."""

import json
import os
from contextlib import asynccontextmanager

from mcp import Client, StdioServerParameters

from tests.agents.shop import CONFIG, FACT, GOAL, LOG, ORDERS, TOML_REASON, edit, hook, write
from tests.support.tools import CHESTERTON

TOOLS = {"record", "recall", "consolidate", "bridge", "recover", "checkpoint", "verify", "why", "check"}


class Agent:
    def __init__(self, client):
        self.client = client
        self.called = set()
        self.heard = []

    async def call(self, tool, *, fails=False, **arguments):
        result = await self.client.call_tool(tool, arguments)
        self.called.add(tool)
        self.heard.append(result.model_dump_json())
        text = result.content[0].text
        assert fails is None or bool(result.is_error) == fails, text
        return text if result.is_error or tool == "recover" else json.loads(text)


@asynccontextmanager
async def connect(repo):
    server = StdioServerParameters(
        command=CHESTERTON[0], args=[*CHESTERTON[1:], "mcp"], cwd=repo.root, env=dict(os.environ)
    )
    async with Client(server) as client:
        yield Agent(client)


async def test_every_tool(shop):
    async with connect(shop) as agent:
        listed = (await agent.client.list_tools()).tools
        assert {tool.name for tool in listed} == TOOLS
        assert all("Call it" in tool.description and len(tool.description) < 2000 for tool in listed)

        await agent.call("record", kind="goal", text=GOAL)
        await agent.call("record", kind="fact", text=FACT, files=[str(shop.root / "src/orders.py")])
        rule = {"Forbid import": "tenacity"}
        (decision,) = (await agent.call("record", kind="decision", text="不重试", reason="限流", fields=rule))[
            "entries"
        ]
        assert decision["id"] == "DEC-0003" and decision["text"].strip() in shop.read("DECISION_LOG.md")

        await agent.call("checkpoint", messages=["Spare Rotterdam"], files=["src/orders.py"], questions=["Which port?"])
        brief = await agent.call("recover")
        assert all(words in brief for words in (GOAL, FACT, "Spare Rotterdam", "Which port?"))
        assert (await agent.call("recall", query="installed systems"))["entries"][0]["id"] == "DEC-0001"
        assert (await agent.call("why", path="src/orders.py", line=2))["entries"][0]["id"] == "DEC-0002"
        marks = json.dumps(await agent.call("verify", goal=GOAL, constraints=["DEC-0099"]))
        assert '"right"' in marks and '"wrong"' in marks

        assert (await agent.call("check"))["findings"] == []
        proposed = await agent.call("check", contents={"src/config.py": "import tenacity\n"})
        assert proposed["refused"] and [finding["entry"] for finding in proposed["findings"]] == ["DEC-0003"]
        waived = await agent.call("check", contents={"src/a.py": "import yaml  # chesterton: allow DEC-0001 easier\n"})
        assert waived["refused"] and shop.read("src/config.py") == CONFIG

        shop.write({"HANDOVER.md": "## Confirmed facts\n- The gateway wants mutual TLS\n", "AGENTS.md": "Be brief.\n"})
        assert len((await agent.call("bridge", direction="import", path="HANDOVER.md"))["entries"]) == 1
        await agent.call("bridge", direction="export")
        exported = shop.read("AGENTS.md")
        assert exported.startswith("Be brief.\n") and "mutual TLS" in exported and "Rotterdam" not in exported

        await agent.call("record", kind="failure", text="The old proxy drops headers", fields={"Until": "2020-01-01"})
        assert "FAIL-0001" in json.dumps(await agent.call("consolidate", apply=True))
        assert "old proxy" not in shop.read("FAILURES.md")
        await agent.call("consolidate", restore="FAIL-0001")
        assert "old proxy" in shop.read("FAILURES.md")
        assert agent.called == TOOLS


async def test_an_agents_successor_is_only_proposed_and_bad_input_is_explained(shop):
    async with connect(shop) as agent:
        for fields in ({"Supersedes": "DEC-0001", "Status": "active"}, {"取代": "DEC-0001"}):
            (entry,) = (await agent.call("record", kind="decision", text="Use YAML", fields=fields))["entries"]
            assert entry["status"] == "proposed"
        assert TOML_REASON in json.dumps(await agent.call("check", contents={"src/a.py": "import yaml\n"}))

        log = shop.read("DECISION_LOG.md")
        assert "outside the project" in await agent.call("why", path="../x", fails=True)
        assert "outside the project" in await agent.call("bridge", direction="export", path="../x.md", fails=True)
        assert "title" in await agent.call("record", kind="decision", text=" ", fails=True)
        assert "kind" in await agent.call("record", kind="wish", text="x", fails=True)
        assert "nope" in await agent.call("check", base="nope", fails=True)
        assert shop.read("DECISION_LOG.md") == log


async def test_arguments_are_read_as_they_were_meant_or_refused(shop):
    async with connect(shop) as agent:
        (note,) = (await agent.call("record", kind="excluded", text="Redis", reason="no host", pin=True))["entries"]
        assert note["title"] == "Redis (no host)" and "Pinned: yes" in note["text"]
        saved = await agent.call("checkpoint", conclusion="The port is 8443", files="src/orders.py", questions=None)
        assert saved["added"]["conclusions"] == saved["added"]["files"] == 1
        assert (await agent.call("why", path="src/orders.py:2", wait_for_previous=True))["entries"][0][
            "id"
        ] == "DEC-0002"
        marks = await agent.call("verify", answers={"constraints": "No Redis host"})
        assert marks["answers"]["constraints"]["missed"] == []
        assert (await agent.call("check", path="src/config.py", content="import yaml\n"))["refused"]
        assert (await agent.call("check", content={"src/config.py": "import yaml\n"}))["refused"]
        assert not (await agent.call("check", path="src/config.py", content=CONFIG))["refused"]

        assert "needs one `path`" in await agent.call("check", content="import yaml\n", fails=True)
        assert "they are messages" in await agent.call("checkpoint", summary="Lost", fails=True)
        assert "Source" in await agent.call("record", kind="fact", text="x", fields={"Source": "user"}, fails=True)


PRIVATE = """
## DEC-0003: The Zanzibar contract pins the client
- Context: Zanzibar pays for the gateway, so no httpx.
- Constraints: No httpx for Zanzibar.
- Files: `src/**`, `src/zanzibar_gone.py`
- Forbid import: `requests`
- Forbid text: `(Zanzibar`
- Protect: `src/config.py::load`
- Pinned: yes
- Private: yes

## DEC-0004: The Zanzibar trial
- Until: 2020-01-01
- Private: yes
"""


def keep_secrets(shop):
    shop.commit({"DECISION_LOG.md": LOG + PRIVATE})
    for kind in ("decision", "failure", "goal", "fact", "excluded", "criterion", "next"):
        done = shop.run("record", kind, f"Zanzibar gateway {kind}", "--private", "--pin", "--files", "src/config.py")
        assert done.returncode == 0, done.stderr


async def test_no_private_text_leaves_through_a_tool(shop):
    keep_secrets(shop)
    async with connect(shop) as agent:
        refused = await agent.call("check", contents={"src/config.py": "import requests, httpx\n"})
        assert refused["refused"] and "DEC-0003" in {finding["entry"] for finding in refused["findings"]}
        await agent.call("check")
        await agent.call("check", contents={"DECISION_LOG.md": LOG})
        await agent.call("record", kind="fact", text="Zanzibar again", private=True)
        await agent.call("record", kind="decision", text="Open up", fields={"Supersedes": "DEC-0003"})
        await agent.call("checkpoint", files=["src/config.py"])
        await agent.call("recover", paths=["src/config.py"], budget=50_000)
        await agent.call("verify", goal="gateway", constraints="DEC-0003", next="gateway", paths=["src/config.py"])
        await agent.call("why", path="src/config.py")
        for query in ("gateway", "DEC-0003", "contract"):
            await agent.call("recall", query=query)
        for path in ("DECISION_LOG.md", *(f".git/chesterton/private/{name}.md" for name in ("STAGING", "FAILURES"))):
            await agent.call("bridge", direction="import", path=path, fails=None)
        await agent.call("bridge", direction="export")
        for arguments in ({}, {"apply": True}, {"restore": "DEC-0004"}):
            await agent.call("consolidate", fails=None, **arguments)
        await agent.call("recover")
        assert agent.called == TOOLS
        assert [said for said in (*agent.heard, shop.read("AGENTS.md")) if "zanzibar" in said.lower()] == []

        shop.write({".git/chesterton/settings.toml": "share_private = true\n"})
        assert "Zanzibar" in json.dumps(await agent.call("why", path="src/config.py"))


def test_no_private_text_leaves_through_a_hook_or_the_brief(shop):
    keep_secrets(shop)
    given = {"tool_name": "write_file", "tool_input": {"file_path": "src/config.py", "content": CONFIG}}
    said = [
        hook(shop, "pi", "PreCompact", steps=[{"call": "1", "tool": "edit", "input": {"path": "src/config.py"}}]),
        hook(shop, "claude", "SessionStart", source="compact"),
        hook(shop, "hermes", "pre_llm_call"),
        hook(shop, "gemini", "AfterTool", **given),
        hook(shop, "vibe", "post_tool", **given),
        write(shop, "src/orders.py", "import httpx\n" + ORDERS),
        write(shop, "DECISION_LOG.md", LOG),
        write(shop, "DECISION_LOG.md", LOG + PRIVATE.replace("- Private: yes\n", "")),
        edit(shop, "src/config.py", "loads(text)", "loads(text.strip())"),
        refused := write(shop, "src/a.py", "import requests\n"),
        stopped := hook(shop.write({"src/a.py": "import requests\n"}), "claude", "Stop"),
        shop.run("hook", "--agent", "aider", "--check", "src/a.py", "DECISION_LOG.md"),
        shop.read(".chesterton/brief.md"),
        shop.run("recover", "--for", "src/config.py"),
    ]
    assert refused.decision == "deny" and stopped.decision == "block" and "DEC-0003" in refused.reason
    assert [answer for answer in said if "zanzibar" in str(answer).lower()] == []
