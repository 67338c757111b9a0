/** The commands of the project's memory: creating its files, the brief, checkpoints and recall. */

import * as vscode from "vscode";
import { count, inform, joinFacts, pickText } from "./messages";
import { currentProject, label, open } from "./places";
import type { Recollection } from "./protocol";
import type { Connection } from "./server/connection";

export const SCHEME = "chesterton";

const LANGUAGES = [
  { label: "English", language: "en" },
  { label: "中文", language: "zh" },
];

/** What is in no file is shown as read-only source. A rendered preview would fetch the images that a log names. */
export class Memory implements vscode.TextDocumentContentProvider {
  private readonly pages = new Map<string, string>();
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;

  constructor(private readonly connection: Connection) {}

  provideTextDocumentContent(uri: vscode.Uri): string | undefined {
    return this.pages.get(uri.path);
  }

  async init(): Promise<void> {
    const uri = await currentProject();
    const chosen = uri && (await vscode.window.showQuickPick(LANGUAGES, { placeHolder: "The language of the files" }));
    if (!chosen) {
      return;
    }
    const { created } = await this.connection.ask("init", { uri, language: chosen.language });
    inform(created.length ? `created ${count(created.length, "file")}.` : "the project has all its files already.");
    const log = created.find((file) => file.endsWith("/DECISION_LOG.md"));
    if (log) {
      await open({ uri: log, line: 0 });
    }
  }

  async brief(): Promise<void> {
    const uri = await currentProject();
    if (uri) {
      await this.show("Brief", (await this.connection.ask("brief", { uri })).text);
    }
  }

  async checkpoint(): Promise<void> {
    const uri = await currentProject();
    const prompt = "What did you conclude? This may be left empty.";
    const typed =
      uri && (await vscode.window.showInputBox({ title: "Save a checkpoint", prompt, ignoreFocusOut: true }));
    if (typed !== undefined) {
      const { id } = await this.connection.ask("checkpoint", { uri, conclusion: typed.trim() || undefined });
      inform(`saved checkpoint ${id}.`);
    }
  }

  async recall(): Promise<void> {
    const uri = await currentProject();
    const prompt = "Ask the decisions, failures, notes and checkpoints, in English or Chinese.";
    const query = uri && (await vscode.window.showInputBox({ title: "Recall", prompt }))?.trim();
    if (!query) {
      return;
    }
    const { entries } = await this.connection.ask("recall", { uri, query });
    if (!entries.length) {
      return inform(`nothing recorded matches "${query}".`);
    }
    const items = entries.map((entry) => ({ ...recalledItem(entry), entry }));
    const options = { title: `Recall: ${query}`, placeHolder: "Best match first", matchOnDetail: true };
    const entry = (await vscode.window.showQuickPick(items, options))?.entry;
    if (entry) {
      await (entry.uri ? open({ uri: entry.uri, line: entry.line }) : this.show("Recalled", entry.text));
    }
  }

  private async show(name: string, text: string): Promise<void> {
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${name}.md` });
    this.pages.set(uri.path, text);
    this.changes.fire(uri);
    await vscode.window.showTextDocument(uri);
  }
}

function recalledItem({ id, title, status, text, date, source, uri, line }: Recollection): vscode.QuickPickItem {
  // The heading and the line with the date say only what the row has said already.
  const body = text.split("\n").filter((words) => !words.startsWith("#") && !(date && words.includes(date)));
  const detail = pickText(body.map((words) => words.replace(/^\s*[-*] /, "")).join(" "));
  return {
    label: pickText(joinFacts(id, title)),
    description: pickText(joinFacts(status !== "active" && status, date, source, !!uri && label({ uri, line }))),
    detail: detail === title ? undefined : detail,
  };
}
