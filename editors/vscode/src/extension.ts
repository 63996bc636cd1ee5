import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

interface FabledTask extends vscode.TaskDefinition {
  command: string;
}

const taskGroups: Record<string, vscode.TaskGroup | undefined> = {
  check: undefined,
  test: vscode.TaskGroup.Test,
  build: vscode.TaskGroup.Build,
};

let client: LanguageClient | undefined;

function program(): string {
  return vscode.workspace.getConfiguration("fabledc").get("path", "fabledc");
}

async function restartClient(): Promise<void> {
  await deactivate();
  client = new LanguageClient(
    "fabledc",
    { command: program(), args: ["lsp"] },
    { documentSelector: ["json", "jsonc", "typescript"].map((language) => ({ scheme: "file", language })) },
  );
  await client.start();
}

function makeTask(definition: FabledTask, scope: vscode.WorkspaceFolder | vscode.TaskScope): vscode.Task {
  const execution = new vscode.ProcessExecution(program(), [definition.command]);
  const task = new vscode.Task(definition, scope, definition.command, "fabledc", execution, "$fabledc");
  task.group = taskGroups[definition.command];
  return task;
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  context.subscriptions.push(
    vscode.tasks.registerTaskProvider("fabledc", {
      provideTasks: () =>
        (vscode.workspace.workspaceFolders ?? []).flatMap((folder) =>
          Object.keys(taskGroups).map((command) => makeTask({ type: "fabledc", command }, folder)),
        ),
      resolveTask: (task) => makeTask(task.definition as FabledTask, task.scope ?? vscode.TaskScope.Workspace),
    }),
    vscode.commands.registerCommand("fabledc.restart", restartClient),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("fabledc.path")) await restartClient();
    }),
  );
  await restartClient();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
