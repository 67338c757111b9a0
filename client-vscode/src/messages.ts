/** Wording and notifications. Text from a log or a program stays text: it cannot become a link, a command or an icon. */

import * as vscode from "vscode";

export const log = vscode.window.createOutputChannel("Chesterton", { log: true });

/** Buttons, by label. */
export type Actions = Record<string, () => unknown>;

export const SHOW_LOG: Actions = { "Show log": () => log.show(true) };

export function openSetting(name: string): Actions {
  return {
    "Open settings": () => vscode.commands.executeCommand("workbench.action.openSettings", `chesterton.${name}`),
  };
}

export function inform(message: string, actions: Actions = {}): void {
  void notify(vscode.window.showInformationMessage, message, actions);
}

export function complain(message: string, actions: Actions = {}): void {
  log.error(message);
  void notify(vscode.window.showErrorMessage, message, actions);
}

async function notify(
  show: (message: string, ...labels: string[]) => Thenable<string | undefined>,
  message: string,
  actions: Actions,
): Promise<void> {
  const label = await show(`Chesterton: ${withoutLinks(message)}`, ...Object.keys(actions));
  await reporting(() => label && actions[label]?.());
}

/** Runs what the user asked for, and tells them if it fails. */
export async function reporting(work: () => unknown): Promise<unknown> {
  try {
    return await work();
  } catch (error) {
    complain(describe(error));
    return undefined;
  }
}

export function describe(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Notifications and prompts turn `[text](command:…)` into a link, and offer no escape for it. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

/** One line for a pick list, where `$(name)` would be an icon. */
export function pickText(text: string): string {
  return text.replace(/\s+/g, " ").trim().replaceAll("$(", "$\u200b(");
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function joinFacts(...facts: (string | false | undefined)[]): string {
  return facts.filter(Boolean).join(" · ");
}
