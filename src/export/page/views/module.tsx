import type { JSX } from "preact";
import type { FactScope, ModuleDoc } from "../../../context/model.js";
import { covers, fixedPart } from "../../../graph/ownership.js";
import { isWithin } from "../../../platform/paths.js";
import { addressOf } from "../../address.js";
import type { DocSection } from "../../view/model.js";
import { arrows, candidatesByModule, data, decisions, docs, factsByModule, freshness, pages, t } from "../data.js";
import { Block, CopyButton, definition, Grade, Prose, ShortList, textItems, Unreviewed } from "../parts.js";
import { DecisionLinks } from "./decisions.js";
import { DoubtMarks, Facts } from "./facts.js";
import { Doubts, DriftUnchecked, Evidence } from "./health.js";
import { LinkLeftOut, Origin } from "./memories.js";
import { Relations } from "./relations.js";

const MOST_KEYWORDS = 15;

/** Whether what holds for the project, or for a part of it, can hold for a file of this module. */
function reaches({ appliesTo }: FactScope, { paths, contextOnly }: ModuleDoc): boolean {
  if (contextOnly) return false;
  const meet = (a: string, b: string): boolean =>
    covers(a, fixedPart(b)) || covers(b, fixedPart(a)) || (a.includes("**") && isWithin(fixedPart(b), fixedPart(a)));
  return appliesTo.length === 0 || appliesTo.some((scope) => paths.some((path) => meet(scope, path)));
}

/** With the doubts on its text and on the commands that it lists. */
function Section({ section, docPath }: { section: DocSection; docPath: string }): JSX.Element {
  const doubts = data.doubts.filter(
    ({ path, line }) => path === docPath && section.line <= line && line <= section.endLine,
  );
  return (
    <section class="doc-section">
      {section.heading && <h2>{section.heading}</h2>}
      <DoubtMarks doubts={doubts} />
      <Prose body={section.body} />
    </section>
  );
}

function Properties({ doc, files }: { doc: ModuleDoc; files: number }): JSX.Element {
  const paths = [...doc.paths, ...doc.exclude.map((path) => `${t.except} ${path}`)];
  const keywords = doc.keywords.map(({ word }) => word);
  const names = Object.keys(t.properties) as (keyof typeof t.properties)[];
  const fields: [string, string | undefined][] = [
    [t.aliases, doc.aliases.join(", ")],
    ...names.map((name): [string, string | undefined] => [t.properties[name], doc[name]]),
    [t.activity, doc.activity === undefined ? undefined : `${doc.activity}%`],
    [t.keywords, keywords.slice(0, MOST_KEYWORDS).join(", ") + (keywords.length > MOST_KEYWORDS ? ", …" : "")],
  ];
  return (
    <Block class="card" title={t.paths} aside={<span class="soft small">{t.files(files)}</span>}>
      <ShortList class="paths" most={8} items={textItems(paths)} />
      <dl class="fields small">
        {fields.map(([name, value]) => value && definition(name, value))}
        <dt>{t.source}</dt>
        <dd class="paths">{doc.docPath}</dd>
      </dl>
    </Block>
  );
}

function UnreviewedCards({ id }: { id: string }): JSX.Element {
  const state = freshness.get(id);
  const waiting = candidatesByModule.get(id) ?? [];
  return (
    <>
      {state && (
        <Block class="card" title={t.freshness} aside={<Grade id={id} />}>
          <p class="soft small">{t.gradeHelp[state.grade]}</p>
          <ShortList class="paths" most={5} items={textItems(state.touched)} />
          {state.review && (
            <p class="soft small">
              {t.lastReview}: {state.review}
            </p>
          )}
        </Block>
      )}
      {waiting.length > 0 && (
        <Unreviewed title={t.candidates}>
          <a href={addressOf("inbox", id)}>{t.waiting(waiting.length)}</a>
        </Unreviewed>
      )}
      <Evidence entries={data.evidence?.filter(({ module }) => module === id)} />
    </>
  );
}

export function ModulePage({ id }: { id: string }): JSX.Element {
  const [doc, page] = [docs.get(id), pages.get(id)];
  if (!doc || !page) {
    return (
      <div class="sheet stack">
        <h1>{id || t.module}</h1>
        <p>
          {t.noSuchModule} <a href={addressOf("modules")}>{t.showAll(docs.size)}</a>
        </p>
      </div>
    );
  }
  const { purpose, sections } = page;
  const bearing = decisions.filter(
    (one) => one.active && (one.modules.includes(id) || (one.wholeProject && reaches(one, doc))),
  );
  return (
    <div class="sheet">
      <div class="hero">
        <div>
          <div class="title">
            <h1>{doc.name}</h1>
            {doc.name !== id && <code>{id}</code>}
            <Grade id={id} />
            <Origin of={doc} />
          </div>
          {purpose.length > 0 ? (
            <Prose body={purpose} />
          ) : doc.docPath ? (
            <p class="soft">{t.noPurpose}</p>
          ) : (
            <LinkLeftOut />
          )}
        </div>
        <p class="actions">
          <a class="button" href={addressOf("map", id)}>
            {t.showOnMap}
          </a>
          <CopyButton text={location.href} label={t.copyLink} />
        </p>
      </div>
      <div class="columns">
        <div class="stack">
          <Doubts id={id} />
          <Facts facts={factsByModule.get(id)} />
          <Facts facts={factsByModule.get("")?.filter((fact) => reaches(fact, doc))} owner={t.wholeProject} />
          {sections.map((section, at) => (
            <Section key={at} section={section} docPath={doc.docPath} />
          ))}
          {bearing.length > 0 && (
            <Block class="card" title={t.decisions}>
              <DecisionLinks decisions={bearing} />
            </Block>
          )}
          <div class="card">
            <Relations id={id} arrows={arrows} />
          </div>
        </div>
        <div class="stack">
          <Properties doc={doc} files={page.files} />
          <DriftUnchecked />
          <UnreviewedCards id={id} />
        </div>
      </div>
    </div>
  );
}
