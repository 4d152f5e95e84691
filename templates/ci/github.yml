# Written by `cmap install --ci github`. Once you edit this file, cmap leaves it alone.
name: {{name}}

on:
  pull_request:
  push:

permissions:
  contents: read

jobs:
  memory:
    if: github.event_name == 'pull_request' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 15
    defaults:
      run:
        shell: bash
        working-directory: {{folder}}
    env:
      # A pull request answers only for what it caused. Empty on a push, where everything is checked.
      BASE: ${{ github.event.pull_request.base.sha }}
      ROUTING_TASKS: bench/tasks.jsonl
    steps:
      - uses: actions/checkout@v5
        with:
          # History tells --base where the branch began, and names the commit behind each finding.
          fetch-depth: 0
          persist-credentials: false

      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false

      # cmap is never fetched by name: a registry package of that name is someone else's.
      - name: Find cmap
        shell: node {0}
        env:
          CMAP_GIT_URL: ${{ vars.CMAP_GIT_URL }}
        run: |
          const fs = require("node:fs");
          const path = require("node:path");
          const git = (...args) => require("node:child_process").execFileSync("git", args, { encoding: "utf8" });
          const read = (...names) => (fs.existsSync(path.join(...names)) ? fs.readFileSync(path.join(...names), "utf8") : "");
          // The project's folder, and each one above it in the repository.
          const folders = git("rev-parse", "--show-cdup").split("/").map((_, steps) => path.resolve("../".repeat(steps)));

          function dependency(folder) {
            const { dependencies, devDependencies } = JSON.parse(read(folder, "package.json").trim() || "{}");
            const spec = { ...dependencies, ...devDependencies }["cmap-memory"] ?? "";
            if (/^https?:[^#]*\.(tgz|tar\.gz)(\?|$)/.test(spec)) return spec;
            if (/\.(tgz|tar\.gz)$/.test(spec)) return path.resolve(folder, spec.replace(/^file:/, ""));
            if (!/^(git[+:@]|(github|gitlab|bitbucket|https?):|\w[\w.-]*\/[\w.-]+(#|$))/.test(spec)) return undefined;
            const locks = folders.flatMap((each) => ["package-lock.json", "pnpm-lock.yaml", "yarn.lock"].map((name) => read(each, name)));
            const locked = /^ *"?(?:node_modules\/)?cmap-memory(?:@.*|"?):(?: \{)?\r?\n.*\r?\n.*[#/=]([0-9a-f]{40})\b/m.exec(locks.join("\n"));
            return locked ? `${spec.split("#")[0]}#${locked[1]}` : spec;
          }
          const [, url] = /^(?:git\+)?((?:https|ssh|file):\/\/.+)$/.exec(process.env.CMAP_GIT_URL) ?? [];
          const tarballs = git("ls-files", "-z", ":(top,glob)**/cmap-memory-*.tgz").split("\0").filter(Boolean);
          const source = folders.map(dependency).find(Boolean) ?? (url ? `git+${url}` : tarballs.length === 1 && path.resolve(tarballs[0]));
          if (!source) {
            console.log("::error title=cmap was not found::Commit one cmap-memory-VERSION.tgz, or add cmap to devDependencies from a tarball or its git URL, or set the repository variable CMAP_GIT_URL (git+https://HOST/OWNER/REPO.git#COMMIT).");
            process.exit(1);
          }
          fs.appendFileSync(process.env.GITHUB_ENV, `CMAP_SOURCE=${source}\n`);

      # Outside the project, whose own dependencies cmap does not need.
      - name: Install cmap
        id: cmap
        run: |
          npm install --prefix "$RUNNER_TEMP/cmap" --allow-git=root --allow-remote=root --no-audit --no-fund -- "$CMAP_SOURCE"
          echo "CMAP=$RUNNER_TEMP/cmap/node_modules/cmap-memory/dist/cli.js" >> "$GITHUB_ENV"

      - name: Verify the memory
        run: node "$CMAP" verify --drift ${BASE:+--base "$BASE"} --format github

      - name: Put the report in the job summary
        if: ${{ !cancelled() && steps.cmap.outcome == 'success' }}
        # Exit 1 is a finding, and the step above has already failed for it.
        run: node "$CMAP" verify --drift ${BASE:+--base "$BASE"} --format markdown >> "$GITHUB_STEP_SUMMARY" || [ $? -eq 1 ]

      - name: List the facts that bear on this pull request
        if: ${{ !cancelled() && steps.cmap.outcome == 'success' && env.BASE != '' }}
        run: |
          node "$CMAP" finish --base "$BASE" --format markdown >> "$GITHUB_STEP_SUMMARY"
          node "$CMAP" finish --base "$BASE" --format github

      - name: Gate routing
        if: ${{ !cancelled() && steps.cmap.outcome == 'success' }}
        run: |
          if [ -f "$ROUTING_TASKS" ]; then
            node "$CMAP" benchmark route --file "$ROUTING_TASKS" --min-top3 80 --max-bad 0
          else
            echo "::notice title=Routing is not gated::There is no $ROUTING_TASKS. Make one with: cmap benchmark mine --out $ROUTING_TASKS"
          fi
