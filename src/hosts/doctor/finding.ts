import { asCmapError, type Diagnostic } from "../../platform/errors.js";

/** One line of the report. */
export interface Observation extends Diagnostic {
  level: "ok" | "warning" | "error";
  /** What it is about: the context, the index or a host. */
  area: string;
}

export type Note = Omit<Observation, "area">;

export function fine(message: string): Note {
  return { level: "ok", code: "ok", message };
}

/** The notes of one check. A check that cannot finish is a finding too, and the others still run. */
export async function observe(area: string, check: () => Note[] | Promise<Note[]>): Promise<Observation[]> {
  try {
    return (await check()).map((note) => ({ ...note, area }));
  } catch (error) {
    return [{ ...asCmapError(error).toJSON(), level: "error", area }];
  }
}
