// The command for the ticked candidates, with all else that it will do.
import type { JSX } from "preact";
import { quote } from "shell-quote";
import { modulesNeededBy, onKnownModules } from "../../../inbox/change.js";
import { groupBy, unique } from "../../../platform/order.js";
import type { InboxEntry } from "../../view/model.js";
import { candidates, decisions, docs, t } from "../data.js";
import { useKept } from "../kept.js";
import { Command, textItems, Toggle } from "../parts.js";

/** A sentence and what it speaks of. With `blocks`, the command would fail. */
interface Effect {
  says: string;
  items: string[];
  blocks?: boolean;
}

const bySubject = groupBy(candidates, ({ id, subject }) => subject ?? id);

/** The other candidates that change the same thing. */
export function rivalsOf(entry: InboxEntry): InboxEntry[] {
  return bySubject.get(entry.subject ?? entry.id)?.filter((other) => other !== entry) ?? [];
}

/** The proposed modules that the chosen rest on, unless a candidate for that module is ticked. */
function basesOf(chosen: InboxEntry[]): InboxEntry[] {
  const needed = new Set(chosen.flatMap(({ restsOn }) => restsOn));
  return candidates.filter(
    (entry) => needed.has(entry.id) && ![entry, ...rivalsOf(entry)].some((one) => chosen.includes(one)),
  );
}

function ofAccepting(chosen: InboxEntry[]): Effect[] {
  const bases = basesOf(chosen);
  const all = [...bases, ...chosen];
  const clashing = all.filter((entry) => rivalsOf(entry).some((rival) => all.includes(rival)));
  const superseded = chosen.flatMap(({ change }) => (change.kind === "decision" ? (change.supersedes ?? []) : []));
  return [
    { says: t.effects.clash, items: clashing.map(titleOf), blocks: true },
    { says: t.effects.refused, items: chosen.filter(({ refusal }) => refusal).map(titleOf), blocks: true },
    { says: t.effects.bases, items: bases.filter((base) => !clashing.includes(base)).map(titleOf) },
    { says: t.effects.superseded, items: decisions.flatMap(({ id, title }) => (superseded.includes(id) ? title : [])) },
    { says: t.effects.commands, items: chosen.filter(({ kind }) => kind === "verify").map(titleOf) },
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
    { says: t.effects.dropped, items: affected.filter((entry) => !isKept(entry)).map(titleOf) },
    { says: t.effects.trimmed, items: affected.filter(isKept).map(titleOf) },
  ];
}

function titleOf({ kind, module, says }: InboxEntry): string {
  return `${[t.candidateKinds?.[kind] ?? kind, module].filter(Boolean).join(" · ")}: ${says}`;
}

interface CommandBarProps {
  chosen: InboxEntry[];
  /** Those that pass the filter. */
  shown: InboxEntry[];
  onClear: () => void;
}

export function CommandBar({ chosen, shown, onClear }: CommandBarProps): JSX.Element {
  const [verdict, setVerdict] = useKept<"accept" | "reject">("verdict", "accept");
  const [typed, setTyped] = useKept("typed", { accept: "", reject: "" });
  const accepts = verdict === "accept";
  const hidden: Effect = { says: t.effects.hidden, items: chosen.filter((one) => !shown.includes(one)).map(titleOf) };
  const effects = [...(accepts ? ofAccepting : ofRejecting)(chosen), hidden].filter(({ items }) => items.length > 0);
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
          {effects.map(({ says, items, blocks }) => (
            <div key={says} class={blocks ? "notice" : ""}>
              <p>{says}</p>
              <ul>{textItems(items)}</ul>
            </div>
          ))}
        </div>
      )}
      {isReady && <Command text={quote(["cmap", "inbox", verdict, ...words])} />}
      {!value && <p class="soft small">{accepts ? t.giveName : t.giveReason}</p>}
    </div>
  );
}
