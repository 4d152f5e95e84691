import type { Project } from "../../platform/project.js";
import type { Payload } from "./payload.js";
import type { Session } from "./session.js";

/** One run of a hook, as its handlers see it. */
export interface Turn {
  project: Project;
  payload: Payload;
  session: Session;
  /** Starts the background index, if it is not about to run already. */
  warm: () => Promise<void>;
  /** Queues a write that the reply does not depend on: if it fails or must wait, the reply still goes out. */
  afterwards: (chore: () => unknown) => void;
}
