/** Chooses the server: the setting, then the project's environment, then PATH, then the extension's own install. */

import * as path from "node:path";
import * as vscode from "vscode";
import { log } from "../messages";
import type { Installs } from "./installs";
import { fromSetting, inEnvironment, isExecutable, mayRun, onPath, run, workspaceFolders } from "./programs";

const NAME = "chesterton";
const ENVIRONMENTS = [".venv", "venv", "env"];
const PROBE_MILLISECONDS = 60_000;

export class BadSetting extends Error {}

export async function locateServer(installs: Installs): Promise<string | undefined> {
  const setting = vscode.workspace.getConfiguration("chesterton").get("serverPath", "").trim();
  if (setting) {
    return chosenServer(setting);
  }
  const inProject = workspaceFolders().flatMap((folder) =>
    ENVIRONMENTS.map((environment) => inEnvironment(path.join(folder, environment), NAME)),
  );
  const own = installs.servers().filter(isExecutable);
  for (const candidate of new Set([...inProject.filter(mayRun), ...onPath(NAME), ...own])) {
    if (await works(candidate)) {
      return candidate;
    }
  }
  return undefined;
}

/** A setting that is wrong is reported: running some other server instead would hide the mistake. */
async function chosenServer(setting: string): Promise<string> {
  const program = fromSetting(setting);
  if (program && (await works(program))) {
    return program;
  }
  const absent = vscode.workspace.isTrusted ? "an executable file" : "an executable outside this untrusted workspace";
  throw new BadSetting(
    `the setting chesterton.serverPath is "${setting}", which is not ${program ? "a working server" : absent}. ` +
      "Point it at the chesterton command, or clear it.",
  );
}

/** A version manager's shim, or an environment whose Python was removed, is there but does not run. */
async function works(program: string): Promise<boolean> {
  const { ok, lines } = await run(program, ["serve", "--help"], AbortSignal.timeout(PROBE_MILLISECONDS));
  if (ok && lines.some((line) => line.includes("--stdio"))) {
    return true;
  }
  log.warn([`${program} is not a working server.`, ...lines].join("\n"));
  return false;
}
