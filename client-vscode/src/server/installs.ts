/** The extension's own environments, made from the wheel that it carries. */

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";
import { log } from "../messages";
import { fromSetting, inEnvironment, onPath, run } from "./programs";

const PYTHONS = ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11", "py"];
const NEW_ENOUGH = "import sys; sys.exit(sys.version_info < (3, 11))";
const PREFIX = "server-";
/** Written last, so that an interrupted install is never used. It holds the wheel's digest. */
const RECEIPT = "installed";
/** Another window may still be running the previous one. */
const KEPT = 2;
/** Another window may be at work on a younger one. */
const ABANDONED_MILLISECONDS = 24 * 60 * 60 * 1000;

export class Installs {
  private readonly home: string;
  private readonly wheels: string;

  constructor(context: vscode.ExtensionContext) {
    this.home = context.globalStorageUri.fsPath;
    this.wheels = context.asAbsolutePath(path.join("dist", "wheel"));
  }

  /** Newest first. */
  servers(): string[] {
    return this.environments().map((environment) => inEnvironment(environment, "chesterton"));
  }

  /** Whether this is a server of ours that came with another release of the extension. */
  isOutdated(server: string): boolean {
    const environment = this.environments().find((one) => inEnvironment(one, "chesterton") === server);
    return environment !== undefined && readFileSync(path.join(environment, RECEIPT), "utf8") !== this.digest();
  }

  /** Each install has a new folder, so one that fails or is cancelled leaves the last one working. */
  async add(report: (step: string) => void, signal: AbortSignal): Promise<void> {
    report("looking for Python");
    const python = await findPython(signal);
    await mkdir(this.home, { recursive: true });
    const environment = await mkdtemp(path.join(this.home, PREFIX));
    try {
      report("creating an environment");
      await createEnvironment(python, environment, signal);
      await installWheel(this.wheel(), environment, report, signal);
      await writeFile(path.join(environment, RECEIPT), this.digest());
    } catch (error) {
      await remove(environment);
      throw error;
    }
    await Promise.all([...this.environments().slice(KEPT), ...this.abandoned()].map(remove));
  }

  private folders(): string[] {
    const names = existsSync(this.home) ? readdirSync(this.home) : [];
    return names.filter((name) => name.startsWith(PREFIX)).map((name) => path.join(this.home, name));
  }

  private environments(): string[] {
    const finished = (environment: string) => statSync(path.join(environment, RECEIPT)).mtimeMs;
    return this.folders()
      .filter(isFinished)
      .sort((a, b) => finished(b) - finished(a));
  }

  /** Left by a window that was closed in the middle of an install. */
  private abandoned(): string[] {
    const cutoff = Date.now() - ABANDONED_MILLISECONDS;
    return this.folders().filter((folder) => !isFinished(folder) && statSync(folder).mtimeMs < cutoff);
  }

  private wheel(): string {
    return path.join(this.wheels, ...readdirSync(this.wheels));
  }

  private digest(): string {
    return createHash("sha256").update(readFileSync(this.wheel())).digest("hex");
  }
}

function isFinished(environment: string): boolean {
  return existsSync(path.join(environment, RECEIPT));
}

async function findPython(signal: AbortSignal): Promise<string> {
  const setting = vscode.workspace.getConfiguration("chesterton").get("pythonPath", "").trim();
  for (const python of setting ? [fromSetting(setting)] : PYTHONS.flatMap(onPath)) {
    if (python && (await run(python, ["-I", "-c", NEW_ENOUGH], signal)).ok) {
      return python;
    }
  }
  throw new Error(
    setting
      ? `the setting chesterton.pythonPath is "${setting}", which is not Python 3.11 or later. Correct it, or clear it.`
      : "the server needs Python 3.11 or later, and PATH has none. Install one, or set chesterton.pythonPath.",
  );
}

async function createEnvironment(python: string, environment: string, signal: AbortSignal): Promise<void> {
  if (!(await run(python, ["-I", "-m", "venv", environment], signal, (line) => log.info(line))).ok) {
    throw new Error(
      `${python} could not create an environment. On Debian and Ubuntu, install the package python3-venv. ` +
        "Or set chesterton.pythonPath to another Python.",
    );
  }
}

async function installWheel(
  wheel: string,
  environment: string,
  report: (step: string) => void,
  signal: AbortSignal,
): Promise<void> {
  // `--no-user` overrides a `user = true` in pip's settings, which no environment accepts.
  const pip = ["-I", "-m", "pip", "install", "--no-input", "--no-user", "--disable-pip-version-check", wheel];
  const { ok, lines } = await run(inEnvironment(environment, "python"), pip, signal, (line) => {
    log.info(line);
    const name = /^Collecting ([\w.-]+)/.exec(line)?.[1];
    if (name || line.startsWith("Installing collected")) {
      report(name ? `fetching ${name}` : "unpacking");
    }
  });
  if (!ok) {
    const cause = lines.findLast((line) => /^error:/i.test(line))?.replace(/^error: */i, "") ?? "see the log";
    throw new Error(
      `pip could not install the server's dependencies (${cause}). ` +
        "Check the network, and pip's proxy and index settings, then try again.",
    );
  }
}

async function remove(environment: string): Promise<void> {
  await rm(environment, { recursive: true, force: true }).catch((error) => log.warn(`${error}`));
}
