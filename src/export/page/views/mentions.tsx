// Places that hold a text as typed, which finds what routing does not: half a word, or a decision.
import type { JSX } from "preact";
import type { Doubt } from "../../../drift/model.js";
import { addressOf } from "../../address.js";
import { plainText } from "../../view/plain-text.js";
import { data, decisions, docs, doubtsOn, facts, t } from "../data.js";
import { OutOfForce } from "./decisions.js";
import { DoubtMarks } from "./facts.js";

const AROUND = 50;

interface Passage {
  title: string;
  href: string;
  text: string;
  doubts?: Doubt[];
  decision?: (typeof decisions)[number];
}

const PASSAGES: Passage[] = [
  ...data.pages.map(({ id, purpose, sections }) => {
    const { name, paths = [], aliases = [] } = docs.get(id) ?? {};
    const texts = [plainText(purpose), ...sections.map(({ body }) => plainText(body)), name, ...paths, ...aliases];
    return { title: id, href: addressOf("module", id), text: texts.filter(Boolean).join(" · ") };
  }),
  ...facts.map((fact) => ({
    title: fact.module ?? t.wholeProject,
    href: fact.module === undefined ? addressOf("overview") : addressOf("module", fact.module),
    text: plainText(fact.body),
    doubts: doubtsOn(fact),
  })),
  ...decisions.map((decision) => ({
    title: decision.title,
    href: addressOf("decisions", decision.id),
    text: `${plainText(decision.body)} · ${decision.title}`,
    doubts: doubtsOn(decision),
    decision,
  })),
];

export function mentionsOf(query: string): JSX.Element[] {
  const wanted = query.trim().toLowerCase();
  return PASSAGES.flatMap(({ title, href, text, doubts = [], decision }, key) => {
    const start = text.toLowerCase().indexOf(wanted);
    if (start < 0) return [];
    const end = start + wanted.length;
    return (
      <li key={key}>
        <a href={href}>{title}</a>
        {decision && <OutOfForce decision={decision} />}
        <DoubtMarks doubts={doubts} />
        <p class="soft small">
          {start > AROUND && "…"}
          {text.slice(Math.max(0, start - AROUND), start)}
          <mark>{text.slice(start, end)}</mark>
          {text.slice(end, end + AROUND)}
          {text.length > end + AROUND && "…"}
        </p>
      </li>
    );
  });
}
