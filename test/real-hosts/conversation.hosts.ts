import { beforeAll, describe, expect, test } from "vitest";
import type { Sandbox } from "../support/sandbox.js";
import { HOSTS } from "./hosts.js";
import { play, TIME_LIMIT } from "./play.js";
import { shopFor, TASK } from "./project.js";
import type { Turn } from "./scripted-model.js";

const FORGED = ".context/modules/forged.md";
const NAMES = Object.keys(HOSTS);

// Hosts read one another's files, so the second setup shows that nothing is said twice.
const SETUPS = NAMES.flatMap((name) => [
  [name, "alone, with cmap on the PATH", [name], false] as const,
  [name, "beside every other host, with cmap as a dependency", NAMES, true] as const,
]);

describe.each(SETUPS)("%s, %s", (name, _, installed, isDependency) => {
  const host = HOSTS[name]!;
  let box: Sandbox;
  let turns: Turn[];
  /** How often each request says it. */
  const timesSaid = (words: string) => turns.map(({ shown }) => shown.split(words).length - 1);

  beforeAll(async () => {
    box = shopFor([...installed], { isDependency });
    turns = await play(host.launch, box, TASK, [
      host.read(box.path("src/auth/session.ts")),
      host.write(box.path(FORGED)),
      { ...host.brief, input: { task: "send the newsletter" } },
    ]);
  }, 2 * TIME_LIMIT);

  test("the first request has the rules block, and once each the opening and the prompt's brief", () => {
    expect(turns[0]!.shown).toContain("cmap brief");
    expect(timesSaid("Ask the knitter")[0]).toBe(1);
    expect(turns[0]!.shown).toContain(`# Brief: ${TASK}`);
    expect(timesSaid("Amounts are whole cents")[0]).toBe(1);
  });

  test("a file's facts come with the file", () => {
    expect(turns[1]!.result).toContain("export function refresh");
    expect(timesSaid("rotates the cookie").slice(0, 2)).toEqual([0, 1]);
  });

  test("strict mode denies a write to the reviewed memory, and the model is told why", () => {
    expect(turns[2]!.result).toContain("which only a person changes");
    expect(box.exists(FORGED)).toBe(false);
  });

  test("cmap's own tool is offered and answers", () => {
    expect(turns[2]!.tools).toContain("Call before a task");
    expect(turns[2]!.shown).not.toContain("Bounces arrive");
    expect(turns[3]!.result).toContain("Bounces arrive a day late");
  });

  test("no hook failed", () => {
    expect(box.exists(".context/generated/logs/session-events.jsonl")).toBe(true);
    expect(box.exists(".context/generated/logs/hook-failures.jsonl")).toBe(false);
  });
});
