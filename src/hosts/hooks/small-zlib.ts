// Stands in for node:zlib in dist/hook.js, where caches need its checksum alone. Loading the real one brings
// in all of node:stream, which takes longer than summing a small file here.
const WORTH_LOADING = 256 * 1024;

const TABLE = new Int32Array(256).map((_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = byte & 1 ? 0xedb88320 ^ (byte >>> 1) : byte >>> 1;
  return byte;
});

function crc32(bytes: Uint8Array): number {
  if (bytes.length > WORTH_LOADING) return process.getBuiltinModule("node:zlib").crc32(bytes);
  let sum = -1;
  for (let at = 0; at < bytes.length; at++) sum = (TABLE[(sum ^ (bytes[at] ?? 0)) & 255] ?? 0) ^ (sum >>> 8);
  return ~sum >>> 0;
}

export default { crc32 };
