/** SHA-256 in hex, cut to `length` digits. */
export function sha256(content: string | Uint8Array, length = 64): string {
  // Loaded on first use: node:crypto costs 5 ms, and a warm read hashes nothing.
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(content).digest("hex").slice(0, length);
}
