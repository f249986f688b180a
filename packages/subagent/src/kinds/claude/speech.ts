import type { Speech } from "../adapter.ts";

/** The options under which `claude` reads {@link claudeSpeech}, echoes what it takes in, and asks for consent. */
export const TWO_WAY = ["--input-format", "stream-json", "--replay-user-messages", "--permission-prompt-tool", "stdio"];

/** `claude` takes what starts with a slash for a command of its own, of which the model never hears. */
export const asText = (text: string) => (/^\s*\//.test(text) ? `Message: ${text}` : text);

export const claudeSpeech: Speech = {
  say: (uuid, text) => ({ type: "user", uuid, message: { role: "user", content: asText(text) } }),
  interrupt: (request_id) => ({ type: "control_request", request_id, request: { subtype: "interrupt" } }),
  answer: (request_id, verdict) => ({
    type: "control_response",
    response: {
      subtype: "success",
      request_id,
      // The input is not sent back, because the host has only seen it with its keys masked.
      response: verdict.allow ? { behavior: "allow" } : { behavior: "deny", message: verdict.reason },
    },
  }),
};
