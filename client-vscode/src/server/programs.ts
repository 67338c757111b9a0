/** Finds and runs other programs, always by absolute path and never through a shell. */

import { spawn } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { createInterface } from "node:readline";
import * as vscode from "vscode";
import { log } from "../messages";

const WINDOWS = process.platform === "win32";
const SUFFIX = WINDOWS ? ".exe" : "";

export function workspaceFolders(): string[] {
  return (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
}

/** Version managers such as pyenv pick a program by the working directory, which only a trusted workspace may sway. */
export function workingDirectory(): string {
  return (vscode.workspace.isTrusted && workspaceFolders()[0]) || homedir();
}

export function inEnvironment(environment: string, name: string): string {
  return path.join(environment, WINDOWS ? "Scripts" : "bin", name + SUFFIX);
}

export function onPath(name: string): string[] {
  const file = name.endsWith(SUFFIX) ? name : name + SUFFIX;
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return folders.map((folder) => path.join(folder, file)).filter(mayRun);
}

/** The program that a setting names, if it is there and may be run. */
export function fromSetting(value: string): string | undefined {
  const root = workspaceFolders()[0] ?? homedir();
  const written = value
    .replace(/^(["'])(.*)\1$/, "$2")
    .replace(/^(~(?=[\\/])|\$\{userHome\})/, homedir)
    .replace(/^\$\{workspaceFolder\}/, () => root);
  return /[\\/]/.test(written) ? [path.resolve(root, written)].find(mayRun) : onPath(written)[0];
}

export function mayRun(program: string): boolean {
  return isExecutable(program) && (vscode.workspace.isTrusted || !workspaceFolders().some(holds(program)));
}

export function isExecutable(program: string): boolean {
  try {
    accessSync(program, constants.X_OK);
    return statSync(program).isFile();
  } catch {
    return false;
  }
}

function holds(file: string): (folder: string) => boolean {
  return (folder) => {
    const relative = path.relative(folder, file);
    return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
  };
}

export interface Outcome {
  ok: boolean;
  lines: string[];
}

/** Returns once the program has ended, even when `signal` ends it. */
export function run(
  program: string,
  args: string[],
  signal: AbortSignal,
  onLine?: (line: string) => void,
): Promise<Outcome> {
  const lines: string[] = [];
  const hear = (line: string) => {
    lines.push(line);
    onLine?.(line);
  };
  log.info(`Running ${[program, ...args].join(" ")}`);
  const child = spawn(program, args, { cwd: workingDirectory(), signal, stdio: "pipe", windowsHide: true });
  child.stdin.end();
  child.on("error", (error) => hear(error.message));
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on("line", hear);
  }
  return new Promise((resolve) => child.on("close", (status) => resolve({ ok: status === 0, lines })));
}
