export type { Activity } from "./agents/activity.ts";
export { type Agent, agentSchema, measuresCost, measuresTokens } from "./agents/agent.ts";
export type { Attendant, Conversation, PermissionRequest, ToolReturn } from "./agents/attendant.ts";
export { type PreparedSubagent, prepareSubagent, programOf, runSubagent } from "./agents/prepare.ts";
export type { McpServers, SubagentRequest } from "./agents/request.ts";
export { scrubState } from "./agents/scrub.ts";
export { compileSchema, schemaCompiler } from "./agents/structured.ts";
export type { AgentKind } from "./kinds/added.ts";
export { readActivity } from "./kinds/index.ts";
export { agentKinds, kindProblem, registerAgentKind } from "./kinds/registry.ts";
export { secretsIn } from "./kinds/user-files.ts";
export { endProcesses } from "./process/end.ts";
export { childEnvironment } from "./process/environment.ts";
export { findProgram } from "./process/find-program.ts";
export { maskKeyShapes } from "./process/mask.ts";
export { type ProcessRequest, type ProcessResult, runProcess } from "./process/run.ts";
export { type ProcessUsage, surveyProcesses } from "./process/survey.ts";
export type { ProcessRef } from "./process/table.ts";
export { type ImportedProviders, importCcFleet } from "./providers/cc-fleet.ts";
export { keyProblem, secretFiles } from "./providers/keys.ts";
export { PROVIDER_PRESETS, type ProviderPreset } from "./providers/presets.ts";
export { type ProbeResult, probeProvider } from "./providers/probe.ts";
export { costAt, type Provider, providerSchema } from "./providers/provider.ts";
export { OWN_LOGIN, PROVIDER_NAME, type Providers, type Selection, selectProvider } from "./providers/select.ts";
export { ERROR_CODES, type ErrorCode, type ErrorInfo } from "./results/codes.ts";
export {
  type Cap,
  factsOf,
  failure,
  type SubagentFailure,
  type SubagentResult,
  type SubagentSuccess,
} from "./results/result.ts";
export { countTokens, type Usage } from "./results/usage.ts";
export { type Blocked, blockedPaths } from "./sandbox/blocked.ts";
export { detectSandbox, type SandboxSupport } from "./sandbox/detect.ts";
export type { Command as ProcessCommand, Sandbox } from "./sandbox/sandbox.ts";
