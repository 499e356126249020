import type { NewFrame, Project } from './frame.js';
import { stableHash } from './hash.js';

/** What hive-mind-cli calls a project: a readable name, and a hash that keeps `a/api` from `b/api`. */
export function workspaceOf(project: Pick<Project, 'key'>): string {
  const name = project.key.split(/[\\/]/).at(-1) ?? '';
  const slug = name.toLowerCase().replace(/[^a-z0-9]+/g, '-');
  return `proj-${slug.slice(0, 40)}-${stableHash(project.key).slice(-10)}`;
}

const EVENTS = { prompt: 'user-prompt-submit', reply: 'stop', note: undefined, digest: undefined };

/** hive-mind-cli has no fields for provenance: it travels as a `[hm key:value …]` prefix of the content. */
export function toWireContent(frame: NewFrame): string {
  const { session, parent, tool: src, uid } = frame;
  const tokens = Object.entries({ session, parent, src, event: EVENTS[frame.kind], uid }).flatMap(
    ([key, value]) => (value ? [`${key}:${value.replace(/[\s\]]/g, '_')}`] : []),
  );
  return `[hm ${tokens.join(' ')}] ${frame.content}`;
}

export interface WireContent {
  content: string;
  kind: 'prompt' | 'reply' | 'note';
  /** The prefix's tokens: `session`, `parent`, `src`, `event`, `project`, `ws`, `uid`. */
  tags: Partial<Record<string, string>>;
}

export function fromWireContent(text: string): WireContent {
  const prefix = /^\[hm ([^\]]*)\]\s*/.exec(text);
  const pairs = (prefix?.[1] ?? '').split(' ').map((token) => token.split(/:(.*)/, 2));
  const tags: WireContent['tags'] = Object.fromEntries(pairs.filter(([, value]) => value));
  const kind = tags.event === EVENTS.prompt ? 'prompt' : tags.event === EVENTS.reply ? 'reply' : 'note';
  return { content: text.slice(prefix?.[0].length ?? 0), kind, tags };
}

/** hive-mind-cli writes UTC as `YYYY-MM-DD HH:MM:SS`, which Date would take for local time. */
export function fromWireTime(time: string): string | undefined {
  const date = new Date(/^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/.test(time) ? `${time.replace(' ', 'T')}Z` : time);
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString();
}
