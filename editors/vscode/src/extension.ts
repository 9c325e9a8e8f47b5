// Starts `gearc lsp` and connects the editor to it. All the work is the server's.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

// Starts and stops take turns, so that two quick restarts leave one server.
let turn: Promise<void> = Promise.resolve();

function inTurn(step: () => Promise<void>): Promise<void> {
  turn = turn.then(step, step);
  return turn;
}

export function activate(context: ExtensionContext): Promise<void> {
  const restart = () => inTurn(() => stop().finally(start));
  context.subscriptions.push(
    commands.registerCommand("gearc.restart", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("gearc.path") && restart()),
  );
  return restart();
}

export function deactivate(): Promise<void> {
  return inTurn(stop);
}

async function start(): Promise<void> {
  const settings = workspace.getConfiguration("gearc");
  const command = settings.get<string>("path") || "gearc";
  try {
    await promisify(execFile)(command, ["--version"]);
  } catch {
    void explainMissing();
    return;
  }
  client = new LanguageClient(
    "gearc",
    "gearc",
    { command, args: ["lsp"] },
    {
      documentSelector: [
        { scheme: "file", language: "gear" },
        { scheme: "untitled", language: "gear" },
        { scheme: "file", pattern: "**/*.cue" },
      ],
      initializationOptions: { gearc: { variants: settings.get<string[]>("variants") } },
      synchronize: { configurationSection: "gearc" },
    },
  );
  await client.start();
}

async function stop(): Promise<void> {
  const running = client;
  client = undefined;
  if (running?.needsStop()) {
    await running.dispose();
  }
}

async function explainMissing(): Promise<void> {
  const message = "gearc could not be started. Install it, or say where it is in the setting gearc.path.";
  if (await window.showErrorMessage(message, "Open the setting")) {
    await commands.executeCommand("workbench.action.openSettings", "gearc.path");
  }
}
