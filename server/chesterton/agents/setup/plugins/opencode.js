const JUDGED = new Set(["edit", "multiedit", "write", "apply_patch", "patch", "bash"]);

function stepsOf({ info, parts }) {
  return parts.flatMap((part) => {
    if (part.type === "text" && info.role === "user" && !part.synthetic) return [{ message: part.text }];
    if (part.type !== "tool") return [];
    const { input, error, output, metadata } = part.state;
    const failure = error ?? (metadata?.exit ? `exit ${metadata.exit}: ${output}` : undefined);
    return [{ call: part.callID, tool: part.tool, input, result: part.callID, error: failure }];
  });
}

export const Chesterton = async ({ client, directory }) => {
  const briefs = new Map();
  const contexts = new Map();

  function tell(message) {
    console.error(message);
    client.tui.showToast({ body: { message, variant: "error" } }).catch(() => {});
  }

  async function send(event, session_id, fields) {
    const answer = await ask(event, directory, { session_id, ...fields });
    if (answer.notice) tell(answer.notice);
    return answer;
  }

  function refresh(session, source) {
    const brief = send("SessionStart", session, { source }).then((answer) => answer.context);
    briefs.set(session, brief);
    return brief;
  }

  return {
    "experimental.chat.system.transform": async ({ sessionID }, output) => {
      const brief = sessionID && (await (briefs.get(sessionID) ?? refresh(sessionID, "startup")));
      if (brief) output.system.push(brief);
    },

    "tool.execute.before": async ({ tool, sessionID, callID }, { args }) => {
      if (!JUDGED.has(tool)) return;
      const { decision, reason, context } = await send("PreToolUse", sessionID, { tool_name: tool, tool_input: args });
      if (decision === "deny") throw new Error(reason);
      if (context) contexts.set(callID, context);
    },

    "tool.execute.after": async ({ callID }, output) => {
      if (contexts.has(callID)) output.output += `\n\n${contexts.get(callID)}`;
      contexts.delete(callID);
    },

    "experimental.session.compacting": async ({ sessionID }, output) => {
      try {
        const { data } = await client.session.messages({ path: { id: sessionID }, throwOnError: true });
        await send("PreCompact", sessionID, { steps: data.flatMap(stepsOf) });
      } catch (error) {
        tell(`Chesterton: the checkpoint before compaction FAILED: ${error.message}`);
      }
      const brief = await refresh(sessionID, "compact");
      if (brief) output.context.push(brief);
    },
  };
};
