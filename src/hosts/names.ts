export const HOOK_MODES = ["observe", "assist", "strict"] as const;
/** The two profiles of cmap 0.2 that only print a reminder, then the modes. */
export const HOOK_PROFILES = ["reminder", "maintain", ...HOOK_MODES] as const;

export type HookMode = (typeof HOOK_MODES)[number];
export type HookProfile = (typeof HOOK_PROFILES)[number];

/** The moments that cmap acts on, by Claude Code's names for them. */
export type HookEvent =
  "SessionStart" | "SubagentStart" | "UserPromptSubmit" | "PreToolUse" | "PostToolUse" | "PreCompact" | "Stop";

/** For the user, where a host cannot take one of the two older profiles. */
export function modesOnlyNote(title: string, profile: HookProfile): string {
  return `${title} takes the modes ${HOOK_MODES.join(", ")}, not ${profile}.`;
}

export function isOneOf<T extends string>(choices: readonly T[], word: string | undefined): word is T {
  return choices.some((choice) => choice === word);
}
