import { createHash } from 'node:crypto';
import { isRecord, markerOf, parseJson, pickList, pickValue } from '@waggle/hive-mind-hooks-core';
import { adapter } from './adapter.js';

export interface PlacedHook {
  event: string;
  /** The end of its key in config.toml's `hooks.state`: `session_start:GROUP:HANDLER`. */
  position: string;
  matcher: unknown;
  handler: Record<string, unknown>;
  ours: boolean;
}

const snakeCase = (event: string): string => event.replace(/\B[A-Z]/g, '_$&').toLowerCase();

export function hooksIn(text: string): PlacedHook[] {
  const { hooks } = parseJson(text, 'json');
  return Object.entries(isRecord(hooks) ? hooks : {}).flatMap(([event, groups]) =>
    (Array.isArray(groups) ? groups : []).flatMap((group, g) =>
      pickList(group, 'hooks').map((handler, h) => ({
        event,
        position: `${snakeCase(event)}:${g}:${h}`,
        matcher: pickValue(group, 'matcher'),
        handler: isRecord(handler) ? handler : {},
        ours: JSON.stringify(handler).includes(markerOf(adapter.source)),
      })),
    ),
  );
}

/** What Codex records as `trusted_hash` (0.137.0 to 0.177.3): compact JSON with sorted keys. */
export function trustHash({ event, matcher, handler }: PlacedHook): string {
  const { async = false, command, statusMessage, timeout = 600, type } = handler;
  const definition = {
    event_name: snakeCase(event),
    hooks: [{ async, command, statusMessage, timeout, type }],
    matcher: event === 'Stop' || event === 'UserPromptSubmit' ? undefined : matcher,
  };
  return `sha256:${createHash('sha256').update(JSON.stringify(definition)).digest('hex')}`;
}

/** Trust goes by position, so a hook of the user's that stood after ours loses it when ours go. */
export function displacedHooks(before: string, after: string): string[] {
  const label = ({ position, handler }: PlacedHook): string => `${position} ${JSON.stringify(handler)}`;
  const stayed = new Set(hooksIn(before).map(label));
  return hooksIn(after)
    .filter((hook) => !stayed.has(label(hook)))
    .map(
      ({ event, handler }) =>
        `Run /hooks in Codex to trust your ${event} hook again, as its position changed: ${handler.command}`,
    );
}
