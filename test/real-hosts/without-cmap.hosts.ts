import { expect, test } from "vitest";
import { HOSTS } from "./hosts.js";
import { play, TIME_LIMIT } from "./play.js";
import { shopFor, TASK } from "./project.js";

test.each(Object.entries(HOSTS))(
  "%s works as ever for a teammate who has no cmap",
  async (_, host) => {
    const box = shopFor(Object.keys(HOSTS));
    const turns = await play(host.launch, box, TASK, [host.write(box.path("src/new.txt"))], { isOnPath: false });
    expect(box.read("src/new.txt").trim()).toBe("x");
    expect(turns[1]!.shown).not.toContain("Ask the knitter");
  },
  2 * TIME_LIMIT,
);
