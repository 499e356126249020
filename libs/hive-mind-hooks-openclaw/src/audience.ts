import type { PluginEvent } from '@waggle/hive-mind-hooks-core/in-process';

export interface Sender {
  channel: string | undefined;
  /** Null on a local path: the terminal UI, an admin's web chat or `openclaw agent`. */
  id: string | null;
}

/** What both surfaces tell the runtime, which decides whether the sender is the owner. */
export interface OpenClawEvent extends PluginEvent {
  sender?: Sender;
  /** Everyone who has written in the session, where memory cannot be kept to one sender's turn. */
  everyone?: Sender[];
  /** `commands.ownerAllowFrom` as the gateway holds it. Without it, the config file is read. */
  owners?: unknown[];
}

/** False for groups, channels, machine-made sessions, and incognito threads, which must stay off the disk. */
export const isPrivateSession = (key: string | undefined): key is string =>
  key !== undefined &&
  !/(^|:)((group|channel|room|cron|subagent|hook|acp):|incognito-)/.test(key.replace(/^agent:[^:]*/, ''));
