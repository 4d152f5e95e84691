// The kinds that change no fact: where the work stands, evidence and notes.
import * as z from "zod/mini";
import { normaliseFact } from "../../context/fact-id.js";
import { PATHS } from "../../context/layout.js";
import { strictPolicy } from "../../context/read.js";
import { draftCheckpoint, draftCloseCheckpoint } from "../../handoff/checkpoint.js";
import { draftEvidence } from "../../handoff/evidence-log.js";
import { CHECKPOINT_HEADINGS, STATUS_HEADINGS } from "../../handoff/model.js";
import { draftStatus } from "../../handoff/status.js";
import { CmapError } from "../../platform/errors.js";
import { line, lines, maybeModule, maybePaths, maybeText, text } from "./fields.js";
import { docIfAny, saidUnder, type KindSpecs } from "./kind.js";

export const HANDOFF_KINDS: KindSpecs<"status" | "checkpoint" | "close-checkpoint" | "evidence" | "note"> = {
  status: {
    type: "status.update",
    risk: "medium",
    fields: { ...Object.fromEntries(Object.keys(STATUS_HEADINGS).map((key) => [key, maybeText])), files: maybePaths },
    describe: ({ goal, leftOff, next, done }) => goal ?? leftOff ?? next ?? done ?? "Update the status",
    file: () => PATHS.status,
    overwrites(change, draft) {
      const given = Object.entries(STATUS_HEADINGS).filter(([field]) => change[field as "goal"] !== undefined);
      return saidUnder(draft, PATHS.status, ...given.map(([, heading]) => heading));
    },
    apply: ({ draft }, change) => draftStatus(draft, change),
  },
  checkpoint: {
    type: "checkpoint.write",
    risk: "routine",
    fields: {
      task: text,
      next: text,
      hypothesis: maybeText,
      files: maybePaths,
      verified: maybeText,
      failed: maybeText,
      doNotRedo: maybeText,
      status: z.optional(line),
    },
    describe: ({ task, next }) => `${task} (next: ${next})`,
    file: () => PATHS.checkpoint,
    overwrites: (_, draft) => saidUnder(draft, PATHS.checkpoint, ...Object.values(CHECKPOINT_HEADINGS)),
    subject: () => "checkpoint",
    apply: ({ draft }, change) => draftCheckpoint(draft, change),
  },
  "close-checkpoint": {
    type: "checkpoint.close",
    risk: "routine",
    fields: { verified: text, next: maybeText, doNotRedo: maybeText },
    describe: ({ verified }) => `Verified: ${verified}`,
    file: () => PATHS.checkpoint,
    apply: ({ draft }, change) => draftCloseCheckpoint(draft, change),
  },
  evidence: {
    type: "evidence.merge",
    risk: "routine",
    fields: { module: maybeModule, text, files: maybePaths, commands: lines },
    describe: (change) => change.text,
    apply(at, { module, text: summary, files, commands }) {
      const evidence = { moduleId: docIfAny(at, module)?.id, source: "inbox", summary, files, commands };
      draftEvidence(at.draft, strictPolicy(at.store), evidence);
    },
  },
  note: {
    type: "note",
    risk: "medium",
    fields: { module: maybeModule, text, task: maybeText },
    describe: (change) => change.text,
    identity: (change) => [normaliseFact(change.text)],
    file: ({ task }) => (task === undefined ? undefined : "unresolved"),
    apply(_, { module = "ID" }) {
      const fix = `File what holds of it with \`cmap remember TEXT --kind KIND --module ${module}\`, then archive it.`;
      throw new CmapError({ code: "names-no-edit", message: "It is a note, which names no edit.", fix, exitCode: 1 });
    },
  },
};
