import type { JSX } from "preact";
import type { Decision } from "../../../context/model.js";
import { addressOf } from "../../address.js";
import { plainText } from "../../view/plain-text.js";
import { decisions as all, doubtsOn, t } from "../data.js";
import { moduleItems, Prose, ShortList } from "../parts.js";
import { DoubtMarks, Scope } from "./facts.js";
import { DriftUnchecked } from "./health.js";
import { Origin } from "./memories.js";

export function DecisionLinks({ decisions }: { decisions: typeof all }): JSX.Element {
  const items = decisions.map(({ id, path, title, date, body, origin }) => (
    <li key={`${path} ${id}`}>
      <div class="spread">
        <a href={addressOf("decisions", id)}>{title}</a> <Origin of={{ origin }} />{" "}
        <time class="soft small">{date}</time>
      </div>
      <DoubtMarks doubts={doubtsOn({ path, id })} />
      <p class="soft small clamp">{plainText(body)}</p>
    </li>
  ));
  return <ShortList items={items} most={5} />;
}

/** Says what superseded a decision, or why else it does not hold. */
export function OutOfForce({
  decision,
}: {
  decision: Pick<Decision, "active" | "status" | "supersededBy">;
}): JSX.Element | null {
  const { active, status, supersededBy } = decision;
  if (active) return null;
  return (
    <p class="notice">
      {supersededBy ? `${t.supersededBy} ` : (t.statuses[status] ?? status)}
      {supersededBy && (
        <a href={addressOf("decisions", supersededBy)}>{all.find((next) => next.id === supersededBy)?.title}</a>
      )}
    </p>
  );
}

export function Decisions({ chosen }: { chosen: string }): JSX.Element {
  return (
    <div class="sheet narrow stack">
      <h1>{t.decisions}</h1>
      {all.length === 0 ? <p class="soft">{t.noDecisions}</p> : <DriftUnchecked />}
      {all.map(({ id, title, date, status, active, supersededBy, modules, wholeProject, path, body, ...scope }) => (
        <article key={`${path} ${id}`} class={`card decision ${active ? "" : "past"} ${id === chosen ? "chosen" : ""}`}>
          <div class="spread">
            <h2>
              <a href={addressOf("decisions", id)}>{title}</a>
            </h2>
            <time class="soft small">{date}</time>
          </div>
          <OutOfForce decision={{ active, status, supersededBy }} />
          <DoubtMarks doubts={doubtsOn({ path, id })} />
          <Prose body={body} />
          <Scope of={scope} />
          <ul class="pills">
            {scope.origin && (
              <li>
                <Origin of={scope} />
              </li>
            )}
            {wholeProject && <li class="badge">{t.wholeProject}</li>}
            {moduleItems(modules)}
          </ul>
          <p class="paths">{path}</p>
        </article>
      ))}
    </div>
  );
}
