// Pi's session entries as turns, for the plugin's events and for its files alike.
import {
  type EventAdapter,
  linesSince,
  type Message,
  pickList,
  pickStringFromObject as pickString,
  pickTime,
  pickValue,
  promptOfEntry,
  readEntries,
  type RecordedTurn,
  type RecordLine,
  sentTurn,
  textOf,
  timeOf,
  type TranscriptReader,
  turnsOf,
} from '@waggle/hive-mind-hooks-core/runtime';

const SKILL_END = '\n</skill>';

/** `/skill:name words` is recorded as the skill's text, and then the words. */
function skillCommand(text: string): string | undefined {
  const name = /^<skill name="([^"]+)"/.exec(text)?.[1];
  const end = text.lastIndexOf(SKILL_END);
  return name && end > 0 ? `/skill:${name} ${text.slice(end + SKILL_END.length).trim()}`.trim() : undefined;
}

function opening(message: unknown, header: unknown): Partial<RecordedTurn> {
  const at = timeOf(pickValue(message, 'timestamp'));
  const command = skillCommand(textOf(pickValue(message, 'content')));
  const isCopy = at !== undefined && at < (pickTime(header, 'timestamp') ?? '');
  return {
    // Nothing tells typed words from `pi -p` or from a prompt template's text (1.10.0).
    speaker: 'script',
    ...(command && at && { speaker: 'template', prompt: { text: command, at } }),
    // A fork names the file that it came from.
    copyOf: isCopy ? /_([^_/\\]+)\.jsonl$/.exec(pickString(header, 'parentSession') ?? '')?.[1] : undefined,
  };
}

export const readTranscript = (): TranscriptReader => readEntries({ shell: 'bash', queues: true, opening });

const promptOn = ({ raw, parse }: RecordLine): Message | undefined =>
  raw.includes('"role":"user"') ? promptOfEntry(parse()) : undefined;

/** From the entries that the plugin sends when a turn ends, or else from the end of the session's file. */
export const readWork: EventAdapter['readWork'] = (payload, sent, record) => {
  // Edits name their files relative to it.
  const header = { type: 'session', cwd: pickString(payload, 'cwd') };
  const given = pickList(payload, 'records');
  if (given.length > 0) return turnsOf(readTranscript(), [header, ...given]).at(-1);
  const entries = linesSince(record, sent, promptOn).map(({ parse }) => parse());
  return sentTurn(turnsOf(readTranscript(), [header, ...entries]), sent);
};
