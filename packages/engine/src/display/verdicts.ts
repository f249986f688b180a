/** What a reviewing agent did with a result. */
export const verdictWords = (verdict: "approve" | "reject" | null): string =>
  verdict ? { approve: "approved", reject: "sent back" }[verdict] : "left undecided";
