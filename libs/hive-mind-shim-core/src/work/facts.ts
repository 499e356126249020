// A turn's facts as they may be stored: redacted and bounded. docs/handoff.md states these limits.
import { sep } from 'node:path';
import type { Checkout, Command, Project, TurnFacts } from '../frame.js';
import { cleanText } from '../text/clean.js';
import { truncate } from '../text/clip.js';
import { isReading } from './shell.js';

export const LIMITS = {
  files: 50,
  commands: 40,
  line: 400,
  error: 400,
  edited: 10,
  steps: 30,
  step: 200,
  name: 300,
};

export const WORK_FACTS = ['ending', 'ended_at', 'commands', 'steps'] as const;

const kept = (text: string, maxChars: number): string => truncate(cleanText(text), maxChars);

/** Paths from the top of their checkout, each once. */
export function keptFiles(
  paths: readonly string[],
  project: Project | null,
  { worktree }: Checkout = {},
  most = LIMITS.files,
): string[] {
  const roots = [worktree, project?.root].flatMap((root) => (root ? root + sep : []));
  const within = (path: string): string => path.slice(roots.find((root) => path.startsWith(root))?.length);
  return [...new Set([...new Set(paths)].slice(0, most).map((path) => cleanText(within(path))))];
}

/** The latest commands. Those that only looked at something give way first, and pass their edits on. */
function fewEnough(commands: readonly Command[]): Command[] {
  let surplus = commands.length - LIMITS.commands;
  const rest: Command[] = [];
  let edited: string[] = [];
  for (const command of commands) {
    edited = [...edited, ...(command.edited ?? [])];
    if (surplus > 0 && !command.failed && isReading(command.line)) surplus--;
    else rest.push({ ...command, edited: edited.splice(0) });
  }
  return rest.slice(-LIMITS.commands);
}

/** Without what is absent or empty, and undefined if that is all. */
function compact<T extends object>(values: T): T | undefined {
  let present: Record<string, unknown> | undefined;
  for (const name in values) {
    const value = values[name];
    if (value && !(Array.isArray(value) && value.length === 0)) (present ??= {})[name] = value;
  }
  return present as T | undefined;
}

export function keptFacts(facts: TurnFacts, project: Project | null): TurnFacts | undefined {
  const { speaker, part, branch, worktree, ending, ended_at, commands = [], steps = [] } = facts;
  const keptCommand = ({ line, failed, error, unfinished, edited = [] }: Command): Command | undefined =>
    compact({
      line: kept(line, LIMITS.line) || '…',
      failed,
      error: error && kept(error, LIMITS.error),
      unfinished,
      edited: keptFiles(edited, project, facts, LIMITS.edited),
    });
  return compact({
    speaker,
    part,
    branch: branch && kept(branch, LIMITS.name),
    worktree: worktree && kept(worktree, LIMITS.name),
    ending,
    ended_at: ending && ended_at,
    commands: fewEnough(commands).flatMap((command) => keptCommand(command) ?? []),
    steps: steps.slice(0, LIMITS.steps).map(({ step, state }) => ({ step: kept(step, LIMITS.step), state })),
  });
}

/** The same facts with each of their texts changed. */
export function mapFacts(facts: TurnFacts, change: (text: string) => string): TurnFacts {
  const isFixed = (key: string): boolean => ['speaker', 'part', 'ending', 'ended_at', 'state'].includes(key);
  return JSON.parse(JSON.stringify(facts), (key, value: unknown) =>
    typeof value === 'string' && !isFixed(key) ? change(value) : value,
  );
}

/** A turn's commands, errors and steps, a line each. */
export const linesOfWork = ({ commands = [], steps = [] }: TurnFacts = {}): string[] => [
  ...commands.flatMap(({ line, error }) => (error ? [line, error] : line)),
  ...steps.map(({ step }) => step),
];
