// Written by `chesterton setup`, which replaces it. `chesterton setup AGENT --undo` removes it.
import { spawn } from "node:child_process";

const COMMAND = ["chesterton", "hook"];
const TIMEOUT_MS = 120_000;

// Never rejects: both agents take an error in a plugin to mean "block the tool".
function ask(event, cwd, fields) {
  return new Promise((resolve) => {
    const fail = (why) => resolve({ failed: true, notice: `Chesterton: its ${event} hook did not run: ${why}` });
    try {
      const child = spawn(COMMAND[0], COMMAND.slice(1), { cwd, timeout: TIMEOUT_MS, windowsHide: true });
      let output = "";
      let errors = "";
      child.stdout.setEncoding("utf8").on("data", (text) => (output += text));
      child.stderr.setEncoding("utf8").on("data", (text) => (errors += text));
      child.on("error", (error) => fail(error.message));
      child.on("close", (status, signal) => {
        if (status !== 0) return fail(errors.trim() || `it ended with ${signal ?? status}`);
        try {
          resolve(JSON.parse(output || "{}"));
        } catch (error) {
          fail(error.message);
        }
      });
      // A hook that ends without reading its input is reported above.
      child.stdin.on("error", () => {});
      child.stdin.end(JSON.stringify({ hook_event_name: event, cwd, ...fields }));
    } catch (error) {
      fail(error.message);
    }
  });
}
