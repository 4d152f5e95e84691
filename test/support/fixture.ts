import fs from "node:fs";
import path from "node:path";
import { CHECKOUT, Sandbox } from "./sandbox.js";

/** A scratch copy of a folder. */
export function copyOf(folder: string) {
  const box = new Sandbox();
  fs.cpSync(folder, box.root, { recursive: true, verbatimSymlinks: true });
  return box;
}

/** A committed copy of a project under test/fixtures/. */
export function fixture(name: string) {
  return copyOf(path.join(CHECKOUT, "test/fixtures", name)).commit();
}
