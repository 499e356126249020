import { appendFileSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { textOf } from '@waggle/hive-mind-hooks-core';
import type { Frame } from '@waggle/hive-mind-shim-core';
import { newUser } from '../cli.support.js';

export const FIXTURES = fileURLToPath(new URL('../../fixtures', import.meta.url).href);

export const filesUnder = (folder: string) =>
  readdirSync(folder, { recursive: true })
    .map(String)
    .filter((name) => statSync(join(folder, name)).isFile())
    .sort();

export const parseLines = (text: string) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export const asLines = (records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** A frame in one line, with what marks it. */
export const told = ({ kind, category, status, facts, content }: Frame) =>
  `${[status !== 'accepted' && status, facts?.speaker, facts?.part ?? category ?? kind].filter(Boolean).join(' ')}: ${content}`;

const workOf = ({ facts: { ending, commands, steps } = {} }: Frame) =>
  JSON.stringify([ending, commands, steps]);

/** All that two ways of storing a turn must agree on. */
const essentials = (frames: Frame[], home: string) =>
  frames
    .map((frame) =>
      [
        frame.uid,
        told(frame),
        frame.parent,
        frame.project?.replace(home, ''),
        frame.files ?? [],
        workOf(frame).replaceAll(home, ''),
      ].join(' | '),
    )
    .sort();

/** Someone whose `~/shop` is a clone with a submodule. Fixtures name their home /home/dev. */
export function shopOwner() {
  const user = newUser();
  const { box } = user;
  const shop = box.repository('shop', 'https://git.example/acme/shop.git');
  box.repository('shop/vendor/theme', 'https://git.example/acme/theme.git');
  const read = (path: string) => readFileSync(join(FIXTURES, path), 'utf8').replaceAll('/home/dev', box.home);

  /** Where its host would keep a session. */
  function pathFor([first]: ReturnType<typeof parseLines>) {
    if (first.sessionId) return `.claude/projects/-home-dev-shop/${first.sessionId}.jsonl`;
    const time = first.timestamp.slice(0, 19);
    return `.codex/sessions/${time.slice(0, 10).replaceAll('-', '/')}/rollout-${time.replaceAll(':', '-')}-${(first.payload ?? first).id}.jsonl`;
  }
  const put = (records: object[]) => box.write(pathFor(records), asLines(records));

  /** Puts a folder of fixtures/sessions where the hosts would have, and gives each session's records. */
  function putCase(name: string) {
    return filesUnder(join(FIXTURES, 'sessions', name)).flatMap((file) => {
      const text = read(`sessions/${name}/${file}`);
      if (file.startsWith('external_')) box.write(`.codex/${file}`, text);
      if (!file.endsWith('.jsonl')) return [];
      put(parseLines(text));
      return [parseLines(text)];
    });
  }

  /** Writes a Claude Code session record by record, and fires the hooks where Claude Code would. */
  async function liveClaude(records: ReturnType<typeof parseLines>) {
    const [first] = records;
    const transcript_path = box.write(pathFor(records), '');
    const env = { CLAUDE_CODE_ENTRYPOINT: first.entrypoint, CLAUDE_PROJECT_DIR: first.cwd };
    let [prompt_id, stop_hook_active] = ['', false];
    for (const record of records) {
      const text = textOf(record.attachment?.prompt ?? record.message?.content);
      const isPrompt = record.type === 'user' && text && !record.isMeta && !record.isCompactSummary;
      if (isPrompt) [prompt_id, stop_hook_active] = [record.promptId ?? record.uuid, false];
      const event = { session_id: record.sessionId, cwd: record.cwd, transcript_path, prompt_id };
      if (
        (isPrompt || record.attachment?.prompt) &&
        !/^<(bash|local-command|command-name)|^\[Request/.test(text)
      ) {
        const [, name, args = ''] =
          /<command-name>(.*)<\/command-name>(?:\s*<command-args>(.*)<\/)?/.exec(text) ?? [];
        await user.claude.send(
          'user-prompt-submit',
          { ...event, prompt: name ? `${name} ${args}`.trim() : text },
          env,
        );
      }
      appendFileSync(transcript_path, asLines([record]));
      if (record.message?.stop_reason !== 'end_turn') continue;
      await user.claude.send('stop', { ...event, last_assistant_message: text, stop_hook_active }, env);
      stop_hook_active = true;
    }
  }

  /** The same for Codex, whose `Stop` comes before `task_complete`. */
  async function liveCodex(records: ReturnType<typeof parseLines>) {
    const transcript_path = box.write(pathFor(records), '');
    const event = {
      session_id: records[0].payload.id,
      cwd: records[0].payload.cwd,
      transcript_path,
      turn_id: '',
    };
    for (const record of records) {
      const { type, turn_id, message, item, last_agent_message } = record.payload;
      if (type === 'task_started') event.turn_id = turn_id;
      if (type === 'user_message' || item?.type === 'UserMessage')
        await user.codex.send('user-prompt-submit', { ...event, prompt: message ?? textOf(item.content) });
      if (type === 'task_complete')
        await user.codex.send('stop', { ...event, last_assistant_message: last_agent_message });
      appendFileSync(transcript_path, asLines([record]));
    }
  }

  const live = (records: ReturnType<typeof parseLines>) =>
    (records[0].sessionId ? liveClaude : liveCodex)(records);
  return {
    ...user,
    shop,
    read,
    put,
    putCase,
    live,
    stored: () => essentials(box.frames(), box.home),
  };
}
