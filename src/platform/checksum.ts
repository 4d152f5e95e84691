/** Notices damage to a cache file. Loading node:zlib for its CRC would take longer than summing a megabyte here. */
export function checksum(bytes: Uint8Array): number {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const wholeWords = bytes.length & ~3;
  let sum = bytes.length;
  // Each step is reversible, so a change to any one word always shows.
  for (let at = 0; at < wholeWords; at += 4)
    sum = Math.imul(((sum << 13) | (sum >>> 19)) ^ words.getInt32(at, true), 0x9e3779b1);
  for (let at = wholeWords; at < bytes.length; at++) sum = Math.imul(sum ^ words.getUint8(at), 0x9e3779b1);
  return sum >>> 0;
}
