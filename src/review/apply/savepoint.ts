import type { Draft, Edit } from "../../context/writer/draft.js";

export interface Savepoint {
  /** What has changed since. */
  edits(): Edit[];
  restore(): void;
}

export function savepoint(draft: Draft): Savepoint {
  const saved = new Map(draft.edits().map(({ path, after }) => [path, after]));
  const edits = (): Edit[] => {
    const now = new Map(draft.edits().map((edit) => [edit.path, edit]));
    const since = [...new Set([...now.keys(), ...saved.keys()])].map((path) => ({
      path,
      before: saved.has(path) ? saved.get(path) : now.get(path)?.before,
      after: draft.readBytes(path),
    }));
    return since.filter(({ before, after }) => before !== after);
  };
  return { edits, restore: () => edits().forEach(({ path, before }) => draft.writeBytes(path, before)) };
}
