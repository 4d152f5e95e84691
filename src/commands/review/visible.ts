/** For text that is printed past the shell: a doc or a candidate must not drive the terminal and hide itself. */
export function visible(text: string): string {
  return text.replace(/(?![\t\n])\p{Cc}/gu, "\uFFFD");
}
