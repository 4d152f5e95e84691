import { on } from "node:events";
import readline from "node:readline";
import { PassThrough } from "node:stream";

type Press = [text: string | undefined, key: readline.Key];

/** Single keys and edited lines from the terminal. One queue feeds both, so keys typed ahead are never lost. */
export class Keyboard {
  private readonly presses: AsyncIterator<unknown>;
  private ended = false;

  constructor() {
    readline.emitKeypressEvents(process.stdin);
    process.stdin.setRawMode(true);
    this.presses = on(process.stdin, "keypress", { close: ["end"] });
  }

  /** Undefined from Ctrl-C, Ctrl-D or the end of input on. */
  private async press(): Promise<Press | undefined> {
    const press = this.ended ? undefined : ((await this.presses.next()).value as Press | undefined);
    this.ended = !press || (press[1].ctrl === true && ["c", "d"].includes(press[1].name ?? ""));
    return this.ended ? undefined : press;
  }

  /** Waits for one of `keys`. */
  async choose<K extends string>(prompt: string, keys: readonly K[]): Promise<K | undefined> {
    process.stdout.write(`${prompt} `);
    for (;;) {
      const press = await this.press();
      const chosen = keys.find((key) => key === press?.[0]);
      if (press && !chosen) continue;
      process.stdout.write(`${chosen ?? ""}\n`);
      return chosen;
    }
  }

  /** A line that starts as `initial`, with the usual editing keys. Escape gives undefined. */
  async line(prompt: string, initial = ""): Promise<string | undefined> {
    const editor = readline.createInterface({
      input: new PassThrough(),
      output: process.stdout,
      terminal: true,
      prompt,
    });
    editor.prompt();
    editor.write(initial);
    for (;;) {
      const [text, key] = (await this.press()) ?? [undefined, { name: "escape" }];
      if (!["return", "enter", "escape"].includes(key.name ?? "")) {
        editor.write(text ?? "", key);
        continue;
      }
      editor.close();
      process.stdout.write("\n");
      return key.name === "escape" ? undefined : editor.line.trim();
    }
  }

  close(): void {
    process.stdin.setRawMode(false);
    process.stdin.pause();
    void this.presses.return?.();
  }
}
