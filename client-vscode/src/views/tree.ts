/** The side view: this file's records, then all decisions and failures, each with its findings beneath it. */

import { posix } from "node:path";
import * as vscode from "vscode";
import { count, joinFacts } from "../messages";
import { label } from "../places";
import type { Entry, Listing } from "../protocol";

const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

interface Row extends vscode.TreeItem {
  children?: () => Row[];
}

type Finding = { uri: vscode.Uri; diagnostic: vscode.Diagnostic };

export class Tree implements vscode.TreeDataProvider<Row> {
  private entries: Entry[] = [];
  private findings = new Map<string, Finding[]>();
  private shown = "";
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly view = vscode.window.createTreeView("chesterton.records", { treeDataProvider: this });

  show(listing: Listing | undefined): void {
    const log = listing && (listing.projects.some((project) => project.hasLog) ? "found" : "none");
    void vscode.commands.executeCommand("setContext", "chesterton.log", log);
    this.view.message = listing?.projects.find((project) => project.error)?.error ?? undefined;
    this.entries = listing?.entries.filter(({ kind }) => kind === "decision" || kind === "failure") ?? [];
    this.findings = findingsByEntry();
    // Redrawing closes a tooltip and can swallow a click, and most keystrokes change nothing here.
    const content = JSON.stringify([this.entries, [...this.findings]]);
    if (content !== this.shown) {
      this.shown = content;
      const troubled = this.entries.reduce((sum, entry) => sum + entry.findings, 0);
      this.view.badge = { value: troubled, tooltip: count(troubled, "finding") };
      this.changes.fire();
    }
  }

  getTreeItem(row: Row): Row {
    return row;
  }

  getChildren(parent?: Row): Row[] {
    if (parent) {
      return parent.children?.() ?? [];
    }
    const inLogOrder = this.entries.toSorted((a, b) => a.uri.localeCompare(b.uri) || a.line - b.line);
    const groups = {
      "This file": this.entries.filter((entry) => entry.linked),
      Decisions: inLogOrder.filter((entry) => entry.kind === "decision"),
      Failures: inLogOrder.filter((entry) => entry.kind === "failure"),
    };
    return Object.entries(groups)
      .filter(([, entries]) => entries.length)
      .map(([name, entries]) => ({
        id: name,
        label: name,
        description: String(entries.length),
        collapsibleState: Expanded,
        children: () => entries.map((entry) => this.entryRow(name, entry)),
      }));
  }

  dispose(): void {
    this.view.dispose();
  }

  private entryRow(group: string, entry: Entry): Row {
    const uri = vscode.Uri.parse(entry.uri);
    const findings = this.findings.get(placeKey(uri, entry.line)) ?? [];
    const status = entry.status !== "active" && entry.status;
    return {
      id: `${group} ${placeKey(uri, entry.line)} ${entry.id} ${findings.length > 0}`,
      // The status comes before the title, whose end a narrow side bar cuts off.
      label: joinFacts(entry.id, status, entry.findings > 0 && count(entry.findings, "finding")),
      description: entry.title,
      iconPath: findings.length ? severityIcon(findings) : entryIcon(entry),
      tooltip: tooltip(entry),
      command: opening(uri, new vscode.Position(entry.line, 0)),
      collapsibleState: !findings.length ? None : entry.linked === (group === "This file") ? Expanded : Collapsed,
      children: () => findings.map(findingRow),
    };
  }
}

function findingRow(finding: Finding): Row {
  const { uri, diagnostic } = finding;
  return {
    label: `${posix.basename(uri.path)}:${diagnostic.range.start.line + 1}`,
    iconPath: new vscode.ThemeIcon("arrow-small-right"),
    description: String(diagnostic.code),
    tooltip: `${diagnostic.message}\n\n${vscode.workspace.asRelativePath(uri)}`,
    command: opening(uri, diagnostic.range.start),
  };
}

/** A diagnostic's related information points at its entry's heading. */
function findingsByEntry(): Map<string, Finding[]> {
  const grouped = new Map<string, Finding[]>();
  for (const [uri, diagnostics] of vscode.languages.getDiagnostics()) {
    for (const diagnostic of diagnostics) {
      const entry = diagnostic.source === "chesterton" && diagnostic.relatedInformation?.[0]?.location;
      if (entry) {
        const key = placeKey(entry.uri, entry.range.start.line);
        const findings = grouped.get(key) ?? [];
        findings.push({ uri, diagnostic });
        grouped.set(key, findings);
      }
    }
  }
  return grouped;
}

function placeKey(uri: vscode.Uri, line: number): string {
  return `${uri}#${line}`;
}

function opening(uri: vscode.Uri, position: vscode.Position): vscode.Command {
  return {
    title: "Open",
    command: "vscode.open",
    arguments: [uri, { selection: new vscode.Range(position, position) }],
  };
}

function severityIcon(findings: Finding[]): vscode.ThemeIcon {
  const has = (severity: vscode.DiagnosticSeverity) =>
    findings.some(({ diagnostic }) => diagnostic.severity === severity);
  if (has(vscode.DiagnosticSeverity.Error)) {
    return new vscode.ThemeIcon("error", new vscode.ThemeColor("problemsErrorIcon.foreground"));
  }
  return has(vscode.DiagnosticSeverity.Warning)
    ? new vscode.ThemeIcon("warning", new vscode.ThemeColor("problemsWarningIcon.foreground"))
    : new vscode.ThemeIcon("info", new vscode.ThemeColor("problemsInfoIcon.foreground"));
}

function entryIcon({ kind, status }: Entry): vscode.ThemeIcon {
  if (status === "active") {
    return new vscode.ThemeIcon(kind === "failure" ? "beaker" : "law");
  }
  return new vscode.ThemeIcon(
    status === "proposed" ? "question" : "archive",
    new vscode.ThemeColor("disabledForeground"),
  );
}

/** Plain text, which nothing in a log can turn into a link or an image. */
function tooltip(entry: Entry): string {
  const reason = entry.reason !== entry.title && entry.reason;
  return [joinFacts(entry.id, entry.title), reason, joinFacts(entry.status, entry.date, label(entry))]
    .filter(Boolean)
    .join("\n\n");
}
