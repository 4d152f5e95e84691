export { affectedTests, type AffectedResult } from "../evidence/queries/affected.js";
export { lookUp, type AnyResult } from "../evidence/queries/any.js";
export { callersOf, type CallersResult } from "../evidence/queries/callers.js";
export { callPath, callsFrom, type CallsResult, type PathResult } from "../evidence/queries/calls.js";
export { codeGraph, type CodeGraph } from "../evidence/queries/export.js";
export { findSymbols, type FindResult } from "../evidence/queries/find.js";
export { impactOf, type ImpactResult } from "../evidence/queries/impact.js";
export { outlineOf, type OutlineResult } from "../evidence/queries/outline.js";
export {
  codeMap,
  hubsOf,
  topSymbols,
  type HubsResult,
  type MapResult,
  type SymbolsResult,
} from "../evidence/queries/ranking.js";
export { relatesTo, type RelatesResult } from "../evidence/queries/relates.js";
export { featuresOf, routesOf, type FeaturesResult, type RoutesResult } from "../evidence/queries/routes.js";
export { searchCode, type SearchResult } from "../evidence/queries/search.js";
export { codeStatus, type CodeStatus } from "../evidence/queries/status.js";
