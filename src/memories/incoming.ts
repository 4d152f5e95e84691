import { memberCalled } from "./members.js";
import { pathThrough, splitId } from "./names.js";
import { readJoined } from "./read.js";

/** For a module that loses its id, a warning for each relation to it in a nested or outer memory, which one change cannot reach. */
export async function relationsLeftTo(root: string, id: string): Promise<string[]> {
  const members = await readJoined(root);
  return members.others.flatMap((member) => {
    const meansIt = ({ target }: { target: string }): boolean => {
      const far = splitId(target);
      return far?.id.toLowerCase() === id.toLowerCase() && memberCalled(members, far.origin, member) === members.self;
    };
    return (member.kind === "link" ? [] : member.store.context.modules).flatMap(({ docPath, relations }) =>
      relations
        .filter(meansIt)
        .map(
          ({ target, line }) =>
            `${pathThrough(member.folder, docPath)}:${line} still names ${target}. Correct it there.`,
        ),
    );
  });
}
