// The least of each model API that a host needs to run one tool call, or to end its turn.

export interface Call {
  name: string;
  input: object;
  /** Responses only: the group that the tool is in. */
  namespace?: string;
}

type Item = { type?: string; role?: string; content?: string | Item[]; parts?: Item[]; functionResponse?: object };
export type Body = { tools?: object[]; messages?: Item[]; input?: Item[]; contents?: Item[] };

interface WireFormat {
  path: RegExp;
  /** The results of tool calls that a request holds. */
  results(body: Body): Item[];
  /** The events of a reply. With no call it says "Done". */
  reply(id: string, call?: Call): (object | string)[];
}

const DONE = "Done";

const messages: WireFormat = {
  path: /\/messages$/,
  results: ({ messages = [] }) =>
    messages
      .flatMap(({ content }) => (Array.isArray(content) ? content : []))
      .filter(({ type }) => type === "tool_result"),
  reply(id, call) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const [block, delta] = call
      ? [
          { type: "tool_use", id, name: call.name, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text: DONE },
        ];
    return [
      {
        type: "message_start",
        message: { id: `msg_${id}`, type: "message", role: "assistant", model: "scripted", content: [], usage },
      },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ];
  },
};

const responses: WireFormat = {
  path: /\/responses$/,
  results: ({ input = [] }) => input.filter(({ type }) => type?.endsWith("_call_output")),
  reply(id, call) {
    const item = call
      ? {
          type: "function_call",
          call_id: id,
          name: call.name,
          namespace: call.namespace,
          arguments: JSON.stringify(call.input),
        }
      : { type: "message", role: "assistant", content: [{ type: "output_text", text: DONE }] };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id } },
    ];
  },
};

const generateContent: WireFormat = {
  path: /:streamGenerateContent$/,
  results: ({ contents = [] }) => contents.flatMap(({ parts = [] }) => parts).filter((part) => part.functionResponse),
  reply(id, call) {
    const part = call ? { functionCall: { id, name: call.name, args: call.input } } : { text: DONE };
    return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
  },
};

const chatCompletions: WireFormat = {
  path: /\/chat\/completions$/,
  results: ({ messages = [] }) => messages.filter(({ role }) => role === "tool"),
  reply(id, call) {
    const chunk = (delta: object, finish_reason: string | null) => ({
      id,
      object: "chat.completion.chunk",
      created: 0,
      model: "scripted",
      choices: [{ index: 0, delta, finish_reason }],
    });
    const said = call
      ? {
          tool_calls: [
            { index: 0, id, type: "function", function: { name: call.name, arguments: JSON.stringify(call.input) } },
          ],
        }
      : { content: DONE };
    return [chunk({ role: "assistant", ...said }, null), chunk({}, call ? "tool_calls" : "stop"), "[DONE]"];
  },
};

export const WIRE_FORMATS = [messages, responses, generateContent, chatCompletions];
