import type { JSX } from "preact";
import type { Kind } from "../../../inbox/change.js";
import { groupBy } from "../../../platform/order.js";
import { addressOf } from "../../address.js";
import { candidates, candidatesByModule, t } from "../data.js";
import { useKept } from "../kept.js";
import { ModuleLink, Toggle, Unreviewed } from "../parts.js";
import { Candidate } from "./candidate.js";
import { CommandBar } from "./command-bar.js";

/** With more candidates than this, diffs start folded. */
const MOST_OPEN = 12;

export function Inbox({ module }: { module: string }): JSX.Element {
  const [tickedIds, tick] = useKept<string[]>("ticked", []);
  const [chosenKind, setKind] = useKept<Kind | undefined>("kind", undefined);
  const [folds, setFolds] = useKept<{ all?: boolean; own: Record<string, boolean> }>("folds", { own: {} });
  // A page that was written again may have lost some.
  const chosen = candidates.filter(({ id }) => tickedIds.includes(id));
  const ticked = new Set(chosen.map(({ id }) => id));
  const inScope = module ? (candidatesByModule.get(module) ?? []) : candidates;
  const kinds = groupBy(inScope, (entry) => entry.kind);
  const kind = chosenKind && kinds.has(chosenKind) ? chosenKind : undefined;
  const shown = (kind && kinds.get(kind)) ?? inScope;
  const unfolded = folds.all ?? shown.length <= MOST_OPEN;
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
              {name ? (t.candidateKinds?.[name] ?? name) : t.allKinds} <span class="count">{length}</span>
            </Toggle>
          ))}
          <label class="switch row soft small">
            <input type="checkbox" checked={unfolded} onChange={() => setFolds({ all: !unfolded, own: {} })} />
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
                key={entry.id}
                entry={entry}
                ticked={ticked.has(entry.id)}
                open={folds.own[entry.id] ?? unfolded}
                onTick={() => toggle(entry.id)}
                onToggle={(open) => setFolds({ ...folds, own: { ...folds.own, [entry.id]: open } })}
              />
            ))}
          </ul>
        </Unreviewed>
      ))}
      {ticked.size > 0 && <CommandBar chosen={chosen} shown={shown} onClear={() => tick([])} />}
    </div>
  );
}
