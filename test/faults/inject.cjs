// Preloaded into cmap. At write number FAULT_AT it kills the process halfway through the write (FAULT=kill),
// or finds the disk full from then on (FAULT=full). With no FAULT_AT it prints how many writes there were.
const fs = process.getBuiltinModule("node:fs");

const { FAULT, FAULT_AT } = process.env;
let writes = 0;

// Two runs of a command must write the same bytes.
const NOW = Date.UTC(2030, 0, 1);
globalThis.Date = class extends Date {
  constructor(...args) {
    super(...(args.length > 0 ? args : [NOW]));
  }
};
Math.random = () => 0.123456789;

const noSpace = (syscall) =>
  Object.assign(new Error(`ENOSPC: no space left on device, ${syscall}`), { code: "ENOSPC", syscall });

for (const name of ["writeFileSync", "renameSync", "unlinkSync"]) {
  const real = fs[name];
  fs[name] = (...args) => {
    // A child's input is no part of any change. On a full disk it has no room either, and the command must do without.
    if (/[\\/]cmap-input-/.test(String(args[0]))) {
      if (FAULT === "full" && name === "writeFileSync") throw noSpace(name);
      return real(...args);
    }
    // Damaged caches have a test of their own.
    if (/[\\/]cache[\\/]/.test(String(args[0])) || !(++writes >= Number(FAULT_AT))) return real(...args);
    if (name === "writeFileSync") real(args[0], Buffer.from(args[1]).subarray(0, args[1].length >> 1), args[2]);
    if (FAULT === "kill") process.kill(process.pid, "SIGKILL");
    if (name !== "writeFileSync" && writes > Number(FAULT_AT)) return real(...args);
    throw noSpace(name);
  };
}

if (!FAULT_AT) process.on("exit", () => fs.writeSync(2, `writes=${writes}\n`));
