// Just enough of a language client to ask where a name is defined.
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const LANGUAGE_IDS = { ".py": "python", ".go": "go", ".rs": "rust", ".java": "java" };

function connect([program, ...args], root, settings) {
  const server = spawn(program, args, { cwd: root, stdio: ["pipe", "pipe", "ignore"] });
  const waiting = new Map();
  const send = (message) => {
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  };
  let unread = Buffer.alloc(0);
  server.stdout.on("data", (bytes) => {
    unread = Buffer.concat([unread, bytes]);
    for (let head; (head = unread.indexOf("\r\n\r\n")) >= 0;) {
      const end = head + 4 + Number(/Content-Length: (\d+)/i.exec(unread.toString("latin1", 0, head))[1]);
      if (unread.length < end) return;
      const { id, method, params, result } = JSON.parse(unread.toString("utf8", head + 4, end));
      unread = unread.subarray(end);
      if (method === undefined) waiting.get(id)(result);
      else if (id !== undefined) send({ id, result: params?.items?.map(() => settings) ?? null });
    }
  });
  const request = (method, params) =>
    new Promise((resolve) => {
      const id = waiting.size;
      waiting.set(id, resolve);
      send({ id, method, params });
    });
  return { request, notify: (method, params) => send({ method, params }), stop: () => server.kill() };
}

export async function startServer(command, root, settings = {}) {
  const { request, notify, stop } = connect(command, root, settings);
  const uri = pathToFileURL(root).href;
  const workspaceFolders = [{ uri, name: "bench" }];
  await request("initialize", {
    processId: process.pid,
    rootUri: uri,
    workspaceFolders,
    capabilities: {},
    initializationOptions: settings,
  });
  notify("initialized", {});
  const opened = new Set();

  /** Each definition as `path:line`. None where the server cannot tell. Lines start at 1. */
  async function definitionsAt(file, line, character) {
    const textDocument = { uri: pathToFileURL(path.join(root, file)).href };
    if (!opened.has(file)) {
      const text = fs.readFileSync(path.join(root, file), "utf8");
      notify("textDocument/didOpen", {
        textDocument: { ...textDocument, languageId: LANGUAGE_IDS[path.extname(file)], version: 1, text },
      });
    }
    opened.add(file);
    const found = await request("textDocument/definition", { textDocument, position: { line: line - 1, character } });
    return [found ?? []]
      .flat()
      .map(
        ({ uri: home, range }) =>
          `${home.startsWith("file:") ? path.relative(root, fileURLToPath(home)) : home}:${range.start.line + 1}`,
      );
  }
  return { definitionsAt, stop };
}
