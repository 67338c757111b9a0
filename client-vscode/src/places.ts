/** Where the user is, and taking them somewhere else. */

import * as vscode from "vscode";
import type { Location } from "vscode-languageclient/node";
import { inform, joinFacts, pickText } from "./messages";
import type { Entry, EntryReference, Place } from "./protocol";

export function activeFile(): string | undefined {
  const uri = vscode.window.activeTextEditor?.document.uri;
  return uri?.scheme === "file" ? uri.toString() : undefined;
}

export function editorOnFile(): vscode.TextEditor {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.uri.scheme !== "file") {
    throw new Error("first open a saved file of the project, and select the code in question.");
  }
  return editor;
}

/** Something in the project that a command is meant for. Undefined if the user will not say which. */
export async function currentProject(): Promise<string | undefined> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  const file = activeFile();
  if (file && (!folders.length || vscode.workspace.getWorkspaceFolder(vscode.Uri.parse(file)))) {
    return file;
  }
  if (!folders.length) {
    throw new Error("first open a project.");
  }
  return (folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick())?.uri.toString();
}

export function label(place: Place): string {
  return `${vscode.workspace.asRelativePath(vscode.Uri.parse(place.uri))}:${place.line + 1}`;
}

export async function open(place: Place): Promise<void> {
  const start = new vscode.Range(place.line, 0, place.line, 0);
  const editor = await vscode.window.showTextDocument(vscode.Uri.parse(place.uri), { selection: start });
  editor.revealRange(start, vscode.TextEditorRevealType.AtTop);
}

export async function chooseEntry(entries: (EntryReference & Partial<Entry>)[], placeHolder: string): Promise<void> {
  const items = entries.map((entry) => ({
    label: pickText(joinFacts(entry.id, entry.title)),
    description: pickText(joinFacts(entry.status !== "active" && entry.status, label(entry))),
    detail: entry.reason === entry.title ? undefined : pickText(entry.reason ?? ""),
    entry,
  }));
  const chosen = await vscode.window.showQuickPick(items, {
    placeHolder,
    matchOnDescription: true,
    matchOnDetail: true,
  });
  if (chosen) {
    await open(chosen.entry);
  }
}

export async function choosePlace(locations: Location[]): Promise<void> {
  const places = locations.map(({ uri, range }) => ({ uri, line: range.start.line }));
  if (!places.length) {
    return inform("this entry names no file that exists.");
  }
  const items = places.map((place) => ({ label: pickText(label(place)), place }));
  const chosen = items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, { placeHolder: "Go to" });
  if (chosen) {
    await open(chosen.place);
  }
}
