import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";

const HANG_MS = 170_000;

function startThread(cli: string, env: NodeJS.ProcessEnv) {
  const { port1, port2 } = new MessageChannel();
  const done = new Int32Array(new SharedArrayBuffer(4));
  const options = { env, execArgv: [], workerData: { cli, port: port2, done }, transferList: [port2] };
  const worker = new Worker(new URL("cli-thread.mjs", import.meta.url), options);
  worker.unref();
  return { worker, port: port1, done };
}

/** Runs the built command line without a new process, whose start and cold code cost more than most commands' work. */
export function threadRunner(cli: string, env: NodeJS.ProcessEnv) {
  let thread: ReturnType<typeof startThread> | undefined;
  return (args: string[], cwd: string, input: string | Buffer) => {
    const { worker, port, done } = (thread ??= startThread(cli, env));
    const before = process.cwd();
    // A thread has no folder of its own. This one waits meanwhile, so nothing else sees the change.
    process.chdir(cwd);
    Atomics.store(done, 0, 0);
    // A process gets its arguments as UTF-8, which has no lone surrogates.
    port.postMessage({ args: args.map((arg) => Buffer.from(String(arg)).toString()), input });
    const hung = Atomics.wait(done, 0, 0, HANG_MS) === "timed-out";
    process.chdir(before);
    if (!hung) return receiveMessageOnPort(port).message;
    thread = undefined;
    void worker.terminate();
    throw new Error(`cmap ${args.join(" ")} did not end.`);
  };
}
