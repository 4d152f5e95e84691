/** A symbol's name without what holds it: `render` for `Spinner.render`. */
export function bareName(symbol: string): string {
  return symbol.slice(symbol.lastIndexOf(".") + 1);
}
