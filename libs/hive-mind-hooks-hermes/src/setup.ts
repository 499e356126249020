import { basename } from 'node:path';
import {
  type Check,
  type Choices,
  findings,
  hookCommandFor,
  type HookTool,
  type Machine,
  type ManagedFile,
  readHostFile,
  settingsFindings,
} from '@waggle/hive-mind-hooks-core';
import { adapter } from './adapter.js';
import { codec } from './codec.js';
import { approvalsIn, approves, consentCodec } from './consent.js';
import { configIn, consentIn, paths, profilesOf } from './paths.js';
import { parseYaml } from './yaml-document.js';

// Hermes splits the command into words and uses no shell.
export const commandStyle: HookTool['commandStyle'] = { posix: 'words', windows: 'words' };

const CONSENT_NOTE =
  'Approve the hooks when Hermes asks. Without a terminal it skips them silently, unless it is started once with HERMES_ACCEPT_HOOKS=1, which approves every configured hook.';

function hasOurHooks(home: string): boolean {
  try {
    return readHostFile(configIn(home), codec.isRegistered);
  } catch {
    return false;
  }
}

/** The Hermes home, the profile that plain `hermes` uses, and any profile that has our hooks from before. */
export const coveredHomes = (machine: Machine): string[] => [
  paths(machine).home,
  ...profilesOf(machine).flatMap(({ home, isDefault }) => (isDefault || hasOurHooks(home) ? home : [])),
];

export function files(machine: Machine, choices: Choices): ManagedFile[] {
  const autoAccept = choices['auto-accept'] !== false;
  return coveredHomes(machine).flatMap((home) => [
    { path: configIn(home), codec },
    { path: consentIn(home), codec: consentCodec(autoAccept), wanted: autoAccept },
  ]);
}

export function manualSteps(machine: Machine, choices: Choices): string[] {
  const covered = coveredHomes(machine);
  return [
    ...(choices['auto-accept'] === false ? [CONSENT_NOTE] : []),
    'Restart Hermes.',
    'Chats on messaging platforms are left out. To add your own: hive-mind config set hermes.platforms telegram:<your id>',
    ...profilesOf(machine)
      .filter(({ home }) => !covered.includes(home))
      .map(
        ({ home }) => `For the profile "${basename(home)}", install again with HERMES_HOME set to ${home}`,
      ),
  ];
}

function consentFault(home: string, machine: Machine): string | false {
  if (readHostFile(configIn(home), parseYaml).hooks_auto_accept === true) return false;
  const approvals = readHostFile(consentIn(home), approvalsIn);
  const missing = (['user-prompt-submit', 'stop'] as const).filter((lifecycle) => {
    const command = hookCommandFor({ name: adapter.source, commandStyle }, lifecycle, machine);
    return !approvals.some((approval) =>
      approves(approval, { event: adapter.eventName[lifecycle], command }),
    );
  });
  const events = missing.map((lifecycle) => adapter.eventName[lifecycle]).join(' and ');
  return missing.length > 0 && `${consentIn(home)} does not approve ${events}. ${CONSENT_NOTE}`;
}

export function diagnose(machine: Machine): Check[] {
  const { HERMES_SAFE_MODE, HERMES_ACCEPT_HOOKS } = machine.env;
  const faults =
    HERMES_ACCEPT_HOOKS === '1' ? [] : coveredHomes(machine).map((home) => consentFault(home, machine));
  return [
    ...settingsFindings([HERMES_SAFE_MODE === '1' && 'HERMES_SAFE_MODE=1 turns hooks off']),
    ...findings('consent', faults, 'the hooks that save and recall are approved'),
  ];
}
