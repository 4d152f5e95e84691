// One model for a memory and all that bear on it, so that routing, ownership and the selector need know of only one.
import { findModule } from "../context/lookup.js";
import type { Context, Decision, Fact, Finding, ModuleDoc } from "../context/model.js";
import { lazily } from "../platform/memo.js";
import { uniqueBy } from "../platform/order.js";
import { hasContext } from "../platform/project.js";
import { memberCalled, type Member, type Members } from "./members.js";
import { qualified, splitId } from "./names.js";
import { Share } from "./share.js";

/** Gives the id, in the joined model, of what a member's relation names. */
function resolverOf(member: Member, members: Members): (target: string) => string {
  const idIn = (home: Member, id: string): string => {
    const spelled = findModule(home.store.context, id)?.id ?? id;
    return home === members.self ? spelled : qualified(home.name, spelled);
  };
  return (target) => {
    const far = findModule(member.store.context, target) ? undefined : splitId(target);
    if (!far) return idIn(member, target);
    const home = memberCalled(members, far.origin, member);
    return home ? idIn(home, far.id) : target;
  };
}

function ownModules(members: Members): ModuleDoc[] {
  const resolve = resolverOf(members.self, members);
  return members.self.store.context.modules.map((doc) =>
    // Copying a cached doc would decode all of it.
    doc.relations.every(({ target }) => !target.includes(":") || resolve(target) === target)
      ? doc
      : { ...doc, relations: doc.relations.map((relation) => ({ ...relation, target: resolve(relation.target) })) },
  );
}

/** A memory that several others link has a share for each. */
function placeAndScope({ path, line, within, appliesTo }: Decision): string {
  return JSON.stringify([path, line, within, appliesTo]);
}

export function join(members: Members): Context {
  const { self, others, missingLinks } = members;
  const own = self.store.context;
  const named = [self, ...others.filter(({ kind }) => kind === "nested")].flatMap((member) => {
    const targets = member.store.context.modules.flatMap(({ relations }) => relations.map(({ target }) => target));
    return targets.filter((target) => target.includes(":")).map(resolverOf(member, members));
  });
  const wanted = new Set(named);
  const shares = others.map((member) => new Share(self.root, member, wanted, resolverOf(member, members)));
  const rows = [own, ...shares.map((share) => share.rows())];
  const facts = (kind: "constraints" | "traps") => (): Fact[] => [
    ...own[kind],
    ...shares.flatMap((share) => share.projectFacts(kind)),
  ];
  const findings = (kind: "problems" | "badEncodings"): Finding[] => [
    ...own[kind],
    ...shares.flatMap((share) => share.findings(kind)),
  ];
  const bulk = lazily({
    constraints: facts("constraints"),
    traps: facts("traps"),
    // Of decisions that fit equally well, the last are kept first.
    decisions: () => [
      ...uniqueBy(
        shares.flatMap((share) => share.decisions()),
        placeAndScope,
      ),
      ...own.decisions,
    ],
  });
  return Object.assign(bulk, {
    name: own.name,
    oneLiner: own.oneLiner,
    modules: uniqueBy([...ownModules(members), ...shares.flatMap(({ modules }) => modules)], ({ id }) => id),
    mapRows: rows.flatMap(({ mapRows }) => mapRows),
    routeRows: rows.flatMap(({ routeRows }) => routeRows),
    requiredCommands: rows.flatMap(({ requiredCommands }) => requiredCommands),
    problems: findings("problems"),
    badEncodings: findings("badEncodings"),
    others: uniqueBy(others, ({ name }) => name).map(({ name, kind, folder, owners }) => ({
      name,
      kind,
      folder,
      owners,
    })),
    missingLinks,
    isSideBySide: !hasContext(self.root),
  });
}
