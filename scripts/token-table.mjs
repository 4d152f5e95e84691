// Lays the o200k vocabulary out as the hash table that src/platform/tokens.ts reads without parsing:
// [slot count, token count, slots (rank + 1, or 0), byte offsets] as uint32, then the tokens' bytes.
import ranks from "gpt-tokenizer/bpeRanks/o200k_base";

const SLOTS = 1 << 18;

export function tokenTable() {
  const tokens = ranks.map((token) => Buffer.from(token));
  const slots = new Uint32Array(SLOTS);
  const offsets = new Uint32Array(tokens.length + 1);
  tokens.forEach((bytes, rank) => {
    offsets[rank + 1] = offsets[rank] + bytes.length;
    let slot = bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) & (SLOTS - 1);
    while (slots[slot] !== 0) slot = (slot + 1) & (SLOTS - 1);
    slots[slot] = rank + 1;
  });
  const numbers = [Uint32Array.of(SLOTS, tokens.length), slots, offsets].map((part) => Buffer.from(part.buffer));
  return Buffer.concat([...numbers, ...tokens]);
}
