/** What a person or agent says when handing work over. */
export interface CheckpointFields {
  task: string;
  next: string;
  hypothesis?: string;
  files?: string[];
  verified?: string;
  failed?: string;
  doNotRedo?: string;
  /** `active` unless given. `closed` and `cleared` keep a checkpoint out of briefs. */
  status?: string;
}

export interface Checkpoint extends CheckpointFields {
  path: string;
  /** Absent for CHECKPOINT.md. */
  name?: string;
  status: string;
  open: boolean;
  updatedAt?: string;
  branch?: string;
  commit?: string;
}

/** A checkpoint's fields and their headings, in the file's order. */
export const CHECKPOINT_HEADINGS = {
  task: "Current Task",
  hypothesis: "Current Hypothesis",
  files: "Changed Files",
  verified: "Verified",
  failed: "Failed / Pending",
  next: "Next Step",
  doNotRedo: "Do Not Redo",
} as const;

export interface StatusFields {
  goal?: string;
  done?: string;
  leftOff?: string;
  next?: string;
  files?: string | string[];
  risks?: string;
  verified?: string;
}

export const STATUS_HEADINGS = {
  goal: "Active Goal",
  done: "Done Recently",
  leftOff: "Left Off",
  next: "Next Steps",
  files: "Changed Files",
  risks: "Risks",
  verified: "Last Verified",
} as const;
