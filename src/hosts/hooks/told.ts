// A hook tells an agent each thing once. A general fact that did not fit is passed over from then on, or every later
// hook would fill its budget with the next few. It still comes when a file or a task calls for it.
import type { Block } from "../../briefing/budget.js";
import { shortHash } from "../../platform/hash.js";
import { unique } from "../../platform/order.js";
import type { Session } from "./session.js";

/** Each has its own budget, so what one passed over may fit the other. */
export type Channel = "prompt" | "file";

/** Set by the opening. The project's general facts belong there, and other hooks add only what it lacked. */
export const OPENED = "opened";

export function isNews(told: Set<string>, channel: Channel, key: string, isGeneral = false): boolean {
  return !told.has(key) && !(isGeneral && told.has(passedOver(channel, key)));
}

export function passedOver(channel: Channel, key: string): string {
  return `${channel[0]}-${key}`;
}

export function keyOfBlock({ key, heading, text }: Block): string {
  return key && /^\w+$/.test(key) ? key : shortHash(key ?? `${heading}\n${text}`);
}

/** Notes which of the blocks were told, and which were passed over. */
export function noteBlocks(session: Session, channel: Channel, blocks: Block[], kept: Block[]): void {
  const shown = new Set(kept);
  const keyOf = (block: Block): string =>
    shown.has(block) ? keyOfBlock(block) : passedOver(channel, keyOfBlock(block));
  session.claim(unique(blocks.map(keyOf)));
}
