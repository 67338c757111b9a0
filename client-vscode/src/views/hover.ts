import * as vscode from "vscode";

const DIVIDER = "\n\n---\n\n";
const HEADLINE = /^⚠ [^:\n]*:(.*)/;

/** VS Code puts a finding's message above the server's hover. Saying it again would push the entry out of sight. */
export function withoutRepeats(hover: vscode.Hover, uri: vscode.Uri, position: vscode.Position): vscode.Hover {
  const shown = vscode.languages
    .getDiagnostics(uri)
    .filter(({ source, range }) => source === "chesterton" && range.contains(position))
    .map(({ message }) => letters(message));
  const isNew = (section: string) => {
    const headline = letters(HEADLINE.exec(section)?.[1] ?? "");
    return !headline || !shown.some((message) => message.startsWith(headline));
  };
  for (const content of hover.contents) {
    if (content instanceof vscode.MarkdownString) {
      content.value = content.value.split(DIVIDER).filter(isNew).join(DIVIDER);
    }
  }
  return hover;
}

/** What is the same with and without Markdown's marks. */
function letters(text: string): string {
  return text.replace(/&lt;|[^\p{L}\p{N}]/gu, "");
}
