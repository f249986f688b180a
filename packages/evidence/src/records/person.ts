import * as z from "zod";

export const personSchema = z.object({
  name: z.string(),
  email: z.string(),
  /** Where git has their SSH signing key: `user.signingkey` as it is set. */
  signing_key: z.string().nullable(),
});

/** Someone as git knows them. */
export type Person = z.infer<typeof personSchema>;

/** A new address does not make someone else of the holder of one key. */
export const isSamePerson = (a: Person, b: Person): boolean =>
  a.email.toLowerCase() === b.email.toLowerCase() || (a.signing_key !== null && a.signing_key === b.signing_key);
