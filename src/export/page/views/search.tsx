import type { JSX } from "preact";
import { quote } from "shell-quote";
import type { Route } from "../../../graph/route.js";
import { pages, t } from "../data.js";
import { Block, Command, Meter, ModuleLink, relationName, ShortList, textItems } from "../parts.js";
import { FileFacts } from "./file-facts.js";
import { mentionsOf } from "./mentions.js";

/** A reason of `route`, such as `path: cookie`, with its first words in the page's language. */
function inOwnWords(reason: string): string {
  return reason.replace(/^(alias word|\w+)/, (field) => t.matchedBy[field] ?? field);
}

function Lines({ title, lines }: { title: string; lines: string[] }): JSX.Element | null {
  if (lines.length === 0) return null;
  return (
    <Block title={title}>
      <ul class="paths">{textItems(lines)}</ul>
    </Block>
  );
}

export function SearchResults({ route }: { route: Route }): JSX.Element {
  const { task, modules } = route;
  const related = route.contextModules.flatMap(({ id, relation }) => (relation ? [{ id, relation }] : []));
  const mentions = mentionsOf(task);
  return (
    <div class="results">
      <div class="title">
        <h1>{t.routed}</h1>
        {route.lowConfidence && <span class="badge warning">{t.lowConfidence}</span>}
      </div>
      <p role="status" class={modules.length > 0 ? "unseen" : "soft"}>
        {modules.length > 0 ? t.moduleCount(modules.length) : t.noMatch}
      </p>
      <ol class="matches">
        {modules.map(({ id, score, evidence }) => (
          <li key={id}>
            <div class="match">
              <ModuleLink id={id} />
              <Meter share={score / (modules[0]?.score || 1)} />
              <data class="count" title={t.score} value={score}>
                {score.toFixed(1)}
              </data>
            </div>
            <p class="soft small clamp">{pages.get(id)?.summary}</p>
            <ul class="why">{textItems(evidence.map(inOwnWords))}</ul>
          </li>
        ))}
      </ol>
      <FileFacts task={task} />
      {mentions.length > 0 && (
        <Block title={t.mentions}>
          <ShortList items={mentions} most={4} />
        </Block>
      )}
      {related.length > 0 && (
        <Block title={t.related}>
          <ul class="related">
            {related.map(({ id, relation: { from, type } }) => (
              <li key={id}>
                {from} <span class="type">{relationName(type)}</span> <ModuleLink id={id} />
              </li>
            ))}
          </ul>
        </Block>
      )}
      <Lines title={t.readFirst} lines={route.readFirst} />
      <Lines title={t.verify} lines={route.verifyCommands} />
      <p class="soft small same-as">{t.sameAs}</p>
      <Command text={quote(["cmap", "route", ...(task.startsWith("-") ? ["--"] : []), task])} />
    </div>
  );
}
