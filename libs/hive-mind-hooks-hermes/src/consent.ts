import {
  checkedSplice,
  type ConfigCodec,
  markerOf,
  parseJson,
  pickStringFromObject,
  pickValue,
  unlessSkeleton,
} from '@waggle/hive-mind-hooks-core';
import { adapter } from './adapter.js';
import { byEvent } from './entries.js';

export function approvalsIn(text: string): unknown[] {
  const { approvals = [] } = parseJson(text, 'json');
  if (!Array.isArray(approvals)) throw new Error('"approvals" is not a list');
  return approvals;
}

/** Hermes matches on the event and the exact command. */
export const approves = (
  approval: unknown,
  { event, command }: { event?: string; command: string },
): boolean => pickValue(approval, 'event') === event && pickValue(approval, 'command') === command;

const withApprovals = (text: string, approvals: unknown[] | undefined): string => {
  const { approvals: _, ...rest } = parseJson(text, 'json');
  return checkedSplice(text, approvals ? { ...rest, approvals } : rest, 'json');
};

/** Approves our own commands and no others. Where consent is left to the user, what Hermes has dated is theirs. */
export function consentCodec(autoAccept: boolean): ConfigCodec {
  const isOurs = (approval: unknown): boolean =>
    pickStringFromObject(approval, 'command')?.includes(markerOf(adapter.source)) === true &&
    (autoAccept || pickValue(approval, 'approved_at') === undefined);
  return {
    isRegistered: (text) => approvalsIn(text).some(isOurs),
    register(text, given) {
      const entries = byEvent(given);
      const kept = approvalsIn(text).filter(
        (approval) => !isOurs(approval) || entries.some((entry) => approves(approval, entry)),
      );
      const added = entries
        .filter((entry) => !kept.some((approval) => approves(approval, entry)))
        .map(({ event, command }) => ({ event, command }));
      return withApprovals(text, [...kept, ...added]);
    },
    unregister(text, original) {
      const kept = approvalsIn(text).filter((approval) => !isOurs(approval));
      const edited = withApprovals(
        text,
        kept.length > 0 || 'approvals' in parseJson(original, 'json') ? kept : undefined,
      );
      return unlessSkeleton(edited, original);
    },
  };
}
