/** The headings that each kind is read from. New ones are written under the first. */
export const HEADINGS = {
  constraint: ["Constraints", "约束"],
  trap: ["Traps", "Known Traps", "陷阱"],
  verify: ["Tests / Verification", "Verification", "Tests", "Verify"],
} as const;

/** What two spellings of a heading share: `Tests / Verification` and `**tests/verification:**`. Letters of any script count. */
export function headingKey(heading: string): string {
  return heading.toLowerCase().replace(/[^a-z0-9\u00c0-\u1fff\u3040-\ud7a3]/g, "");
}
