import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { WIRE_FORMATS, type Body, type Call } from "./wire-formats.js";

/** One request of the conversation, as JSON. */
export interface Turn {
  /** All that the model was shown. */
  shown: string;
  tools: string;
  /** The result of the call before it. */
  result?: string;
}

function serverSent(event: object | string) {
  if (typeof event === "string") return `data: ${event}\n\n`;
  return `${"type" in event ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
}

/** A model on loopback that makes these calls, one in each reply. `turns[n]` is the request that follows n of them. */
export async function scriptedModel(calls: Call[]) {
  const turns: Turn[] = [];
  const server = http.createServer(async (request, response) => {
    const format = WIRE_FORMATS.find(({ path }) => path.test(request.url!.split("?")[0]!));
    const body = format && ((await json(request).catch(() => undefined)) as Body | undefined);
    if (!format || !body) return void response.writeHead(404).end();
    // The place in the script comes from the request, so a retry does no harm. One without tools asks for a title or the like.
    const results = format.results(body);
    const { tools = [], ...shown } = body;
    const at = results.length;
    const isTurn = tools.length > 0;
    if (isTurn)
      turns[at] = {
        shown: JSON.stringify(shown),
        tools: JSON.stringify(tools),
        result: JSON.stringify(results.at(-1)),
      };
    const events = format.reply(`call_${at}`, isTurn ? calls[at] : undefined);
    response.writeHead(200, { "content-type": "text/event-stream" }).end(events.map(serverSent).join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    turns,
    close: () => server.close().closeAllConnections(),
  };
}
