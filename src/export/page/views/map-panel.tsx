import type { JSX } from "preact";
import { addressOf } from "../../address.js";
import { arrows as allArrows, candidatesByModule, data, docs, pages, t, type Arrow } from "../data.js";
import { isOutlined } from "../graph/scene.js";
import { Block, Grade, Icon, Prose, Section } from "../parts.js";
import { Doubts, FreshnessSummary } from "./health.js";
import { Ranking } from "./rankings.js";
import { Relations } from "./relations.js";

export function MapGuide({ missing }: { missing: boolean }): JSX.Element {
  const proposed = data.picture.nodes.length - docs.size;
  return (
    <>
      <div class="title">
        <h1>{t.moduleCount(docs.size)}</h1>
        {proposed > 0 && <span class="badge proposed">{t.proposedCount(proposed)}</span>}
      </div>
      {missing && <p class="notice">{t.noSuchModule}</p>}
      <p class="soft">{t.mapHelp}</p>
      {isOutlined && <p class="soft">{t.outlineHelp}</p>}
      {allArrows.some(({ candidate }) => candidate) && (
        <p class="legend small">
          <span class="line proposed" /> {t.proposed}
        </p>
      )}
      {data.freshness && (
        <Block title={t.freshness}>
          <FreshnessSummary />
        </Block>
      )}
      <Ranking of="mostUsed" most={8} />
    </>
  );
}

export function Selection({ id, arrows }: { id: string; arrows: Arrow[] }): JSX.Element {
  const page = pages.get(id);
  const paths = (docs.get(id) ?? data.inbox?.modules.find((module) => module.id === id))?.paths ?? [];
  const [purpose, ...sections] = page?.sections ?? [];
  const waiting = candidatesByModule.get(id)?.length;
  return (
    <>
      <div class="title">
        <h1>{id}</h1>
        {page ? <Grade id={id} /> : <span class="badge proposed">{t.proposed}</span>}
        <a class="icon-button" href={addressOf("map")} aria-label={t.clear}>
          <Icon name="close" />
        </a>
      </div>
      <p class="paths">
        {paths[0]}
        {paths.length > 1 && ` +${paths.length - 1}`}
        {page && page.files > 0 && ` · ${t.files(page.files)}`}
      </p>
      {purpose && <Prose body={purpose.body} />}
      <p class="actions">
        {page && (
          <a class="button primary" href={addressOf("module", id)}>
            {t.openModule}
          </a>
        )}
        {waiting && (
          <a class="proposed-link" href={addressOf("inbox", id)}>
            {t.waiting(waiting)}
          </a>
        )}
      </p>
      <Doubts id={id} />
      <Relations id={id} arrows={arrows} brief />
      {sections.map((section) => section.kind && <Section key={section.heading} section={section} />)}
    </>
  );
}
