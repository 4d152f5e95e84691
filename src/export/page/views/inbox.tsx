import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { quote } from "shell-quote";
import { groupBy, unique } from "../../../platform/order.js";
import { addressOf } from "../../address.js";
import type { InboxEntry } from "../../view/model.js";
import { candidates, candidatesByModule, t } from "../data.js";
import { Command, ModuleLink, ShortList, textItems, Toggle, Unreviewed } from "../parts.js";

/** With more candidates than this, diffs start folded. */
const MOST_OPEN = 12;

/** Outlives the view, so that a look at a module's page does not lose a half-done review. */
let lastTicked = new Set<string>();

function CommandBar({ ticked, onClear }: { ticked: Set<string>; onClear: () => void }): JSX.Element {
  const [verdict, setVerdict] = useState<"accept" | "reject">("accept");
  const [typed, setTyped] = useState({ accept: "", reject: "" });
  const chosen = candidates.filter(({ id }) => ticked.has(id));
  const bases = verdict === "accept" ? chosen.flatMap(({ restsOn }) => restsOn) : [];
  const ids = unique([...bases, ...chosen.map(({ id }) => id)]);
  const value = typed[verdict].trim();
  const flags = value ? [verdict === "accept" ? "--reviewer" : "--reason", value] : [];
  // An id is a file's name, so it could look like a flag.
  const words = ids.some((id) => id.startsWith("-")) ? [...flags, "--", ...ids] : [...ids, ...flags];
  const prompt = verdict === "accept" ? t.reviewer : t.reason;
  return (
    <div class="command-bar stack">
      <div class="actions">
        <strong role="status">{t.ticked(chosen.length)}</strong>
        <div class="segments" role="group" aria-label={t.verdict}>
          {(["accept", "reject"] as const).map((choice) => (
            <Toggle key={choice} on={verdict === choice} onClick={() => setVerdict(choice)}>
              {t[choice]}
            </Toggle>
          ))}
        </div>
        <input
          type="text"
          aria-label={prompt}
          placeholder={prompt}
          value={typed[verdict]}
          onInput={(event) => setTyped({ ...typed, [verdict]: event.currentTarget.value })}
        />
        <button type="button" class="more" onClick={onClear}>
          {t.untick}
        </button>
      </div>
      {ids.length > chosen.length && <p class="soft small">{t.withModules(ids.length - chosen.length)}</p>}
      {verdict === "reject" && !value ? (
        <p class="soft">{t.giveReason}</p>
      ) : (
        <Command text={quote(["cmap", "inbox", verdict, ...words])} />
      )}
    </div>
  );
}

export function Inbox({ module }: { module: string }): JSX.Element {
  const [ticked, setTicked] = useState(lastTicked);
  const [chosenKind, setKind] = useState<string>();
  const [chosenFold, setUnfolded] = useState<boolean>();
  const inScope = module ? (candidatesByModule.get(module) ?? []) : candidates;
  const kinds = groupBy(inScope, (entry): string => entry.kind);
  const kind = kinds.has(chosenKind ?? "") ? chosenKind : undefined;
  const shown = kinds.get(kind ?? "") ?? inScope;
  const unfolded = chosenFold ?? shown.length <= MOST_OPEN;
  const tick = (ids: string[]): void => setTicked((lastTicked = new Set(ids)));
  const toggle = (id: string): void => tick(ticked.has(id) ? [...ticked].filter((one) => one !== id) : [...ticked, id]);

  return (
    <div class="sheet narrow stack">
      <div class="title">
        <h1>{t.inbox}</h1>
        {module && <a href={addressOf("inbox")}>{t.showAll(candidates.length)}</a>}
      </div>
      <p class="soft">{inScope.length > 0 ? t.inboxHelp : t.inboxEmpty}</p>
      {inScope.length > 0 && (
        <div class="actions">
          {[[undefined, inScope] as const, ...kinds].map(([name, { length }]) => (
            <Toggle key={name} class="chip choice row small" on={kind === name} onClick={() => setKind(name)}>
              {name ?? t.allKinds} <span class="count">{length}</span>
            </Toggle>
          ))}
          <label class="switch row soft small">
            <input type="checkbox" checked={unfolded} onChange={() => setUnfolded(!unfolded)} />
            {t.showDiffs}
          </label>
          <button type="button" class="button last" onClick={() => tick([...ticked, ...shown.map(({ id }) => id)])}>
            {t.tickShown}
          </button>
        </div>
      )}
      {[...groupBy(shown, (entry) => entry.module ?? "")].map(([id, entries]) => (
        <Unreviewed key={id} title={id ? <ModuleLink id={id} /> : t.wholeProject}>
          <ul class="rows">
            {entries.map((entry) => (
              <Candidate
                key={`${entry.id} ${unfolded}`}
                entry={entry}
                ticked={ticked.has(entry.id)}
                startsOpen={unfolded}
                onTick={() => toggle(entry.id)}
              />
            ))}
          </ul>
        </Unreviewed>
      ))}
      {ticked.size > 0 && <CommandBar ticked={ticked} onClear={() => tick([])} />}
    </div>
  );
}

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

function Candidate({ entry, ticked, startsOpen, onTick }: CandidateProps): JSX.Element {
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
