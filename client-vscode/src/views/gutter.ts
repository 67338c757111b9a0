/**
 * Marks protected code with a tint, and a shield in the gutter of its first line.
 * The other lines get no icon, because VS Code sets no breakpoint on a click that lands on one.
 */

import * as vscode from "vscode";
import type { Mark } from "../protocol";
import type { Connection } from "../server/connection";

export class Gutter {
  private readonly shield: vscode.TextEditorDecorationType;
  private readonly tint = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("chesterton.protectedBackground"),
    overviewRulerColor: new vscode.ThemeColor("chesterton.protectedOverviewRuler"),
    overviewRulerLane: vscode.OverviewRulerLane.Left,
  });

  constructor(
    context: vscode.ExtensionContext,
    private readonly connection: Connection,
  ) {
    this.shield = vscode.window.createTextEditorDecorationType({
      gutterIconPath: context.asAbsolutePath("media/shield.svg"),
      gutterIconSize: "contain",
      rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
    });
    context.subscriptions.push(this.shield, this.tint);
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
      const blocks = marks.filter((mark) => mark.protected).map(linesOf);
      const firstLines = blocks.map(({ start }) => new vscode.Range(start, start));
      editor.setDecorations(this.shield, firstLines);
      editor.setDecorations(this.tint, blocks);
    }
  }
}

function linesOf({ range: { start, end } }: Mark): vscode.Range {
  return new vscode.Range(start.line, 0, Math.max(start.line, end.character ? end.line : end.line - 1), 0);
}
