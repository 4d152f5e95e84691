- id: cmap-verify
  name: cmap verify
  description: Check that the memory under .context/ is whole and still true.
  language: node
  entry: cmap verify --drift
  # A commit that only deletes a file names none, and can still break a fact.
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
