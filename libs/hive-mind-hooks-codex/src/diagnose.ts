import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Check,
  checkHostVersion,
  findings,
  isRecord,
  type Machine,
  parseJson,
  pickValue,
  readHostFile,
  settingsFindings,
} from '@waggle/hive-mind-hooks-core';
import { paths } from './paths.js';
import { tomlFormat } from './toml-format.js';
import { hooksIn, trustHash } from './trust.js';

const OLDEST_VERSION = '0.137.0';
const HANDLER_TYPES: unknown[] = ['command', 'prompt', 'agent', 'mcp_tool'];

/** Any of these turns off every hook in the file, the user's own too (0.177.3). */
function reasonsToReject(text: string, bom: string): (string | false)[] {
  const strangers = Object.keys(parseJson(text, 'json')).filter(
    (key) => key !== 'hooks' && key !== 'description',
  );
  return [
    bom !== '' && 'it starts with a byte order mark (BOM)',
    ...strangers.map((key) => `it has the top-level key "${key}"`),
    ...hooksIn(text).flatMap(({ event, handler: { timeout = 0, type } }) => [
      !Number.isInteger(timeout) && `a ${event} hook's timeout is not a whole number`,
      !HANDLER_TYPES.includes(type) && `a ${event} hook has the unknown type "${type}"`,
    ]),
  ];
}

function trustFaults(config: unknown, machine: Machine): string[] {
  const { home, configPath } = paths(machine);
  // Codex resolves links in the folder's path only when it comes from CODEX_HOME.
  const keyPath = machine.env.CODEX_HOME ? join(realpathSync(home), 'hooks.json') : configPath;
  const states = pickValue(config, 'hooks.state');
  const events = new Map<string, string[]>();
  for (const hook of readHostFile(configPath, hooksIn).filter(({ ours }) => ours)) {
    const state = isRecord(states) ? states[`${keyPath}:${hook.position}`] : undefined;
    const trusted = pickValue(state, 'trusted_hash');
    let fault: string | undefined;
    if (pickValue(state, 'enabled') === false) fault = 'disabled';
    else if (trusted === undefined) fault = 'untrusted';
    else if (trusted !== trustHash(hook)) fault = 'changed since it was trusted';
    // Without this one, a turn that was stopped is only found later.
    if (fault && !(fault === 'untrusted' && hook.event === 'Interrupt' && events.size === 0))
      events.set(fault, [...(events.get(fault) ?? []), hook.event]);
  }
  return [...events].map(
    ([fault, names]) => `${fault}: ${names.join(', ')}. Run /hooks in Codex and trust the hive-mind hooks`,
  );
}

const requirementsPath = ({ platform, env, systemRoot }: Machine): string =>
  platform === 'win32'
    ? join(env.ProgramData ?? 'C:\\ProgramData', 'OpenAI', 'Codex', 'requirements.toml')
    : join(systemRoot, 'etc/codex/requirements.toml');

export function diagnose(machine: Machine): Check[] {
  const { home, configPath } = paths(machine);
  const [tomlPath, managedPath] = [join(home, 'config.toml'), requirementsPath(machine)];
  const [config, managed] = [tomlPath, managedPath].map((path) => readHostFile(path, tomlFormat.parse));
  const switchedOff = (toml: unknown, path: string): (string | false)[] =>
    ['hooks', 'codex_hooks'].map(
      (key) =>
        pickValue(toml, `features.${key}`) === false &&
        `hooks are disabled by [features] ${key} = false in ${path}`,
    );
  const faults = [
    ...readHostFile(configPath, reasonsToReject).map(
      (reason) => reason && `Codex rejects ${configPath}: ${reason}`,
    ),
    ...switchedOff(config, tomlPath),
    ...switchedOff(managed, managedPath),
    managed?.allow_managed_hooks_only === true &&
      `allow_managed_hooks_only in ${managedPath} drops user hooks; ask your administrator`,
  ];
  return [
    ...settingsFindings(faults),
    ...findings('trust', trustFaults(config, machine), 'Codex trusts the hooks that save and recall'),
    checkHostVersion('codex', OLDEST_VERSION, machine),
  ];
}
