import { listed } from "../display/figures.ts";

/** Nothing, if there is no text. */
export const section = (heading: string, text: string): string => text && `${heading}\n\n${text}`;

/**
 * Adds to a prompt what many items have in common. That text is made once and not copied, so a list that would be too
 * large with it written out can be refused before it is.
 */
export function sharing<Source>(contextOf: (source: Source) => string): (prompt: string, source?: Source) => string {
  const contexts = new Map<Source, string>();
  return (prompt, source) => {
    if (source === undefined) return prompt;
    const context = contexts.get(source) ?? contextOf(source);
    contexts.set(source, context);
    return context ? `${prompt}\n\n${context}` : prompt;
  };
}

const LISTED = 12;

/** A note about some items, or no note if there are none. */
export function noteOn(names: readonly string[], remark: string): string[] {
  return names.length === 0 ? [] : [`${remark} (${names.length}): ${listed(names, LISTED)}.`];
}
