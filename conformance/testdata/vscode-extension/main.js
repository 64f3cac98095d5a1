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

async function awaitChat() {
  while ((await vscode.lm.selectChatModels({ vendor: "customendpoint" })).length === 0) {
    // Copilot Chat is disabled until someone signs in or enables it.
    await vscode.commands.executeCommand("workbench.extensions.action.enableAll");
    await sleep(500);
  }
}

async function serve() {
  await awaitChat();
  let outcome;
  for (;;) {
    const command = await exchange(outcome);
    try {
      outcome = await vscode.commands.executeCommand(...command);
    } catch (error) {
      outcome = { errorDetails: String(error) };
    }
  }
}

exports.activate = () => {
  void serve();
};
