import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

interface Toolchain {
  /** The file that gives it away. */
  readonly sign: string;
  readonly check: string;
  /** Text that `manifest` must hold for the check to exist. */
  readonly needs?: { readonly manifest: string; readonly text: RegExp };
  readonly setup?: { readonly run: string; readonly inputs: string[]; readonly keep: string };
}

const node = (sign: string, check: string, run: string): Toolchain => ({
  sign,
  check,
  needs: { manifest: "package.json", text: /"test"\s*:\s*"(?!echo \\"Error)/ },
  setup: { run, inputs: [...new Set([sign, "package.json"])], keep: "node_modules" },
});

const TOOLCHAINS: Toolchain[] = [
  node("pnpm-lock.yaml", "pnpm test", "pnpm install --frozen-lockfile"),
  node("yarn.lock", "yarn test", "yarn install --frozen-lockfile"),
  node("bun.lock", "bun run test", "bun install --frozen-lockfile"),
  node("package-lock.json", "npm test", "npm ci"),
  node("package.json", "npm test", "npm install --no-package-lock"),
  { sign: "Cargo.toml", check: "cargo test" },
  { sign: "go.mod", check: "go test ./..." },
  { sign: "uv.lock", check: "uv run pytest", setup: { run: "uv sync", inputs: ["uv.lock"], keep: ".venv" } },
  ...["pyproject.toml", "pytest.ini", "setup.py"].map((sign) => ({ sign, check: "python3 -m pytest" })),
  { sign: "pom.xml", check: "mvn -q test" },
  { sign: "gradlew", check: "./gradlew test" },
  { sign: "Gemfile", check: "bundle exec rake" },
  { sign: "mix.exs", check: "mix test" },
  ...["test", "check"].map((target) => ({
    sign: "Makefile",
    check: `make ${target}`,
    needs: { manifest: "Makefile", text: new RegExp(`^${target}\\s*:`, "m") },
  })),
];

const holds = (root: string, { manifest, text }: NonNullable<Toolchain["needs"]>) =>
  existsSync(join(root, manifest)) && text.test(readFileSync(join(root, manifest), "utf8"));

/** What installs the packages of the repository at `root`, if it has any. */
export function likelySetup(root: string): Toolchain["setup"] {
  const { setup } = TOOLCHAINS.find(({ sign, setup }) => setup && existsSync(join(root, sign))) ?? {};
  const hasPackages = { manifest: "package.json", text: /"(\w*[dD]ependencies|workspaces)"\s*:\s*[{[]\s*"/ };
  return setup?.keep !== "node_modules" || holds(root, hasPackages) ? setup : undefined;
}

/** A set-up as a line of a plan. */
export const setupLine = ({ run, inputs, keep }: NonNullable<Toolchain["setup"]>): string =>
  `setup: { run: ${run}, inputs: [${inputs.join(", ")}], keep: [${keep}] }`;

/** A commented plan for the repository at `root`, and the check command that it likely uses. */
export function starterPlan(root: string): { text: string; check: string | null } {
  const { check } =
    TOOLCHAINS.find(({ sign, needs }) => existsSync(join(root, sign)) && (!needs || holds(root, needs))) ?? {};
  const setup = likelySetup(root);
  const text = `# Each task runs in its own worktree and lands as one commit on the branch aw/<this file's name>.

# aw runs these itself on every tree that lands. With none, each agent's result waits for your approval.
${check ? `checks: [${check}]` : "# checks: [make test]"}

# Readies a worktree. It runs again only when its inputs change.
${setup ? setupLine(setup) : "# setup: { run: npm ci, inputs: [package-lock.json], keep: [node_modules] }"}

# copy: [.env]        # ignored files that tasks need; never committed
# budget: { usd: 5 }  # for all agents together
concurrency: 4

tasks:
  - id: first
    prompt: Find one function that has no test, and add a test for it.
    # scope: [src/**, test/**]  # the files that it may change
    # retries: 2                # each retry sees what failed
    # timeout: 20m

  # - id: format
  #   run: npm run format       # a command in place of an agent
  #   depends_on: [first]

  # - id: sign-off
  #   gate: Is this ready?      # waits for "aw approve sign-off"
  #   depends_on: [format]
`;
  return { text, check: check ?? null };
}
