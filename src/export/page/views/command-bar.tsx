// The command for the ticked candidates, with all else that it will do.
import type { JSX } from "preact";
import { quote } from "shell-quote";
import { modulesNeededBy, onKnownModules } from "../../../inbox/change.js";
import { groupBy, unique } from "../../../platform/order.js";
import type { InboxEntry } from "../../view/model.js";
import { candidates, docs, t } from "../data.js";
import { useKept } from "../kept.js";
import { Command, textItems, Toggle } from "../parts.js";

/** A sentence and the candidates that it speaks of. With `blocks`, the command would fail. */
interface Effect {
  says: string;
  entries: InboxEntry[];
  blocks?: boolean;
}

const bySubject = groupBy(candidates, ({ id, subject }) => subject ?? id);

/** The other candidates that change the same thing. */
export function rivalsOf(entry: InboxEntry): InboxEntry[] {
  return bySubject.get(entry.subject ?? entry.id)?.filter((other) => other !== entry) ?? [];
}

/** The proposed modules that the chosen rest on, and that were not ticked. */
function basesOf(chosen: InboxEntry[]): InboxEntry[] {
  const needed = new Set(chosen.flatMap(({ restsOn }) => restsOn));
  return candidates.filter((entry) => needed.has(entry.id) && !chosen.includes(entry));
}

function ofAccepting(chosen: InboxEntry[]): Effect[] {
  const clashing = chosen.filter((entry) => rivalsOf(entry).some((rival) => chosen.includes(rival)));
  return [
    { says: t.effects.clash, entries: clashing, blocks: true },
    { says: t.effects.refused, entries: chosen.filter(({ refusal }) => refusal), blocks: true },
    { says: t.effects.bases, entries: basesOf(chosen) },
    { says: t.effects.commands, entries: chosen.filter(({ kind }) => kind === "verify") },
  ];
}

function ofRejecting(chosen: InboxEntry[]): Effect[] {
  const left = candidates.filter((entry) => !chosen.includes(entry));
  const modulesIn = (entries: InboxEntry[]): string[] =>
    entries.flatMap(({ kind, module = "" }) => (kind === "module" ? module : []));
  const staying = new Set([...docs.keys(), ...modulesIn(left)]);
  const gone = modulesIn(chosen).flatMap((id) => (staying.has(id) ? [] : id.toLowerCase()));
  const isLeft = (id: string): boolean => !gone.includes(id.toLowerCase());
  const affected = left.filter(({ change }) => !modulesNeededBy(change).every(isLeft));
  const isKept = ({ change }: InboxEntry): boolean => !!onKnownModules(change, isLeft);
  return [
    { says: t.effects.dropped, entries: affected.filter((entry) => !isKept(entry)) },
    { says: t.effects.trimmed, entries: affected.filter(isKept) },
  ];
}

function titleOf({ kind, module, summary }: InboxEntry): string {
  return `${[t.candidateKinds?.[kind] ?? kind, module].filter(Boolean).join(" · ")}: ${summary}`;
}

export function CommandBar({ chosen, onClear }: { chosen: InboxEntry[]; onClear: () => void }): JSX.Element {
  const [verdict, setVerdict] = useKept<"accept" | "reject">("verdict", "accept");
  const [typed, setTyped] = useKept("typed", { accept: "", reject: "" });
  const accepts = verdict === "accept";
  const effects = (accepts ? ofAccepting : ofRejecting)(chosen).filter(({ entries }) => entries.length > 0);
  const ids = unique([...(accepts ? basesOf(chosen) : []), ...chosen].map(({ id }) => id));
  const value = typed[verdict].trim();
  const flags = value ? [accepts ? "--reviewer" : "--reason", value] : [];
  // An id is a file's name, so it could look like a flag.
  const words = ids.some((id) => id.startsWith("-")) ? [...flags, "--", ...ids] : [...ids, ...flags];
  const prompt = accepts ? t.reviewer : t.reason;
  const isReady = (accepts || value) && !effects.some(({ blocks }) => blocks);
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
      {effects.length > 0 && (
        <div class="effects small" role="group" aria-label={t.effects.title} tabIndex={0}>
          {effects.map(({ says, entries, blocks }) => (
            <div key={says} class={blocks ? "notice" : ""}>
              <p>{says}</p>
              <ul>{textItems(entries.map(titleOf))}</ul>
            </div>
          ))}
        </div>
      )}
      {isReady && <Command text={quote(["cmap", "inbox", verdict, ...words])} />}
      {!value && <p class="soft small">{accepts ? t.giveName : t.giveReason}</p>}
    </div>
  );
}
