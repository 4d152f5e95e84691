export { acceptCandidates, type Acceptance, type AcceptOptions } from "../review/accept.js";
export type { Candidate, Change, Kind as CandidateKind } from "../review/change.js";
export type { Filing } from "../review/inbox/file.js";
export { listCandidates, type Inbox, type InboxFilter } from "../review/inbox/read.js";
export { rejectCandidates } from "../review/inbox/settle.js";
export { showCandidates, type CandidateView } from "../review/inbox/show.js";
export { forget, remember, type RememberOptions } from "../review/remember.js";
export { rollback, type Rollback } from "../review/undo/rollback.js";
