import { unknownName } from "../platform/suggest.js";

/** What `propose` drafts when no topic is named, in the order of drafting. */
const MAP_TOPICS = ["modules", "paths", "aliases", "keywords", "relations", "verify"] as const;
const TOPICS = [...MAP_TOPICS, "fixes"] as const;

export type Topic = (typeof TOPICS)[number];

/** Topics as typed: in any case, between commas, or in the singular as the inbox spells them. */
export function parseTopics(typed: readonly string[] = []): Set<Topic> {
  const words = typed.flatMap((each) => each.toLowerCase().split(/[\s,]+/)).filter(Boolean);
  const topics = words.map((word) => {
    const topic = TOPICS.find((one) => [word, `${word}s`, `${word}es`].includes(one));
    if (topic) return topic;
    throw unknownName("unknown-topic", "cmap cannot propose", word, TOPICS, `Name any of: ${TOPICS.join(", ")}`);
  });
  return new Set(topics.length > 0 ? topics : MAP_TOPICS);
}
