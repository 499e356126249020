import { statSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import type { Project } from '@waggle/hive-mind-shim-core';
import {
  errorMessage,
  isRecord,
  pickStringFromObject,
  readTextFile,
  safeJsonParse,
} from '@waggle/hive-mind-shim-core/internal';
import { covers, isSameProject, wasPaused } from './pauses.js';
import { notASetting, syntaxFault } from './explain.js';
import { parseSwitch, SETTINGS, type SettingSpec, type SettingValues } from './specs.js';

export interface Settings extends SettingValues {
  /** Why a file or a value was not used. */
  problems: string[];
  /** The file, variable or cause that decided each setting which has been read and is not at its default. */
  sources: Record<string, string>;
  /** Set when a file that cannot be read, and so may hold a pause, has stopped capture and recall. */
  unreadable?: string;
  /** Keys of the projects that `hive-mind link` lets this one recall from. */
  linked: string[];
  /** Hosts keep their transcripts during a pause, and an import must leave those turns out. */
  wasPausedAt(time: string): boolean;
  /** The value of a setting that is not in the core table, such as a tool's own. */
  read<T>(key: string, spec: SettingSpec<T>): T;
}

/** Variables that can only turn something off. */
const SWITCHES = [
  ['paused', true, 'HIVE_MIND_OFF'],
  ['learningExtraction', false, 'HIVE_MIND_DISABLE_LEARNING_EXTRACTION'],
] as const;

const MAX_SETTINGS_BYTES = 1024 * 1024;

export const settingsPath = (dataDir: string): string => join(dataDir, 'config.json');

export function readSettingsFile(path: string): Record<string, unknown> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return {};
  // A repository can hold a link to a device, which would never finish reading.
  if (!stats.isFile() || stats.size > MAX_SETTINGS_BYTES)
    throw new Error(`${path} is not a file of at most 1 MB`);
  const text = readTextFile(path) ?? '';
  const values = safeJsonParse(text.trim() || '{}');
  if (isRecord(values)) return values;
  throw new Error(`${path} is not a valid JSON object (${syntaxFault(text)})`);
}

/** Every `.hive-mind.json` in a folder and above it. */
function repositoryFilesAbove(cwd: string): string[] {
  const paths: string[] = [];
  for (let folder = resolve(cwd); ; folder = dirname(folder)) {
    const path = join(folder, '.hive-mind.json');
    try {
      if (statSync(path, { throwIfNoEntry: false })) paths.push(path);
    } catch {
      // A folder that we may not look into holds no settings for us.
    }
    if (dirname(folder) === folder) return paths;
  }
}

/** An untracked file is missing from a clone's worktrees, but whoever wrote it meant the whole project. */
function repositoryFilesFor(cwd: string, project: Project | undefined): string[] {
  const root = project?.root;
  const isElsewhere = root !== undefined && !(cwd + sep).startsWith(root + sep);
  return [...new Set([cwd, ...(isElsewhere ? [root] : [])].flatMap(repositoryFilesAbove))];
}

/** What `pause` and `link` keep among the settings. */
const KEPT_KEYS = ['links', 'pausedProjects', 'pastPauses', 'pausedSince', 'captureOffSince'];

/** The data folder's settings, then the environment, then all that the repository's files turn down. */
export function loadSettings(
  dataDir: string,
  { env = {}, cwd, project }: { env?: NodeJS.ProcessEnv; cwd?: string; project?: Project } = {},
): Settings {
  const problems: string[] = [];
  const sources: Settings['sources'] = {};
  let unreadable: string | undefined;
  const stop = (cause: string): void => {
    problems.push(`${cause}. Capture and recall are stopped until it is mended`);
    unreadable ??= problems.at(-1);
  };
  function open(path: string): { path: string; values: Record<string, unknown> } {
    try {
      const values = readSettingsFile(path);
      // A key with a dot is a tool's own, which only the command knows.
      const unknown = Object.keys(values).filter(
        (key) => !Object.hasOwn(SETTINGS, key) && !KEPT_KEYS.includes(key) && !/\.|^\$|^\/\//.test(key),
      );
      problems.push(...unknown.slice(0, 5).map((key) => notASetting(key, path, Object.keys(SETTINGS))));
      return { path, values };
    } catch (error) {
      stop(errorMessage(error));
      return { path, values: {} };
    }
  }
  const user = open(settingsPath(dataDir));
  const repository = (cwd ? repositoryFilesFor(cwd, project) : []).map(open);

  const invalid = new Set<string>();

  function read<T>(key: string, spec: SettingSpec<T>): T {
    let inForce = spec.default;
    function apply(value: unknown, where: string, choose = (_: T, given: T): T => given): void {
      if (value === undefined) return;
      // No setting nests, and an object can be made so that turning it into text throws.
      const nests = [value].flat().some((item) => typeof item === 'object' && item !== null);
      const parsed = nests ? undefined : spec.parse(value);
      if (parsed === undefined) {
        const problem = `${key} in ${where} must be ${spec.expects}`;
        if (key === 'paused') stop(problem);
        else problems.push(problem);
        invalid.add(key);
      } else if (choose(inForce, parsed) === parsed) [inForce, sources[key]] = [parsed, where];
    }
    apply(user.values[key], user.path);
    if (spec.env) apply(env[spec.env] || undefined, spec.env);
    for (const { path, values } of repository) {
      if (spec.lower) apply(values[key], path, spec.lower);
      else if (values[key] !== undefined)
        problems.push(`${key} in ${path} is ignored: a repository can only turn things down`);
    }
    return inForce;
  }

  const specs: [string, SettingSpec][] = Object.entries(SETTINGS);
  const values = Object.fromEntries(specs.map(([key, spec]) => [key, read(key, spec)])) as SettingValues;
  function override<Key extends keyof SettingValues>(
    key: Key,
    value: SettingValues[Key],
    why: string | false | undefined,
  ): void {
    if (why) [values[key], sources[key]] = [value, why];
  }
  // What cannot be read may have been meant to turn these off.
  const doubt = (key: string): string | false =>
    (Boolean(unreadable) || invalid.has(key)) && 'a setting that cannot be read';
  override('capture', false, doubt('capture'));
  override('captureCommands', false, doubt('captureCommands'));
  override('recall', 'off', doubt('recall'));
  const pausedHere = [user.values.pausedProjects ?? []]
    .flat()
    .some((entry) => project && covers(entry, project));
  override('paused', true, pausedHere && '`hive-mind pause`');
  for (const [key, value, variable] of SWITCHES) override(key, value, parseSwitch(env[variable]) && variable);
  return {
    ...values,
    problems,
    sources,
    unreadable,
    linked: [user.values.links ?? []]
      .flat()
      .flatMap(
        (entry) => (project && isSameProject(entry, project) && pickStringFromObject(entry, 'to')) || [],
      ),
    wasPausedAt: (time) => wasPaused(user.values.pastPauses, project, time),
    read,
  };
}
