// What a runner needs to carry a run out on another machine, whatever takes it there.
export { steersToResend } from "../attend/resend.ts";
export { writeContract } from "../record/contract.ts";
export { adoptRun, sealWithoutResult, WORKER_LOST } from "./adopt.ts";
export { Feed, type LiveUpdate } from "./feed.ts";
export { acceptMail, type Mail } from "./mail.ts";
export { Mirror } from "./mirror.ts";
export { fromPortable, type Machine, type PortableRequest, toPortable } from "./portable.ts";
