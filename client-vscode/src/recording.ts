/** Recording a selection: the prompts, the write, and showing the new entry. Cancelling a prompt writes nothing. */

import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { Anchor } from "./anchor";
import { complain, describe, withoutLinks } from "./messages";
import { editorOnFile, open } from "./places";
import type { Place, Selection } from "./protocol";
import type { Connection } from "./server/connection";

const RELOAD_MILLISECONDS = 10_000;
const POLL_MILLISECONDS = 25;

const WORDING = {
  decision: {
    command: "recordDecision",
    title: "What was decided?",
    reason: "Why? Whoever is about to change this code will read it.",
  },
  failure: {
    command: "recordFailure",
    title: "What was tried, and failed?",
    reason: "What is the lesson? Whoever tries it again will read it.",
  },
} as const;

const NOTE_KINDS = [
  { noteKind: "fact", label: "Confirmed fact", description: "Something found to be true" },
  { noteKind: "excluded", label: "Excluded approach", description: "Something not to try" },
  { noteKind: "next", label: "Next step", description: "What to do first on coming back" },
  { noteKind: "progress", label: "Progress", description: "What is done so far" },
  { noteKind: "criterion", label: "Done criterion", description: "How to tell that the task is finished" },
  { noteKind: "goal", label: "Goal", description: "What the task is for" },
];

export function currentSelection(): Selection {
  const { document, selection } = editorOnFile();
  return { uri: document.uri.toString(), range: { start: selection.start, end: selection.end } };
}

export async function recordEntry(
  connection: Connection,
  kind: keyof typeof WORDING,
  selection: Selection,
  typed?: { title: string; reason: string },
): Promise<void> {
  using anchor = await anchorOf(selection);
  const wording = WORDING[kind];
  const heading = selection.protect ? "Record and protect" : `Record as ${kind}`;
  const target = await connection.ask("recordTarget", { ...selection, kind });
  const title = await promptForRequired(`${heading} (1/2)`, wording.title, typed?.title ?? target.title, target.uri);
  if (title === undefined) {
    return;
  }
  const reason = await prompt({ title: `${heading} (2/2)`, prompt: wording.reason, value: typed?.reason });
  if (reason === undefined) {
    return;
  }
  await write(
    target.uri,
    () => connection.ask(wording.command, { ...selection, range: anchor.range, title, reason }),
    () => recordEntry(connection, kind, { ...selection, range: anchor.range }, { title, reason }),
  );
}

export async function recordNote(connection: Connection, selection: Selection, typed = ""): Promise<void> {
  using anchor = await anchorOf(selection);
  const options = { title: "Record as task note (1/2)", placeHolder: "What kind of note?", ignoreFocusOut: true };
  const chosen = await vscode.window.showQuickPick(NOTE_KINDS, options);
  if (!chosen) {
    return;
  }
  const kind = chosen.noteKind;
  const target = await connection.ask("recordTarget", { ...selection, kind });
  const text = await promptForRequired("Record as task note (2/2)", `${chosen.description}.`, typed, target.uri);
  if (text === undefined) {
    return;
  }
  await write(
    target.uri,
    () => connection.ask("recordNote", { uri: selection.uri, range: anchor.range, kind, text }),
    () => recordNote(connection, { ...selection, range: anchor.range }, text),
  );
}

async function anchorOf({ uri, range }: Selection): Promise<Anchor> {
  return new Anchor(await vscode.workspace.openTextDocument(vscode.Uri.parse(uri)), range);
}

/** It stays open when the user goes elsewhere to copy something. */
async function prompt(options: vscode.InputBoxOptions): Promise<string | undefined> {
  return (await vscode.window.showInputBox({ ...options, ignoreFocusOut: true }))?.trim();
}

function promptForRequired(title: string, question: string, value: string, log: string): Promise<string | undefined> {
  return prompt({
    title,
    value,
    prompt: withoutLinks(`${question} It goes into ${vscode.workspace.asRelativePath(vscode.Uri.parse(log))}.`),
    validateInput: (text) => (text.trim() ? undefined : "Type a few words, or press Escape to cancel."),
  });
}

/** When it fails, `again` brings the prompts back with what was typed. */
async function write(log: string, record: () => Promise<Place>, again: () => Promise<void>): Promise<void> {
  const name = vscode.Uri.parse(log).toString();
  const buffer = vscode.workspace.textDocuments.find((document) => document.uri.toString() === name);
  // The server writes to the disk, which VS Code would take for a conflict with the unsaved edits.
  if (buffer?.isDirty && !(await buffer.save())) {
    const file = vscode.workspace.asRelativePath(buffer.uri);
    return complain(`nothing was recorded, because ${file} has edits that could not be saved.`, { "Try again": again });
  }
  const version = buffer?.version;
  const entry = await record().catch((error) => complain(describe(error), { "Try again": again }));
  if (!entry) {
    return;
  }
  if (buffer) {
    // Showing the buffer makes VS Code read the file again, and only then is the entry's line there.
    await vscode.window.showTextDocument(buffer.uri);
    const deadline = Date.now() + RELOAD_MILLISECONDS;
    while (buffer.version === version && !buffer.isClosed && Date.now() < deadline) {
      await sleep(POLL_MILLISECONDS);
    }
  }
  await open(entry);
}
