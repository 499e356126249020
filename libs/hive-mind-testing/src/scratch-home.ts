import { execFileSync, spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Frame } from '@waggle/hive-mind-shim-core';
import { eachFrame, openStore, type Store } from '@waggle/hive-mind-store';
import { databasePath } from '@waggle/hive-mind-store/internal';

export interface Ran {
  exit: number | string | null;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  cwd?: string;
  /** Added to the scratch environment. */
  env?: Record<string, string | undefined>;
  /** What goes to stdin; a function gets the pipe, and decides whether to close it. */
  input?: string | Buffer | ((stdin: NodeJS.WritableStream) => unknown);
}

/** A home of its own and an environment made from nothing. Relative paths are taken from that home. */
export interface ScratchHome {
  root: string;
  home: string;
  dataDir: string;
  /** The PATH is one folder that holds `node` alone, so no real coding tool can be found. */
  env: Record<string, string> & { HOME: string; PATH: string };
  folder(path: string): string;
  /** A real git repository, with `origin` set if a remote is given. */
  repository(path: string, remote?: string): string;
  git(cwd: string, ...args: string[]): string;
  write(path: string, data: string | Buffer): string;
  read(path: string): string;
  /** Puts a script on the PATH, for `/bin/sh` unless another interpreter is named. */
  program(name: string, script: string, interpreter?: string): void;
  /** Each file's bytes (as Latin-1) and each empty folder, by relative path. */
  snapshot(path?: string): Record<string, string>;
  /** The files under a folder whose bytes hold the text. */
  filesHolding(text: string, path?: string): string[];
  spawn(program: string, args: string[], options?: RunOptions): Promise<Ran>;
  node(script: string | URL, args: string[], options?: RunOptions): Promise<Ran>;
  shell(command: string, options?: RunOptions): Promise<Ran>;
  /** Opens the store for as long as `work` takes, which must not be asynchronous. */
  inStore<T>(work: (store: Store) => T): T;
  frames(): Frame[];
  contents(): string[];
}

function run(program: string, args: string[], { cwd, env, input = '' }: RunOptions): Promise<Ran> {
  const child = spawn(program, args, { cwd, env });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));
  // A hook may rightly exit before it has read everything.
  child.stdin.on('error', () => undefined);
  if (typeof input === 'function') input(child.stdin);
  else child.stdin.end(input);
  return new Promise((done, fail) => {
    child.on('error', fail).on('close', (code, signal) => done({ exit: code ?? signal, ...output }));
  });
}

function snapshotOf(folder: string, top = folder): [string, string][] {
  const entries = fs.existsSync(folder) ? fs.readdirSync(folder, { withFileTypes: true }) : [];
  if (entries.length === 0 && folder !== top) return [[`${relative(top, folder)}/`, '']];
  return entries.flatMap((entry): [string, string][] => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return snapshotOf(path, top);
    return [
      [
        relative(top, path),
        entry.isSymbolicLink() ? `-> ${fs.readlinkSync(path)}` : fs.readFileSync(path, 'latin1'),
      ],
    ];
  });
}

export function scratchHome(homeName = 'home'): ScratchHome {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'box-')));
  const [home, bin, temp] = [join(root, homeName), join(root, 'bin'), join(root, 'tmp')];
  for (const folder of [home, bin, temp]) fs.mkdirSync(folder);
  fs.symlinkSync(process.execPath, join(bin, 'node'));
  const box: ScratchHome = {
    root,
    home,
    dataDir: join(home, '.hive-mind'),
    env: { HOME: home, USERPROFILE: home, PATH: bin, TMPDIR: temp },
    folder(path) {
      fs.mkdirSync(resolve(home, path), { recursive: true });
      return resolve(home, path);
    },
    git(cwd, ...args) {
      const identity = [
        '-c',
        'user.name=Test',
        '-c',
        'user.email=test@example.invalid',
        '-c',
        'init.defaultBranch=main',
      ];
      const env = { HOME: home, PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
      return execFileSync('git', [...identity, ...args], { cwd, env, encoding: 'utf8', stdio: 'pipe' });
    },
    repository(path, remote) {
      box.git(box.folder(path), 'init');
      if (remote) box.git(box.folder(path), 'remote', 'add', 'origin', remote);
      return box.folder(path);
    },
    write(path, data) {
      box.folder(dirname(path));
      fs.writeFileSync(resolve(home, path), data);
      return resolve(home, path);
    },
    read: (path) => fs.readFileSync(resolve(home, path), 'utf8'),
    program: (name, script, interpreter = '/bin/sh') =>
      fs.chmodSync(box.write(join(bin, name), `#!${interpreter}\n${script}`), 0o755),
    snapshot: (path = '.') => Object.fromEntries(snapshotOf(resolve(home, path))),
    filesHolding: (text, path = box.dataDir) =>
      snapshotOf(resolve(home, path))
        .filter(([, bytes]) => bytes.includes(Buffer.from(text).toString('latin1')))
        .map(([name]) => name),
    spawn: (program, args, options = {}) =>
      run(program, args, { cwd: home, ...options, env: { ...box.env, ...options.env } }),
    node: (script, args, options) =>
      box.spawn(
        process.execPath,
        [typeof script === 'string' ? script : fileURLToPath(script.href), ...args],
        options,
      ),
    shell: (command, options) => box.spawn('/bin/sh', ['-c', command], options),
    inStore(work) {
      const store = openStore(box.dataDir);
      try {
        return work(store);
      } finally {
        store.close();
      }
    },
    frames() {
      if (!fs.existsSync(databasePath(box.dataDir))) return [];
      return box.inStore((store) => [...eachFrame(store, { project: 'all' })]);
    },
    contents: () => box.frames().map(({ content }) => content),
  };
  return box;
}
