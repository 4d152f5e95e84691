import { checkCommandsIn, passagesOf, soleModule, type Adapter, type Finding } from "./adapter.js";

const CLASSES = {
  conflict: /\b(conflicts?|contradict\w*|inconsistent|mismatch)\b|冲突|矛盾|不一致/i,
  decision: /\b(decisions?|decided|chose|chosen|trade-?offs?)\b|决策|决定|选择/i,
  verification: /\b(verif\w+|tests?|tested|UAT)\b|验证|测试|验收/i,
  module_fact: /\b(modules?|responsib\w+|depends on|owns)\b|模块|职责|依赖/i,
  phase_note: /\b(phase|milestone|slice|roadmap|next step)\b|阶段|里程碑|下一步/i,
};

/** GSD's planning files. Decisions, commands and module facts become candidates; the rest of a file is one note. */
export function gsdAdapter(folder: string): Adapter {
  return {
    usual: folder,
    formats: /\.(mdc?|cursorrules)$/i,
    limit: 80,
    read(doc, { context }) {
      const findings: Finding[] = [];
      const remarks: { text: string; line: number }[] = [];
      for (const passage of passagesOf(doc)) {
        const { text, line, heading, isCode } = passage;
        const classOf = (words: string): string | undefined =>
          Object.entries(CLASSES).find(([, pattern]) => pattern.test(words))?.[0];
        const name =
          CLASSES.decision.test(heading) && passage.isItem ? "decision" : (classOf(text) ?? classOf(heading));
        const module = soleModule(text, context);
        const commands = name === "verification" ? checkCommandsIn(passage) : [];
        findings.push(...commands.map((command): Finding => ({ change: { kind: "verify", module, command }, line })));
        if (!name || isCode || commands.length > 0) continue;
        if (name === "decision") {
          const wording = text.replace(/^\**(decision|决策|决定)\**[:：]\**\s*(?=\S)/i, "");
          findings.push({ change: { kind: "decision", modules: module ? [module] : [], text: wording }, line });
        } else if (name === "module_fact" && module)
          findings.push({ change: { kind: "description", module, notes: [text] }, line });
        else remarks.push({ text: `${name}: ${text}`, line });
      }
      const note = remarks.slice(0, 80).map(({ text }) => text);
      return remarks[0]
        ? [...findings, { change: { kind: "note", text: note.join("\n") }, line: remarks[0].line }]
        : findings;
    },
  };
}
