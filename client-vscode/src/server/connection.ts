/** The server's life: finding, installing, starting and stopping it, and asking it things. */

import * as vscode from "vscode";
import {
  CloseAction,
  DidChangeConfigurationNotification,
  ErrorAction,
  ExecuteCommandRequest,
  LanguageClient,
  type LanguageClientOptions,
  RevealOutputChannelOn,
} from "vscode-languageclient/node";
import { complain, describe, inform, log, openSetting, reporting, SHOW_LOG } from "../messages";
import type { Commands, Interceptors } from "../protocol";
import { withoutRepeats } from "../views/hover";
import type { Installs } from "./installs";
import { BadSetting, locateServer } from "./locate";
import { workingDirectory } from "./programs";

export type State = "starting" | "running" | "missing" | "installing" | "failed" | "off";

const NOT_RUNNING: Record<Exclude<State, "running">, string> = {
  starting: "the server is still starting.",
  installing: "the server is still being installed.",
  missing: 'the server is not installed. Run "Chesterton: Install the server".',
  failed: 'the server is not running. Run "Chesterton: Restart the server".',
  off: "it is turned off by the setting chesterton.enable.",
};
const CRASHES_FORGIVEN = 3;
const CRASH_MEMORY_MILLISECONDS = 180_000;

/** Keeps the library's own notifications out of the way of ours, which say what to do. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

export class Connection {
  state: State = "starting";
  private client: LanguageClient | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private crashes: number[] = [];
  private readonly updates = new vscode.EventEmitter<void>();
  /** Fires when the state, the records or the findings have changed. */
  readonly onDidUpdate = this.updates.event;

  constructor(
    private readonly installs: Installs,
    private readonly interceptors: Interceptors,
  ) {}

  async ask<Name extends keyof Commands>(name: Name, argument: Commands[Name][0]): Promise<Commands[Name][1]> {
    if (this.state === "starting") {
      await this.queue;
    }
    if (this.state !== "running" || !this.client) {
      throw new Error(NOT_RUNNING[this.state === "running" ? "failed" : this.state]);
    }
    return this.client.sendRequest(ExecuteCommandRequest.type, {
      command: `chesterton.${name}`,
      arguments: [argument],
    });
  }

  async sendSettings(): Promise<void> {
    await this.client?.sendNotification(DidChangeConfigurationNotification.type, {
      settings: { chesterton: options() },
    });
  }

  /** Starts and stops take turns, so that two servers never run at once. */
  restart(): Promise<unknown> {
    return this.enqueue(async () => {
      this.enter("starting");
      await this.disconnect();
      this.enter(await this.connect().catch(failure));
    });
  }

  stop(): Promise<unknown> {
    return this.enqueue(() => this.disconnect());
  }

  /** A server that is running goes on until its successor is ready. */
  whileInstalling(install: () => Promise<void>): Promise<unknown> {
    return this.enqueue(async () => {
      const before = this.state;
      this.enter(before === "running" ? before : "installing");
      await install().finally(() => this.enter(before));
    });
  }

  private enqueue(work: () => Promise<void>): Promise<unknown> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private enter(state: State): void {
    this.state = state;
    void vscode.commands.executeCommand("setContext", "chesterton.state", state);
    this.updates.fire();
  }

  private async connect(): Promise<State> {
    if (!vscode.workspace.getConfiguration("chesterton").get("enable")) {
      return "off";
    }
    const command = await locateServer(this.installs);
    if (!command) {
      return "missing";
    }
    const server = { command, args: ["serve", "--stdio"], options: { cwd: workingDirectory() } };
    const client = new QuietClient("chesterton", "Chesterton", server, this.clientOptions());
    client.onNotification("chesterton/didUpdate", () => this.updates.fire());
    await client.start();
    this.client = client;
    log.info(`Started ${command}, version ${client.initializeResult?.serverInfo?.version}`);
    if (this.installs.isOutdated(command)) {
      const update = () => vscode.commands.executeCommand("chesterton.server.install");
      inform("the extension carries a newer server than the one it installed.", { Update: update });
    }
    return "running";
  }

  private async disconnect(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error) => log.warn(describe(error)));
  }

  private clientOptions(): LanguageClientOptions {
    return {
      documentSelector: [{ scheme: "file" }],
      initializationOptions: options,
      outputChannel: log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => {
          this.recover();
          return { action: CloseAction.DoNotRestart, handled: true };
        },
      },
      middleware: {
        // VS Code outlines Markdown itself, and would show both outlines.
        provideDocumentSymbols: () => [],
        provideHover: async (document, position, token, next) => {
          const hover = await next(document, position, token);
          return hover && withoutRepeats(hover, document.uri, position);
        },
        executeCommand: (command, args, next) => {
          const own = this.interceptors[command.replace("chesterton.", "") as keyof Interceptors];
          return own ? reporting(() => own(args[0])) : next(command, args);
        },
      },
    };
  }

  private recover(): void {
    if (!this.client) {
      return;
    }
    this.crashes = [...this.crashes.filter((time) => time > Date.now() - CRASH_MEMORY_MILLISECONDS), Date.now()];
    if (this.crashes.length <= CRASHES_FORGIVEN) {
      log.warn("The server ended unexpectedly, and is being started again.");
      void this.restart();
    } else {
      void this.stop().then(() => this.enter("failed"));
      complain("the server keeps stopping, so nothing is being checked.", {
        ...SHOW_LOG,
        Restart: () => this.restart(),
      });
    }
  }
}

function options(): object {
  return { codeLens: vscode.workspace.getConfiguration("chesterton").get("codeLens"), notifyUpdates: true };
}

function failure(error: unknown): State {
  if (error instanceof BadSetting) {
    complain(error.message, { ...openSetting("serverPath"), ...SHOW_LOG });
  } else {
    log.error(describe(error));
    complain("the server did not start. Its log has the cause; reinstalling it mends a damaged environment.", SHOW_LOG);
  }
  return "failed";
}
