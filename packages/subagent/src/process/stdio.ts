import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { closeSync, constants, mkdtempSync, openSync, rmSync, unlinkSync, writeSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SYSTEM_PATH } from "./find-program.ts";

// What Node calls a pipe is a socket, and on Linux a socket cannot be opened again: `echo x > /dev/stderr` and
// `cat /dev/stdin` would fail in every command. So output goes through real pipes, and input comes from a file.

const O_PATH = 0o10000000;
const PIPES_AT_ONCE = 16;

/** Handles on unlinked named pipes. Making them takes a process, so they are made in bulk and used again. */
const idle: number[] = [];

function makePipes(): number[] {
  const folder = mkdtempSync(join(tmpdir(), "aw-pipes-"));
  try {
    const paths = Array.from({ length: PIPES_AT_ONCE }, (_, index) => join(folder, String(index)));
    // It needs no input, and in codex's sandbox Node cannot close a child's stdin socket.
    execFileSync("mkfifo", ["-m", "600", ...paths], {
      env: { PATH: SYSTEM_PATH },
      stdio: ["ignore", "ignore", "pipe"],
    });
    return paths.map((path) => openSync(path, O_PATH));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function openPipe(): { writer: number; read(): Socket } {
  if (idle.length === 0) idle.push(...makePipes());
  const handle = idle.pop() as number;
  const fd = openSync(`/proc/self/fd/${handle}`, constants.O_RDONLY | constants.O_NONBLOCK);
  const writer = openSync(`/proc/self/fd/${handle}`, constants.O_WRONLY);
  function read(): Socket {
    const reader = new Socket({ fd, readable: true, writable: false });
    // A pipe that never ended still has a writer, whose words must not reach another run's log.
    return reader.on("close", () => (reader.readableEnded ? idle.push(handle) : closeSync(handle)));
  }
  return { writer, read };
}

function openInput(input: string): number {
  const path = join(tmpdir(), `aw-input-${randomUUID()}`);
  const file = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  const bytes = Buffer.from(input);
  // Writing by position leaves the offset, which the child shares, at the start.
  for (let done = 0; done < bytes.length; ) done += writeSync(file, bytes, done, bytes.length - done, done);
  return file;
}

/** Where one is absent, read the child's own stream. */
export interface Pipes {
  stdout?: Socket;
  stderr?: Socket;
}

/** The standard streams for one spawn. */
export interface Stdio {
  forChild: (number | "ignore" | "pipe")[];
  /** Call once the spawn has succeeded or failed. The streams are made only now, while the child is loading. */
  handOver(): Pipes;
}

export function openStdio({ input, fastStdout }: { input?: unknown; fastStdout?: boolean }): Stdio {
  const stdin = typeof input === "string" ? openInput(input) : input ? "pipe" : "ignore";
  const isLinux = process.platform === "linux";
  const stdout = isLinux && !fastStdout ? openPipe() : undefined;
  const stderr = isLinux ? openPipe() : undefined;
  const forChild: Stdio["forChild"] = [stdin, stdout?.writer ?? "pipe", stderr?.writer ?? "pipe"];
  const handOver = () => {
    for (const file of forChild) if (typeof file === "number") closeSync(file);
    return { stdout: stdout?.read(), stderr: stderr?.read() };
  };
  return { forChild, handOver };
}
