/** Marks protected code in the gutter: a shield on its first line, and a rail down the rest. */

import * as vscode from "vscode";
import type { Mark } from "../protocol";
import type { Connection } from "../server/connection";

export class Gutter {
  private readonly shield: vscode.TextEditorDecorationType;
  private readonly rail: vscode.TextEditorDecorationType;

  constructor(
    context: vscode.ExtensionContext,
    private readonly connection: Connection,
  ) {
    const decoration = (icon: string) =>
      vscode.window.createTextEditorDecorationType({
        gutterIconPath: context.asAbsolutePath(`media/${icon}.svg`),
        gutterIconSize: "contain",
        overviewRulerColor: "#c58a1a80",
        overviewRulerLane: vscode.OverviewRulerLane.Left,
        rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
      });
    this.shield = decoration("shield");
    this.rail = decoration("rail");
    context.subscriptions.push(this.shield, this.rail);
  }

  async refresh(): Promise<void> {
    await Promise.all(vscode.window.visibleTextEditors.map((editor) => this.decorate(editor)));
  }

  private async decorate(editor: vscode.TextEditor): Promise<void> {
    const { uri, version } = editor.document;
    const wanted = vscode.workspace.getConfiguration("chesterton").get("gutterMarks") && uri.scheme === "file";
    const ask = wanted && this.connection.state === "running";
    const marks = ask ? (await this.connection.ask("marks", { uri: uri.toString() })).marks : [];
    // An edit made meanwhile has asked for another refresh.
    if (editor.document.version === version) {
      const { first, rest } = linesOf(marks.filter((mark) => mark.protected));
      editor.setDecorations(this.shield, first.map(startOf));
      editor.setDecorations(this.rail, rest.map(startOf));
    }
  }
}

function linesOf(marks: Mark[]): { first: number[]; rest: number[] } {
  const first = new Set(marks.map((mark) => mark.range.start.line));
  const rest = new Set<number>();
  for (const { start, end } of marks.map((mark) => mark.range)) {
    const last = end.character ? end.line : end.line - 1;
    for (let line = start.line + 1; line <= last; line++) {
      rest.add(line);
    }
  }
  return { first: [...first], rest: [...rest].filter((line) => !first.has(line)) };
}

function startOf(line: number): vscode.Range {
  return new vscode.Range(line, 0, line, 0);
}
