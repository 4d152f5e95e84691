import type { JSX } from "preact";
import type { FactScope } from "../../../context/model.js";
import type { InboxEntry } from "../../view/model.js";
import { t } from "../data.js";
import { ShortList, textItems, WithCodeSpans } from "../parts.js";
import { rivalsOf } from "./command-bar.js";
import { Scope } from "./facts.js";

function Diff({ diff }: { diff: string }): JSX.Element {
  const lines = diff.trimEnd().split("\n");
  const isHeader = (at: number): boolean => /^--- /.test(lines[at] ?? "") && /^\+\+\+ /.test(lines[at + 1] ?? "");
  const kindOf = (line: string): string => ({ "+": "added", "-": "removed", "@": "hunk" })[line.charAt(0)] ?? "";
  return (
    <pre class="diff">
      {lines.map((line, at) => {
        if (isHeader(at)) return null;
        const isFile = isHeader(at - 1);
        return (
          <span key={at} class={isFile ? "file" : kindOf(line)}>
            {isFile ? line.replace(/^\+\+\+ (b\/)?/, "") : line}
            {"\n"}
          </span>
        );
      })}
    </pre>
  );
}

interface CandidateProps {
  entry: InboxEntry;
  ticked: boolean;
  open: boolean;
  onTick: () => void;
  onToggle: (open: boolean) => void;
}

/** The command comes after the last candidate, which may be hundreds of tab stops away. */
function onKeyDown({ key }: KeyboardEvent): void {
  if (key === "Enter") document.querySelector<HTMLElement>(".command-bar input")?.focus();
}

export function Candidate({ entry, ticked, open, onTick, onToggle }: CandidateProps): JSX.Element {
  const { id, kind, change, risk, source, says, why, evidence, quotes, needsReading, overlaps, diff, refusal } = entry;
  const notices = [refusal, ...overlaps, ...rivalsOf(entry).map((rival) => t.rivalOf(rival.says))];
  return (
    <li class={`candidate stack ${ticked ? "ticked" : ""}`}>
      <label>
        <input type="checkbox" value={id} checked={ticked} onChange={onTick} onKeyDown={onKeyDown} />
        <span class="badge">{t.candidateKinds?.[kind] ?? kind}</span>
        <span class="summary">
          <WithCodeSpans text={says} />
        </span>
        {needsReading ? (
          <span class="badge warning">{t.needsReading}</span>
        ) : (
          risk === "high" && <span class="badge warning">{t.highRisk}</span>
        )}
      </label>
      {why && <p class="soft small">{t.proposerSays(why)}</p>}
      <Scope of={{ ...(change as Partial<FactScope>), ...(quotes?.length && { source: undefined }) }} />
      {quotes?.map((quote, at) => (
        <blockquote key={at} class="small">
          {quote.text} <span class="paths">{quote.source}</span>
        </blockquote>
      ))}
      {notices.map(
        (text) =>
          text && (
            <p key={text} class="notice">
              {text}
            </p>
          ),
      )}
      <details open={open} onToggle={({ currentTarget }) => currentTarget.open !== open && onToggle(!open)}>
        <summary>
          {t.details} <span class="paths">{`${id} · ${source}`}</span>
        </summary>
        {open && (diff ? <Diff diff={diff} /> : !refusal && <p class="soft small">{t.noDiff}</p>)}
        {open && <ShortList class="paths" most={5} items={textItems(evidence)} />}
      </details>
    </li>
  );
}
