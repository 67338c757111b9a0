/** The status bar item: what the server is doing, or how the project and the open file stand. */

import * as vscode from "vscode";
import { count, joinFacts } from "../messages";
import type { Listing } from "../protocol";
import type { State } from "../server/connection";

const BUSY: Partial<Record<State, [text: string, tooltip: string]>> = {
  installing: ["$(loading~spin) Chesterton", "Installing the server"],
  failed: ["$(error) Chesterton", "The server is not running, so nothing is being checked"],
};

export class Status {
  private readonly item = vscode.window.createStatusBarItem("chesterton", vscode.StatusBarAlignment.Left);
  /** Only the first check gets a spinner, which would otherwise flicker with every keystroke. */
  private checkedOnce = false;

  constructor() {
    this.item.name = "Chesterton";
    this.item.command = "chesterton.records.focus";
  }

  show(state: State, listing: Listing | undefined): void {
    this.checkedOnce = !!listing && (this.checkedOnce || !listing.projects.some((project) => project.checking));
    const words = BUSY[state] ?? (listing && summary(listing, this.checkedOnce));
    this.item.backgroundColor = state === "failed" ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
    if (words) {
      [this.item.text, this.item.tooltip] = words;
      this.item.show();
    } else {
      this.item.hide();
    }
  }

  dispose(): void {
    this.item.dispose();
  }
}

/** A project that does not use Chesterton gets no item. */
function summary({ entries, projects }: Listing, checkedOnce: boolean): [text: string, tooltip: string] | undefined {
  const broken = projects.find((project) => project.error)?.error;
  if (broken) {
    return ["$(error) Chesterton", `The project is not being checked: ${broken}`];
  }
  const errors = projects.reduce((sum, project) => sum + project.errors, 0);
  const warnings = projects.reduce((sum, project) => sum + project.warnings, 0);
  if (!errors && !warnings && !projects.some((project) => project.hasLog)) {
    return undefined;
  }
  if (!checkedOnce) {
    return ["$(loading~spin) Chesterton", "Checking the project"];
  }
  const linked = entries.filter((entry) => entry.linked && entry.status === "active").length;
  const text = joinFacts(
    linked > 0 && `${count(linked, "record")} here`,
    errors + warnings > 0 && count(errors + warnings, "finding"),
  );
  const tooltip =
    `Chesterton: ${count(linked, "record")} in force for this file. ` +
    `${count(errors, "error")} and ${count(warnings, "warning")} in the project.`;
  return [`$(shield) ${text || "Chesterton"}`, tooltip];
}
