/** A doc cannot name a path that holds a control character or a backslash, so nothing is drafted for one. */
export function isNameable(path: string): boolean {
  return !/[\p{Cc}\p{Cf}\\]/u.test(path);
}
