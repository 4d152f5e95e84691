import type { Fact } from "./model.js";

/** The usual headings of each kind. New ones are written under the first. */
export const HEADINGS = {
  constraint: ["Constraints", "约束"],
  trap: ["Traps", "Known Traps", "陷阱"],
  verify: ["Tests / Verification", "Verification", "Tests", "Verify"],
} as const;

/** What two spellings of a heading share: `Tests / Verification` and `**tests/verification:**`. Letters of any script count. */
export function headingKey(heading: string): string {
  return heading.toLowerCase().replace(/[^a-z0-9\u00c0-\u1fff\u3040-\ud7a3]/g, "");
}

const KIND_WORDS = { constraint: /constraints?|约束(条件)?|約束|制約(事項)?/g, trap: /traps?|陷阱/g };
/** Words that leave a heading's meaning as it is. Others may not: "Removed constraints" holds no rule. */
const PLAIN_WORDS =
  /^(\d|and|key|known|common|important|main|major|hard|critical|core|general|other|more|additional|design|technical|architectur(al|e)|security|performance|project|module|wide|global|invariants?|rules?|gotchas?|pitfalls?|caveats?|已知|关键|主要|重要|常见|核心|技术|设计|项目|模块|[与和及的一二三四五六七八九十])*$/;

/** The kind of fact under a heading such as "Key Constraints", "2. Traps" or "已知陷阱". One that names both holds constraints. */
export function factKindOf(heading: string): Fact["kind"] | undefined {
  const key = headingKey(heading);
  const rest = key.replace(KIND_WORDS.constraint, "").replace(KIND_WORDS.trap, "");
  if (rest === key || !PLAIN_WORDS.test(rest)) return undefined;
  return key.search(KIND_WORDS.constraint) >= 0 ? "constraint" : "trap";
}
