# What tools may do without review. `cmap policy show` prints every setting.
version: 2

thresholds:
  routine_confidence: 0.75
  evidence_confidence: 0.7

checkpoints:
  # true keeps one checkpoint for each git branch, under checkpoints/.
  per_branch: false
