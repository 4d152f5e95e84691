import { execFileSync } from "node:child_process";

/** Tests run the bundled command line, so it is built first. */
export default function setup() {
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
}
