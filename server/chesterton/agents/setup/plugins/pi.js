const JUDGED = new Set(["edit", "write", "bash"]);

function stepsOf({ message }) {
  if (message?.role === "user") return [{ message: message.content }];
  if (message?.role === "toolResult") return [{ result: message.toolCallId, error: message.isError && message.content }];
  const blocks = message?.role === "assistant" ? message.content : [];
  return blocks.filter((b) => b.type === "toolCall").map((b) => ({ call: b.id, tool: b.name, input: b.arguments }));
}

export default function chesterton(pi) {
  let brief = "";
  const contexts = new Map();

  async function send(event, ctx, fields) {
    const answer = await ask(event, ctx.cwd, { session_id: ctx.sessionManager.getSessionId(), ...fields });
    if (answer.notice && ctx.hasUI) ctx.ui.notify(answer.notice, answer.failed ? "error" : "warning");
    else if (answer.notice) console.error(answer.notice);
    return answer;
  }

  pi.on("session_start", async (event, ctx) => {
    brief = (await send("SessionStart", ctx, { source: "startup" })).context ?? "";
  });

  pi.on("tool_call", async (event, ctx) => {
    if (!JUDGED.has(event.toolName)) return;
    const fields = { tool_name: event.toolName, tool_input: event.input, can_ask: ctx.hasUI };
    const { decision, reason, context } = await send("PreToolUse", ctx, fields);
    if (decision === "deny") return { block: true, reason };
    if (decision === "ask" && !(await ctx.ui.confirm("Allow this edit?", reason))) {
      return { block: true, reason: [`The user declined. ${reason}`, context].filter(Boolean).join("\n\n") };
    }
    if (context) contexts.set(event.toolCallId, context);
  });

  pi.on("tool_result", (event) => {
    const text = contexts.get(event.toolCallId);
    contexts.delete(event.toolCallId);
    if (text) return { content: [...event.content, { type: "text", text }] };
  });

  pi.on("session_before_compact", async (event, ctx) => {
    const { failed } = await send("PreCompact", ctx, { steps: event.branchEntries.flatMap(stepsOf) });
    // After an overflow, the session cannot go on without compacting.
    if (failed && event.reason !== "overflow") return { cancel: true };
  });

  pi.on("session_compact", async (event, ctx) => {
    brief = (await send("SessionStart", ctx, { source: "compact" })).context ?? brief;
  });

  // The brief is added to each request and not to the session, so it is never summarised or there twice.
  pi.on("context", ({ messages }) => {
    if (!brief) return;
    const summary = messages.find((message) => message.role === "compactionSummary");
    if (summary) {
      return { messages: messages.map((m) => (m === summary ? { ...m, summary: `${m.summary}\n\n${brief}` } : m)) };
    }
    const opening = { role: "custom", customType: "chesterton", content: brief, display: false, timestamp: 0 };
    return { messages: [opening, ...messages] };
  });
}
