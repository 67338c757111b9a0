/** Wires the commands and views to the server, which makes every judgement. */

import * as vscode from "vscode";
import { Memory, SCHEME } from "./memory";
import { inform, log, reporting } from "./messages";
import { activeFile, chooseEntry, choosePlace, editorOnFile } from "./places";
import { currentSelection, recordEntry, recordNote } from "./recording";
import { refresher } from "./refresher";
import { Connection } from "./server/connection";
import { Installs } from "./server/installs";
import { Setup } from "./server/setup";
import { Gutter } from "./views/gutter";
import { Status } from "./views/status";
import { Tree } from "./views/tree";

let running: Connection | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const installs = new Installs(context);
  const connection: Connection = new Connection(installs, {
    recordDecision: (selection) => recordEntry(connection, "decision", selection),
    recordFailure: (selection) => recordEntry(connection, "failure", selection),
    recordNote: (selection) => recordNote(connection, selection),
    showEntries: ({ entries }) => chooseEntry(entries, "Open an entry"),
    showPlaces: ({ places }) => choosePlace(places),
  });
  const setup = new Setup(connection, installs);
  running = connection;
  context.subscriptions.push(
    ...commands(connection, setup),
    ...views(context, connection),
    vscode.workspace.onDidGrantWorkspaceTrust(() => connection.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("chesterton.serverPath") || change.affectsConfiguration("chesterton.enable")) {
        void connection.restart();
      } else if (change.affectsConfiguration("chesterton.codeLens")) {
        void connection.sendSettings();
      }
    }),
  );
  void connection.restart().then(() => setup.offer());
}

export function deactivate(): Promise<unknown> | undefined {
  return running?.stop();
}

/** The names differ from the server's own commands, which exist only while it runs. */
function commands(connection: Connection, setup: Setup): vscode.Disposable[] {
  const memory = new Memory(connection);
  const table: Record<string, () => unknown> = {
    "record.decision": () => recordEntry(connection, "decision", currentSelection()),
    "record.protect": () => recordEntry(connection, "decision", { ...currentSelection(), protect: true }),
    "record.failure": () => recordEntry(connection, "failure", currentSelection()),
    "record.note": () => recordNote(connection, currentSelection()),
    "records.why": () => why(connection),
    "records.search": () => search(connection),
    "memory.init": () => memory.init(),
    "memory.brief": () => memory.brief(),
    "memory.checkpoint": () => memory.checkpoint(),
    "memory.recall": () => memory.recall(),
    "server.install": () => setup.install(),
    "server.restart": () => connection.restart().then(() => setup.offer()),
    "server.log": () => log.show(true),
  };
  return [
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, memory),
    ...Object.entries(table).map(([name, run]) =>
      vscode.commands.registerCommand(`chesterton.${name}`, () => reporting(run)),
    ),
  ];
}

function views(context: vscode.ExtensionContext, connection: Connection): vscode.Disposable[] {
  const [tree, status, gutter] = [new Tree(), new Status(), new Gutter(context, connection)];
  const refreshMarks = refresher(() => gutter.refresh());
  const refreshRecords = refresher(async () => {
    const listing = connection.state === "running" ? await connection.ask("list", { uri: activeFile() }) : undefined;
    tree.show(listing);
    status.show(connection.state, listing);
  });
  return [
    tree,
    status,
    connection.onDidUpdate(refreshRecords),
    vscode.window.onDidChangeActiveTextEditor(refreshRecords),
    connection.onDidUpdate(refreshMarks),
    vscode.window.onDidChangeVisibleTextEditors(refreshMarks),
    vscode.workspace.onDidChangeTextDocument(({ document }) => document.uri.scheme === "file" && refreshMarks()),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("chesterton") && refreshMarks()),
  ];
}

async function why(connection: Connection): Promise<void> {
  const { document, selection } = editorOnFile();
  const { entries } = await connection.ask("why", { uri: document.uri.toString(), position: selection.active });
  return entries.length
    ? chooseEntry(entries, "The records of this code, most specific first")
    : inform("no record speaks of this code.");
}

async function search(connection: Connection): Promise<void> {
  const { entries } = await connection.ask("list", { uri: activeFile() });
  return entries.length
    ? chooseEntry(entries, "Search by id, title, status or reason")
    : inform("this project has no records yet.");
}
