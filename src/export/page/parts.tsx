// Small pieces that several views share.
import { h, type ComponentChildren, type JSX } from "preact";
import { useState } from "preact/hooks";
import { addressOf } from "../address.js";
import type { Rich } from "../view/model.js";
import { docs, freshness, t } from "./data.js";

const ICONS = {
  logo: "M10.5 8.5l-4 7m7-7l4 7M8 18h8M15 6a3 3 0 11-6 0 3 3 0 016 0zM8 18a3 3 0 11-6 0 3 3 0 016 0zm14 0a3 3 0 11-6 0 3 3 0 016 0z",
  search: "M16 16l4.5 4.5M18 11a7 7 0 11-14 0 7 7 0 0114 0z",
  theme: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5z",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  close: "M6 6l12 12M18 6L6 18",
};

export function Icon({ name }: { name: keyof typeof ICONS }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

function draw(node: Rich): ComponentChildren {
  if (typeof node === "string") return node;
  const { tag, href, start, children } = node;
  return h(tag, { href, start }, ...children.map(draw));
}

export function Prose({ body }: { body: Rich[] }): JSX.Element {
  return <div class="prose">{body.map(draw)}</div>;
}

/** A message of cmap's own, with `code` set as code. */
export function WithCodeSpans({ text }: { text: string }): JSX.Element {
  return <>{text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</>;
}

/** A relation's type. One that a project made up has no translation. */
export function relationName(type: string): string {
  return t.relationTypes[type] ?? type;
}

interface BlockProps {
  title: ComponentChildren;
  /** Stands beside the title. */
  aside?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

export function Block({ title, aside, class: kind = "block", children }: BlockProps): JSX.Element {
  return (
    <section class={kind}>
      <div class="block-head row">
        <h2>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

/** The one frame for all that nobody has reviewed. */
export function Unreviewed({ title, children }: BlockProps): JSX.Element {
  return (
    <Block class="card unreviewed" title={title} aside={<span class="badge proposed">{t.unreviewed}</span>}>
      {children}
    </Block>
  );
}

export function ProposedLegend(): JSX.Element {
  return (
    <p class="legend small">
      <span class="line proposed" /> {t.proposed}
    </p>
  );
}

/** A list that shows its first few items until asked for more. */
export function ShortList(props: { items: JSX.Element[]; most: number; class?: string }): JSX.Element {
  const { items, most, class: kind = "rows" } = props;
  const [all, setAll] = useState(false);
  const isCut = !all && items.length > most + 1;
  return (
    <>
      <ul class={kind}>{isCut ? items.slice(0, most) : items}</ul>
      {isCut && (
        <button type="button" class="more" onClick={() => setAll(true)}>
          {t.showAll(items.length)}
        </button>
      )}
    </>
  );
}

export function Toggle({ on, ...button }: { on: boolean } & JSX.IntrinsicElements["button"]): JSX.Element {
  return <button type="button" aria-pressed={on} {...button} />;
}

export function ModuleLink({ id, view = "module" }: { id: string; view?: "module" | "map" }): JSX.Element {
  if (docs.has(id)) return <a href={addressOf(view, id)}>{id}</a>;
  return (
    <a class="proposed-link" href={addressOf("map", id)} title={t.proposed}>
      {id}
    </a>
  );
}

export function textItems(lines: string[]): JSX.Element[] {
  return lines.map((line, at) => <li key={at}>{line}</li>);
}

export function definition(name: string, value: ComponentChildren): JSX.Element[] {
  return [<dt>{name}</dt>, <dd>{value}</dd>];
}

export function moduleItems(ids: string[]): JSX.Element[] {
  return ids.map((id) => (
    <li key={id}>
      <ModuleLink id={id} />
    </li>
  ));
}

export function Grade({ id }: { id: string }): JSX.Element | null {
  const grade = freshness.get(id)?.grade;
  return grade ? (
    <span class={`badge grade-${grade}`} title={t.gradeHelp[grade]}>
      {t.grades[grade]}
    </span>
  ) : null;
}

export function CopyButton({ text, label = t.copy }: { text: string; label?: string }): JSX.Element {
  const [copied, setCopied] = useState<string>();
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      // Pages served over plain HTTP have no clipboard.
      prompt(label, text);
    }
  }
  return (
    <button type="button" class="button" onClick={() => void copy()}>
      {copied === text ? t.copied : label}
    </button>
  );
}

export function Command({ text }: { text: string }): JSX.Element {
  return (
    <div class="command">
      <code tabIndex={0}>{text}</code>
      <CopyButton text={text} />
    </div>
  );
}

export function Meter({ share }: { share: number }): JSX.Element {
  return (
    <span class="meter" aria-hidden="true">
      <span style={{ width: `${100 * share}%` }} />
    </span>
  );
}
