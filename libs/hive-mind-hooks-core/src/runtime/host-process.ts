import { readFileSync, readlinkSync } from 'node:fs';
import { unlessMissing } from '@waggle/hive-mind-shim-core/internal';

/** The host, a shell, and the launcher's own shell. */
const MAX_ANCESTORS = 3;

function findHost(program: RegExp): { pid: string; args: string[] } | undefined {
  try {
    for (let [pid, depth] = [String(process.ppid), 0]; depth < MAX_ANCESTORS; depth++) {
      const argv = readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0');
      const at = argv.findIndex((argument) => !/^-|(^|\/)(node|bun|python[\d.]*)$/.test(argument));
      if (program.test(argv[at] ?? '')) return { pid, args: argv.slice(at + 1, -1) };
      pid = /^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? '0';
    }
  } catch {
    // Another system, or a process that has ended.
  }
  return undefined;
}

function isInputRedirected(pid: string): boolean {
  try {
    return !/^\/dev\/(?!null$)/.test(readlinkSync(`/proc/${pid}/fd/0`));
  } catch {
    return false;
  }
}

/**
 * The arguments of the host that started this hook, for one that tells in no other way that a script is driving it.
 * `program` matches the path of its executable or script. None without /proc: `ps` would cost more than the hook.
 */
export const hostArguments = (program: RegExp): string[] => findHost(program)?.args ?? [];

/** How a terminal host is started. Each pattern but `program` matches a flag's name. */
export interface CommandLine {
  program: RegExp;
  /** It answers and exits. */
  oneShot: RegExp;
  /** A person is there, whatever else the command line says: an editor's session, say. */
  attended?: RegExp;
}

/**
 * Whether the host was started for one answer, or has no terminal to read from. False without /proc.
 * Pass `prompt` for a host that also takes one as bare arguments.
 */
export function isHeadless({ program, oneShot, attended }: CommandLine, prompt?: string): boolean {
  const host = findHost(program);
  const flags = host?.args.map((argument) => argument.split('=', 1).join()) ?? [];
  if (!host || flags.some((flag) => attended?.test(flag))) return false;
  return (
    flags.some((flag) => oneShot.test(flag)) ||
    (prompt !== undefined && ` ${host.args.join(' ')} `.includes(` ${prompt} `)) ||
    isInputRedirected(host.pid)
  );
}

/** Names one process, though its id may be given out again, or mean another in a container. */
export interface HostProcess {
  pid: string;
  started: string;
  namespace: string;
}

function statOf(pid: string): { name: string; state?: string; parent?: string; started?: string } {
  const text = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const fields = text.slice(text.lastIndexOf(')') + 2).split(' ');
  return {
    name: text.slice(text.indexOf('(') + 1, text.lastIndexOf(')')),
    state: fields[0],
    parent: fields[1],
    started: fields[19],
  };
}

/** The nearest process above this hook that is no shell. Undefined without /proc. */
export function hostProcess(): HostProcess | undefined {
  try {
    for (let [pid, depth] = [String(process.ppid), 0]; depth < MAX_ANCESTORS; depth++) {
      const { name, parent = '0', started = '' } = statOf(pid);
      if (!name.endsWith('sh')) return { pid, started, namespace: readlinkSync('/proc/self/ns/pid') };
      pid = parent;
    }
  } catch {
    // Another system.
  }
  return undefined;
}

/** Undefined where that cannot be told. */
export function isAlive(host: HostProcess | undefined): boolean | undefined {
  if (!host || unlessMissing(() => readlinkSync('/proc/self/ns/pid')) !== host.namespace) return undefined;
  const now = unlessMissing(() => statOf(host.pid));
  return now?.started === host.started && now.state !== 'Z';
}
