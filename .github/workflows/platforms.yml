# The tests on the systems and versions of Node that .ci/run does not cover.
name: platforms

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
        node: [20, 24]
        include:
          - os: ubuntu-latest
            node: 24
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        # On Windows this is Git Bash, which also gives the tests their `sh`.
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          # The README's example reads this repository's history.
          fetch-depth: 0
          persist-credentials: false

      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}

      - run: npm ci

      # Without CI, a test that needs a missing program says so and is skipped.
      - run: env -u CI npm test
