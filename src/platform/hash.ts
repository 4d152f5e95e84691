/** SHA-256 in hex, cut to `length` digits. */
export function sha256(content: string | Uint8Array, length = 64): string {
  // Loaded on first use: node:crypto costs 5 ms, and a warm read hashes nothing.
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(content).digest("hex").slice(0, length);
}

/** FNV-1a, since node:crypto is slow to load. */
export function shortHash(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}
