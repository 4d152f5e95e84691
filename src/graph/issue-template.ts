// What an issue template leaves in every report. Its hints and links name files that no report is about.

/** Code comes first, since a comment in a sample is the reporter's own. */
const CODE_OR_COMMENT = /^[ \t]*```[^`\n]*\n[^]*?^[ \t]*```|`[^`\n]+`|<!--(?:(?!<!--)[^])*?-->/gm;
/** A checklist item such as "I searched the issues", as opposed to one of a to-do list. */
const PLEDGE = /^[ \t]*[-*] \[[ xX]\] +(?:(?:I|My)[ '’]|.*https?:\/\/).*/gm;

/** The task without a template's comments and pledges, or all of it if it has nothing else. */
export function withoutTemplate(task: string): string {
  const own = task.replace(CODE_OR_COMMENT, (found) => (found.startsWith("<!--") ? "" : found)).replace(PLEDGE, "");
  return own.trim() || task;
}
