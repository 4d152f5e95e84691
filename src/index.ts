export type * from "./context/model.js";
export { VERSION } from "./platform/build-info.js";
export { CmapError, type Diagnostic } from "./platform/errors.js";
export { openProject, type Project } from "./platform/project.js";
export { brief, type Brief, type BriefFile, type BriefOptions } from "./briefing/brief.js";
export { explainModule, type ModuleExplanation } from "./briefing/explain.js";
export { pack, type Pack, type PackOptions } from "./briefing/pack.js";
export { route } from "./briefing/router.js";
export { search, type SearchHit, type SearchResults } from "./briefing/search.js";
export type { Precedent } from "./evidence/precedents/rank.js";
export { why, type ChosenFact, type Why } from "./briefing/why.js";
export type { Receipt, WriteOptions } from "./context/writer/transact.js";
export type { ContextModule, DirectModule, Route, RouteOptions } from "./graph/route.js";
export { restoreCheckpoint } from "./handoff/backup.js";
export { clearCheckpoint, closeCheckpoint, writeCheckpoint } from "./handoff/checkpoint.js";
export type { Checkpoint, CheckpointFields, StatusFields } from "./handoff/model.js";
export { addIdea, addLog } from "./handoff/notes.js";
export { readCheckpoint, readStatus } from "./handoff/read.js";
export { writeStatus } from "./handoff/status.js";
export { init } from "./review/init.js";
export type { NewModule } from "./context/edit/new-module.js";
export { addModule } from "./review/modules/add.js";
export { addLink, removeLink } from "./review/links.js";
export { listLinks, type Memories } from "./memories/list.js";
export { readMemory } from "./context/read.js";

export { affectedTests, type AffectedResult } from "./evidence/queries/affected.js";
export { lookUp, type AnyResult } from "./evidence/queries/any.js";
export { callersOf, type CallersResult } from "./evidence/queries/callers.js";
export { callPath, callsFrom, type CallsResult, type PathResult } from "./evidence/queries/calls.js";
export { codeGraph, type CodeGraph } from "./evidence/queries/export.js";
export { findSymbols, type FindResult } from "./evidence/queries/find.js";
export { impactOf, type ImpactResult } from "./evidence/queries/impact.js";
export { outlineOf, type OutlineResult } from "./evidence/queries/outline.js";
export {
  codeMap,
  hubsOf,
  topSymbols,
  type HubsResult,
  type MapResult,
  type SymbolsResult,
} from "./evidence/queries/ranking.js";
export { relatesTo, type RelatesResult } from "./evidence/queries/relates.js";
export { featuresOf, routesOf, type FeaturesResult, type RoutesResult } from "./evidence/queries/routes.js";
export { searchCode, type SearchResult } from "./evidence/queries/search.js";
export { codeStatus, type CodeStatus } from "./evidence/queries/status.js";

export { mineFixtures, type Mined, type MineOptions } from "./benchmark/mine.js";
export { benchmarkRoute, type Benchmark, type BenchmarkOptions } from "./benchmark/route.js";
export { locateAcross as locate } from "./briefing/locate.js";
export type { Located } from "./evidence/locate.js";

export { acceptCandidates, type Acceptance, type AcceptOptions } from "./review/accept.js";
export type { Candidate, Change, Kind as CandidateKind } from "./inbox/change.js";
export type { Filing } from "./inbox/file.js";
export { listCandidates, type Inbox, type InboxFilter } from "./inbox/read.js";
export { listAllCandidates } from "./inbox/nested.js";
export { rejectCandidates } from "./inbox/settle.js";
export { showCandidates, type CandidateView } from "./review/show.js";
export { forget, remember, type RememberOptions } from "./inbox/remember.js";
export { resolveConflicts, type Resolution } from "./review/resolve/resolve.js";
export { rollback, type Rollback } from "./review/undo/rollback.js";
export { finishReport, type FinishOptions, type FinishReport } from "./briefing/finish/report.js";
export { applyMapPatch, type PatchOptions, type PatchResult } from "./review/patch/map-patch.js";

export {
  adopt,
  propose,
  type Adopted,
  type AdoptOptions,
  type Proposed,
  type ProposeOptions,
} from "./adoption/propose.js";

export { doctor, type DoctorReport } from "./hosts/doctor/doctor.js";
export { install, type Installation, type InstallOptions } from "./hosts/install/install.js";
export { uninstall } from "./hosts/install/uninstall.js";

export { exportGraph, type Diagram, type DiagramOptions } from "./export/diagram.js";
export {
  checkVault,
  exportVault,
  type VaultCheck,
  type VaultExport,
  type VaultOptions,
} from "./export/obsidian/export.js";
export { pullVault, type Pull, type PullOptions } from "./export/obsidian/pull.js";
export { checkView, exportView, type ViewCheck, type ViewExport, type ViewOptions } from "./export/view/export.js";

export type { Coverage } from "./verify/checks/paths.js";
export { buildGraph, checkGraph } from "./verify/graph-files.js";
export { verify, type Issue, type VerifyOptions, type VerifyReport } from "./verify/verify.js";
export { doubts, type DoubtOptions } from "./drift/doubts.js";
export type { DocName, Doubt, DriftFinding, DriftReport, ExportChanges, ModuleDrift } from "./drift/model.js";
export { driftReport } from "./drift/report.js";
export { markReviewed, type Marking, type MarkOptions } from "./drift/mark.js";
export { checkRuleFiles, type RulesReport } from "./adoption/stale-rules/check.js";
export type { RuleIssue } from "./adoption/stale-rules/issues.js";
export { draftFixes } from "./drift/fixes.js";
