import * as vscode from "vscode";

const DIVIDER = "\n\n---\n\n";

/** VS Code puts a finding's whole message above the server's hover, which then need only give its headline. */
export function withoutRepeats(hover: vscode.Hover, uri: vscode.Uri, position: vscode.Position): vscode.Hover {
  const [content] = hover.contents;
  const shown = vscode.languages
    .getDiagnostics(uri)
    .some(({ source, range }) => source === "chesterton" && range.contains(position));
  if (shown && content instanceof vscode.MarkdownString) {
    const sections = content.value.split(DIVIDER);
    content.value = sections
      .map((section) => (section.startsWith("⚠") ? section.split("\n")[0] : section))
      .join(DIVIDER);
  }
  return hover;
}
