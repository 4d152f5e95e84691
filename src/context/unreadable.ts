/** The roots in which a reading has met a doc that it could not read whole. Apart, so that asking loads no store. */
export const rootsWithUnreadableDocs = new Set<string>();
