# Written by `cmap install --ci github`. Once you edit this file, cmap leaves it alone.
name: cmap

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
        id: cmap
        env:
          CMAP_GIT_URL: ${{ vars.CMAP_GIT_URL }}
        run: |
          dependency=""
          if [ -f package.json ]; then
            dependency=$(node -p 'const p = require("./package.json"); ({ ...p.dependencies, ...p.devDependencies })["cmap-memory"] ?? ""')
          fi
          if [ -n "$dependency" ]; then
            if [ -f pnpm-lock.yaml ]; then corepack pnpm install --frozen-lockfile
            elif [ -f yarn.lock ]; then YARN_NODE_LINKER=node-modules corepack yarn install --frozen-lockfile
            elif [ -f bun.lock ] || [ -f bun.lockb ]; then npm install --global bun && bun install --frozen-lockfile
            elif [ -f package-lock.json ]; then npm ci
            else npm install --no-package-lock
            fi
            home=$PWD
          elif [[ "$CMAP_GIT_URL" =~ ^(git\+)?((https|ssh|file)://.+)$ ]]; then
            home=$RUNNER_TEMP/cmap
            npm install --prefix "$home" "git+${BASH_REMATCH[2]}"
          else
            echo "::error title=cmap is not installed::Add cmap to devDependencies from its git URL or a tarball, or set the repository variable CMAP_GIT_URL to its git URL (git+https://HOST/OWNER/REPO.git#COMMIT)."
            exit 1
          fi
          echo "CMAP=$home/node_modules/cmap-memory/dist/cli.js" >> "$GITHUB_ENV"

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
