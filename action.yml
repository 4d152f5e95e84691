name: cmap
description: Check that a project's memory under .context/ is whole and still true.
branding:
  icon: map
  color: blue

inputs:
  working-directory:
    description: The folder that holds .context/.
    default: .
  base:
    description: Report only what arose since the branch left this commit. Empty checks everything.
    default: ${{ github.event.pull_request.base.sha }}
  strict:
    description: Fail on a changed fact too, not only on a broken one.
    default: "false"

runs:
  using: composite
  steps:
    # The runner's own Node is used, so that the job's later steps keep theirs.
    - name: Build cmap
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        if [ ! -f dist/cli.js ]; then
          npm ci --include=dev --ignore-scripts --no-audit --no-fund
          node scripts/build.mjs
        fi

    - name: Verify the memory
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ inputs.base }}
        STRICT: ${{ inputs.strict }}
      run: |
        cmap() { node "$GITHUB_ACTION_PATH/dist/cli.js" "$@"; }
        flags=(--drift ${BASE:+--base "$BASE"})
        if [ "$STRICT" = true ]; then flags+=(--strict); fi
        status=0
        cmap verify "${flags[@]}" --format github || status=$?
        # Exit 1 is a finding, which still gets its report.
        if [ "$status" -gt 1 ]; then exit "$status"; fi
        cmap verify "${flags[@]}" --format markdown >> "$GITHUB_STEP_SUMMARY" || [ $? -eq 1 ]
        if [ -n "$BASE" ]; then
          cmap finish --base "$BASE" --format markdown >> "$GITHUB_STEP_SUMMARY"
          cmap finish --base "$BASE" --format github
        fi
        exit "$status"
