// Runs the test's commands in the editor. Each request to the test carries the
// last command's outcome, and is answered with the next command.
const http = require("node:http");
const { json } = require("node:stream/consumers");
const { setTimeout: sleep } = require("node:timers/promises");
const vscode = require("vscode");

// Unlike fetch, this waits for an answer for as long as it takes.
function exchange(outcome) {
  return new Promise((resolve, reject) => {
    http
      .request(process.env.CONFORMANCE_CONTROL, { method: "POST" }, (response) => resolve(json(response)))
      .on("error", reject)
      .end(JSON.stringify(outcome ?? {}));
  });
}

// Copilot Chat is disabled until someone signs in or enables it.
async function awaitChat() {
  const enableAll = "workbench.extensions.action.enableAll";
  // The editor may register its commands after it has started this extension.
  while (!(await vscode.commands.getCommands()).includes(enableAll)) {
    await sleep(100);
  }
  while ((await vscode.lm.selectChatModels({ vendor: "customendpoint" })).length === 0) {
    await vscode.commands.executeCommand(enableAll);
    await sleep(500);
  }
}

async function serve() {
  let step = awaitChat;
  for (;;) {
    const outcome = await step().catch((error) => ({ errorDetails: String(error) }));
    const command = await exchange(outcome);
    step = async () => vscode.commands.executeCommand(...command);
  }
}

exports.activate = () => {
  void serve();
};
