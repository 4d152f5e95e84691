// Builds the package when it is installed from a git URL, packed, or set up in a clone.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

// Under `npm install --global`, which pre-commit uses, npm passes the flag on and so gives the clone no dependencies.
if (!existsSync("node_modules/esbuild")) {
  execSync("npm ci --global=false --location=project --prefix . --include=dev --ignore-scripts", { stdio: "inherit" });
}
execSync("npm run build --global=false --location=project --prefix .", { stdio: "inherit" });
