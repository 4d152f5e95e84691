// The statuses that decision records give to what does not hold. adr-tools spells one "superceded".
const NEVER_HELD =
  "proposed|draft|pending|postponed|deferred|on[ -]hold|(in|under)[ -]review|rejected|declined|withdrawn|abandoned|提议";
const NO_LONGER_HOLDS = "super[sc]eded|replaced|deprecated|obsolete|reverted|已?废弃|已?取代";

const opensWith = (words: string): RegExp => new RegExp(`^[^\\w\\u3040-\\u9fff]*(${words})`, "i");

/** Such a decision supersedes nothing. */
export const NEVER_IN_FORCE = opensWith(NEVER_HELD);
export const NOT_IN_FORCE = opensWith(`${NEVER_HELD}|${NO_LONGER_HOLDS}`);
