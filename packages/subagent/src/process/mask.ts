const MASK = "[masked]";
/** A shorter value is a placeholder such as `ollama`, and masking it would garble ordinary words. */
const SHORTEST_SECRET = 8;

/** Each secret as it is and as JSON spells it, longest first so that no secret is half masked by another. */
export function spellings(secrets: readonly string[]): string[] {
  const real = secrets.filter((secret) => secret.length >= SHORTEST_SECRET);
  const all = new Set(real.flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)]));
  return [...all].sort((a, b) => b.length - a.length);
}

export const maskSecrets = (text: string, secrets: readonly string[]) =>
  spellings(secrets).reduce((masked, secret) => masked.replaceAll(secret, MASK), text);

/** For text shown to people: also masks what merely looks like a key. */
export const maskKeyShapes = (text: string) =>
  text
    .replace(/\bsk-[\w-]{8,}/g, MASK)
    .replace(/\b(Bearer\s+|x-api-key["']?\s*[:=]\s*["']?)[\w.~+/=-]{8,}/gi, `$1${MASK}`);

/** Masks secrets in a stream, also where a chunk ends in the middle of one. */
export class StreamMask {
  readonly #secrets: Buffer[];
  #held: Buffer = Buffer.alloc(0);

  constructor(secrets: readonly string[]) {
    this.#secrets = spellings(secrets).map((secret) => Buffer.from(secret));
  }

  push(chunk: Buffer): Buffer {
    if (this.#secrets.length === 0) return chunk;
    let data = this.#held.length > 0 ? Buffer.concat([this.#held, chunk]) : chunk;
    for (const secret of this.#secrets) {
      if (!data.includes(secret)) continue;
      // latin1 maps bytes to characters one to one, so output that is not UTF-8 survives.
      data = Buffer.from(data.toString("latin1").replaceAll(secret.toString("latin1"), MASK), "latin1");
    }
    const safe = Math.min(...this.#secrets.map((secret) => startOfPartial(data, secret)));
    this.#held = data.subarray(safe);
    return data.subarray(0, safe);
  }

  /** What was held back in case the next chunk completed a secret. */
  flush(): Buffer {
    const rest = this.#held;
    this.#held = Buffer.alloc(0);
    return rest;
  }
}

function startOfPartial(data: Buffer, secret: Buffer): number {
  for (let start = Math.max(0, data.length - secret.length + 1); start < data.length; start++) {
    if (data[start] === secret[0] && data.compare(secret, 0, data.length - start, start) === 0) return start;
  }
  return data.length;
}
