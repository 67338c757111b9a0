/** The server's commands, as docs/protocol.md describes them. Lines start at 0. */

import type { Location, Position, Range } from "vscode-languageclient/node";

export interface Place {
  uri: string;
  line: number;
}

export interface EntryReference extends Place {
  id: string;
  title: string;
}

export interface Entry extends EntryReference {
  kind: string;
  status: string;
  reason: string;
  date: string;
  findings: number;
  /** Whether it is linked to the file that was asked about. */
  linked: boolean;
}

export interface Project {
  uri: string;
  hasLog: boolean;
  errors: number;
  warnings: number;
  /** Whether a check is under way, which may change the counts. */
  checking?: boolean;
  /** Why it cannot be checked. */
  error?: string | null;
}

export interface Listing {
  entries: Entry[];
  projects: Project[];
}

export interface Mark {
  range: Range;
  id: string;
  title: string;
  protected: boolean;
}

export interface Recollection {
  id: string;
  title: string;
  status: string;
  text: string;
  date: string;
  source: string;
  /** Null for what is in no file of the project, such as a checkpoint. */
  uri: string | null;
  line: number;
}

export interface Selection {
  uri: string;
  range: Range;
  protect?: boolean;
}

type Recording = [Selection & { title: string; reason: string }, Place & { id: string }];

/** Each command's argument and result. */
export interface Commands {
  list: [{ uri?: string }, Listing];
  why: [{ uri: string; position: Position }, { entries: Entry[] }];
  marks: [{ uri: string }, { marks: Mark[] }];
  recordTarget: [Selection & { kind: string }, { uri: string; title: string }];
  recordDecision: Recording;
  recordFailure: Recording;
  recordNote: [Selection & { kind: string; text: string }, Place & { id: string }];
  init: [{ uri?: string; language: string }, { created: string[] }];
  brief: [{ uri?: string }, { text: string }];
  checkpoint: [{ uri?: string; conclusion?: string }, { id: string }];
  recall: [{ uri?: string; query: string }, { entries: Recollection[] }];
}

/** The commands of lenses and quick fixes that the extension takes over, to prompt or to offer a choice. */
export interface Interceptors {
  recordDecision(selection: Selection): Promise<unknown>;
  recordFailure(selection: Selection): Promise<unknown>;
  recordNote(selection: Selection): Promise<unknown>;
  showEntries(argument: { entries: EntryReference[] }): Promise<unknown>;
  showPlaces(argument: { places: Location[] }): Promise<unknown>;
}
