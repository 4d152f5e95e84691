export { affectedTests, type AffectedResult } from "../evidence/queries/affected.js";
export { findSymbols, type FindResult } from "../evidence/queries/find.js";
export { relatesTo, type RelatesResult } from "../evidence/queries/relates.js";
export { codeStatus, type CodeStatus } from "../evidence/queries/status.js";
