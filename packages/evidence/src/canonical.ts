import canonicalize from "canonicalize";

/** The one JSON text of a value, by RFC 8785, whatever the order of its keys. */
export const canonicalJson = (value: object): string => canonicalize(value) ?? "null";
