export type { Coverage } from "../health/checks/paths.js";
export { buildGraph, checkGraph } from "../health/graph-files.js";
export { verify, type VerifyOptions, type VerifyReport } from "../health/verify.js";
