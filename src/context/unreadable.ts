/** The roots in which this operation has met a doc that it cannot read whole. Apart, so that asking loads no store. */
export const rootsWithUnreadableDocs = new Set<string>();
