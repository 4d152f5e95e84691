export type { Coverage } from "../health/checks/paths.js";
export { buildGraph, checkGraph } from "../health/graph-files.js";
export { verify, type Issue, type VerifyOptions, type VerifyReport } from "../health/verify.js";
export { doubts, type DoubtOptions } from "../health/drift/doubts.js";
export type { Doubt, DriftFinding, DriftReport, ModuleDrift } from "../health/drift/model.js";
export { driftReport } from "../health/drift/report.js";
export { markReviewed, type Marking, type MarkOptions } from "../health/drift/mark.js";
export { draftFixes } from "../health/fixes.js";
