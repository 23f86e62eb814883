/** A content block, as MCP has it. */
export type Block =
  | { type: "text"; text: string }
  | { type: "image"; data: string; mimeType: string }
  | { type: "resource_link"; uri: string; name: string; mimeType: string; size: number };

export interface Result {
  content: Block[];
  isError?: boolean;
  /** Ask the person, then repeat the call with the answer. The model must never see this handle. */
  question?: { message: string; handle: string };
}

export const textResult = (text: string): Result => ({ content: [{ type: "text", text }] });

/** Puts lines above a result. JSON at the full level keeps a block of its own. */
export function withHeading(result: Result, heading: string, apart: boolean): Result {
  const [first, ...rest] = result.content;
  if (apart || first?.type !== "text")
    return { ...result, content: [{ type: "text", text: heading }, ...result.content] };
  return { ...result, content: [{ type: "text", text: `${heading}\n${first.text}` }, ...rest] };
}
