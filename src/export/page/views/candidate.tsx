import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { InboxEntry } from "../../view/model.js";
import { t } from "../data.js";
import { ShortList, textItems } from "../parts.js";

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
  startsOpen: boolean;
  onTick: () => void;
}

export function Candidate({ entry, ticked, startsOpen, onTick }: CandidateProps): JSX.Element {
  const { id, kind, risk, source, summary, evidence, overlaps, diff, refusal } = entry;
  const [open, setOpen] = useState(startsOpen);
  return (
    <li class={`candidate stack ${ticked ? "ticked" : ""}`}>
      <label>
        <input type="checkbox" value={id} checked={ticked} onChange={onTick} />
        <span class="badge">{kind}</span>
        <span class="summary">{summary}</span>
        {risk === "high" && <span class="badge warning">{t.highRisk}</span>}
      </label>
      {refusal && <p class="notice">{refusal}</p>}
      {overlaps.map((text) => (
        <p key={text} class="notice">
          {text}
        </p>
      ))}
      <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          {t.details} <span class="paths">{`${id} · ${source}`}</span>
        </summary>
        {open && (diff ? <Diff diff={diff} /> : !refusal && <p class="soft small">{t.noDiff}</p>)}
        {open && <ShortList class="paths" most={5} items={textItems(evidence)} />}
      </details>
    </li>
  );
}
