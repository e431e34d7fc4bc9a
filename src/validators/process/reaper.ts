// Ends validators' process groups, even when gatespike itself is killed.
import { spawn } from "node:child_process";
import type { Socket } from "node:net";

// A killed gatespike can end nothing. This shell keeps the last list that it was sent, and acts when its input closes.
const script =
  'while read -r line; do groups=$line; done; for group in $groups; do kill -9 "-$group"; done';

const groups = new Set<number>();
let input: Socket | undefined;

function send(): void {
  // Windows ends a process's children with it.
  if (process.platform === "win32") return;
  if (!input) {
    const shell = spawn("/bin/sh", ["-c", script], {
      cwd: "/",
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
    });
    shell.on("error", () => {}).unref();
    input = (shell.stdin as Socket).on("error", () => {}).unref();
  }
  input.write(`${[...groups].join(" ")}\n`);
}

/** Has a process group ended if gatespike dies first. */
export function watchGroup(leader: number): void {
  groups.add(leader);
  send();
}

/** Ends a process group now. */
export function endGroup(leader: number): void {
  if (!groups.delete(leader)) return;
  kill(-leader);
  send();
}

export function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has ended already.
  }
}
