import type { JSX } from "preact";
import { data, t } from "../data.js";
import { Block, WithCodeSpans } from "../parts.js";

export function Origin({ of: { origin } }: { of: { origin?: string } }): JSX.Element | null {
  return origin ? <span class="badge origin">{t.from(origin)}</span> : null;
}

export function LinkLeftOut(): JSX.Element {
  return (
    <p class="soft small">
      <WithCodeSpans text={t.linkLeftOut} />
    </p>
  );
}

export function Memories(): JSX.Element | null {
  if (data.memories.length === 0) return null;
  return (
    <Block class="card memories" title={t.memories}>
      <ul class="rows">
        {data.memories.map(({ name, kind, folder, isShown }) => (
          <li key={name}>
            <strong>{name}</strong> <span class="badge">{t.memoryKinds[kind]}</span> <span class="paths">{folder}</span>
            {!isShown && <LinkLeftOut />}
            {kind === "nested" && data.inbox && <p class="soft small">{t.ownInbox}</p>}
          </li>
        ))}
      </ul>
    </Block>
  );
}
