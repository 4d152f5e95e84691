// Runs command lines of the built dist/cli/, one after another, for thread-runner.ts. Each gets new instances of all the
// chunks, so it remembers nothing of the one before; only compiled code and the TypeScript compiler stay loaded.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import vm from "node:vm";
import { workerData } from "node:worker_threads";

const { cli, port, done } = workerData;
const require = createRequire(cli);
const folder = path.join(path.dirname(cli), "cli");
const factories = {};

/** As src/launcher.ts does, without its stored bytecode. */
function load(chunks, name) {
  if (!name.startsWith("./")) return require(name);
  if (!factories[name]) {
    const filename = path.join(folder, name);
    Object.assign(factories, new vm.Script(fs.readFileSync(filename, "utf8"), { filename }).runInThisContext());
  }
  if (!chunks[name])
    factories[name]((chunks[name] = { exports: {} }), load.bind(null, chunks), pathToFileURL(cli).href);
  return chunks[name].exports;
}

/** By descriptor: what is left of stdin, and the pieces of stdout and stderr. */
let streams;
const { readSync, writeSync } = fs;
fs.readSync = (fd, buffer, ...rest) => {
  if (fd !== 0) return readSync(fd, buffer, ...rest);
  const count = streams[0].copy(buffer);
  streams[0] = streams[0].subarray(count);
  return count;
};
fs.writeSync = (fd, bytes, ...rest) => {
  if (fd !== 1 && fd !== 2) return writeSync(fd, bytes, ...rest);
  streams[fd].push(bytes.subarray(rest[0]));
  return streams[fd].at(-1).length;
};

port.on("message", ({ args, input }) => {
  streams = [Buffer.from(input), [], []];
  process.argv = [process.execPath, cli, ...args];
  process.exitCode = undefined;
  // Like a process, a command is over when it has nothing left to wait for.
  port.unref();
  load({}, "./main.js");
});

process.on("uncaughtException", (error) => {
  streams[2].push(Buffer.from(`${error.stack}\n`));
  process.exitCode = 1;
});

process.on("beforeExit", (status) => {
  const [stdout, stderr] = [1, 2].map((fd) => Buffer.concat(streams[fd]).toString());
  port.ref();
  port.postMessage({ status, stdout, stderr });
  Atomics.store(done, 0, 1);
  Atomics.notify(done, 0);
});
