import * as vscode from "vscode";
import type { Range } from "vscode-languageclient/node";

/** A range that stays on its text while a prompt is open and the file is edited or formatted on save. */
export class Anchor {
  private start: number;
  private end: number;
  private readonly listener: vscode.Disposable;

  constructor(
    private readonly document: vscode.TextDocument,
    { start, end }: Range,
  ) {
    this.start = document.offsetAt(new vscode.Position(start.line, start.character));
    this.end = document.offsetAt(new vscode.Position(end.line, end.character));
    this.listener = vscode.workspace.onDidChangeTextDocument((event) => {
      if (event.document === document) {
        event.contentChanges.forEach(this.follow, this);
      }
    });
  }

  get range(): Range {
    return { start: this.document.positionAt(this.start), end: this.document.positionAt(this.end) };
  }

  [Symbol.dispose](): void {
    this.listener.dispose();
  }

  private follow({ rangeOffset: from, rangeLength, text }: vscode.TextDocumentContentChangeEvent): void {
    const to = from + rangeLength;
    const growth = text.length - rangeLength;
    this.start = this.start >= to ? this.start + growth : Math.min(this.start, from);
    this.end = Math.max(this.start, this.end <= from ? this.end : Math.max(this.end, to) + growth);
  }
}
