/** The one-click install, and the offer of it. */

import * as vscode from "vscode";
import { complain, describe, inform, openSetting, SHOW_LOG } from "../messages";
import type { Connection } from "./connection";
import type { Installs } from "./installs";

/** Only a hint that the project wants Chesterton. Finding its logs is the server's job. */
const SIGNS_OF_USE =
  "**/{chesterton.toml,DECISION_LOG.md,DECISIONS.md,decisions.md,FAILURES.md,决策日志.md,adr/*.md,decisions/*.md}";

export class Setup {
  private installing = false;

  constructor(
    private readonly connection: Connection,
    private readonly installs: Installs,
  ) {}

  /** Other projects are left in peace: there the offer is in the side view alone. */
  async offer(): Promise<void> {
    if (this.connection.state !== "missing") {
      return;
    }
    if ((await vscode.workspace.findFiles(SIGNS_OF_USE, "**/{node_modules,.venv,venv}/**", 1)).length) {
      inform("this project records its decisions, but the server that checks them is not installed.", {
        Install: () => this.install(),
        ...openSetting("serverPath"),
      });
    }
  }

  async install(): Promise<void> {
    if (this.installing) {
      return;
    }
    this.installing = true;
    const cancel = new AbortController();
    try {
      await this.connection.whileInstalling(() => this.installWithProgress(cancel));
      await this.connection.restart();
      inform("the server is installed.");
    } catch (error) {
      if (!cancel.signal.aborted) {
        complain(describe(error), { "Try again": () => this.install(), ...openSetting("pythonPath"), ...SHOW_LOG });
      }
    } finally {
      this.installing = false;
    }
  }

  private async installWithProgress(cancel: AbortController): Promise<void> {
    const location = vscode.ProgressLocation.Notification;
    await vscode.window.withProgress({ location, title: "Installing Chesterton", cancellable: true }, (bar, token) => {
      token.onCancellationRequested(() => cancel.abort());
      return this.installs.add((step) => bar.report({ message: `${step}…` }), cancel.signal);
    });
  }
}
