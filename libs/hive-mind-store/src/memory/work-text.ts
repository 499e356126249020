// A turn's work in words, for a brief or a hand-off.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command, Frame, Project, Step } from '@waggle/hive-mind-shim-core';
import { oneLine, truncate } from '@waggle/hive-mind-shim-core/internal';
import { lacksBranch } from '../home/checkout.js';
import type { Fix } from '../search/fixes.js';
import type { LeftOff } from './left-off.js';

const SHOWN_FILES = 8;
/** A file's time and a record's come from different moments of one step. */
const SLACK_MS = 5000;

const ENDED = {
  limit: 'was stopped by a rate or usage limit',
  interrupted: 'was interrupted by the user',
  failed: 'was stopped by an error of the tool or its model',
  cut: 'was cut off',
};

export function ago(time: string): string {
  const minutes = Math.max(0, Math.round((Date.now() - Date.parse(time)) / 60_000));
  const [count, unit] =
    minutes < 90
      ? [minutes, 'minute']
      : minutes < 2880
        ? [Math.round(minutes / 60), 'hour']
        : [Math.round(minutes / 1440), 'day'];
  return count === 0 ? 'just now' : `${count} ${unit}${count === 1 ? '' : 's'} ago`;
}

/** The time of a session's last sign of life. */
export const endedAt = ({ turn, last }: LeftOff): string =>
  [turn.facts?.ended_at ?? '', last.created_at].reduce((a, b) => (a > b ? a : b));

/** How the last turn stopped, unless it ended on its reply. `reader` is the session that is told. */
export function endingText(left: LeftOff, reader?: string): string | undefined {
  const { ending } = left.turn.facts ?? {};
  if (ending !== 'running')
    return ending && `The last turn ${ENDED[ending]} ${ago(endedAt(left))}, before it had finished.`;
  if (left.turn.session === reader) return 'This is the turn in progress.';
  return `The last turn is still running in another window, and was last active ${ago(endedAt(left))}.`;
}

export function listOf(items: readonly string[], most: number, joint = ', '): string {
  return items.slice(0, most).join(joint) + (items.length > most ? ` and ${items.length - most} more` : '');
}

export const fileList = (files: readonly string[]): string =>
  listOf(
    files.map((file) => truncate(file, 120)),
    SHOWN_FILES,
  );

export const asCode = (line: string, maxChars = 200): string => `\`${truncate(oneLine(line), maxChars)}\``;

export const errorText = ({ error = '' }: Command): string => error.replaceAll('\n', ' ⏎ ');

/** A command that was running when its turn stopped. */
export const stoppedCommand = ({ facts }: Frame): Command | undefined =>
  facts?.ending && facts.commands?.at(-1)?.unfinished ? facts.commands.at(-1) : undefined;

export const stepText = ({ step, state }: Step): string =>
  state === 'doing' ? `${step} (in progress)` : step;

/** Why what a session left may no longer hold. */
export function doubtsOf(left: LeftOff, { key, root }: Project, current?: string): string[] {
  const { branch, worktree = root, ending } = left.turn.facts ?? {};
  if (!root || !worktree || left.turn.project !== key || ending === 'running') return [];
  if (branch && branch !== current && lacksBranch(root, branch)) return [`its branch ${branch} is gone`];
  const since = Date.parse(endedAt(left)) + SLACK_MS;
  const changed = left.files.slice(0, SHOWN_FILES).filter((file) => {
    try {
      return (statSync(resolve(worktree, file), { throwIfNoEntry: false })?.mtimeMs ?? 0) > since;
    } catch {
      return false;
    }
  });
  return changed.length > 0
    ? [`${listOf(changed, 3)} ${changed.length === 1 ? 'has' : 'have'} changed since`]
    : [];
}

export function fixText({ failed, changedTo, ran, edited }: Fix): string {
  const after = [
    ran.length > 0 && `running ${ran.map((line) => asCode(line)).join(', ')}`,
    edited.length > 0 && `changes to ${fileList(edited)}`,
  ].filter(Boolean);
  const how = [
    changedTo && `as ${asCode(changedTo, 400)}`,
    after.length > 0 && `after ${after.join(' and ')}`,
  ].filter(Boolean);
  return `${asCode(failed.line)} failed with: ${errorText(failed)} — It then passed ${how.join(', ')}.`;
}
