import type { FactScope, Foreign, Place } from "../../context/model.js";

/** A constraint, trap or decision in the one shape that is selected and shown. */
export interface ListedFact extends Place, FactScope, Foreign {
  id: string;
  kind: "constraint" | "trap" | "decision";
  /** For a decision, its title and gist. */
  text: string;
  /** None for the whole project. */
  modules: string[];
  /** A section of DECISIONS.md that names no module holds nowhere by itself. A task that shares a word with this gets it. */
  topic?: string;
}
