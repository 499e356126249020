import { withoutFixedWording } from './fixed-wording.js';

/** What stands for hidden text is the same for every secret. */
const HIDDEN = /\[(?:redacted|private)\]/g;
/** All of a project's links to its pull requests and issues are the same, but for the number. */
const LINK = /https?:\/\/\S{1,200}?\/(pull|pull-requests|merge_requests|issues)\/(\d+)\S*/g;
/** A command's name finds only its earlier runs, whose answers were of their day. */
const BARE_COMMAND = /^\/[\w:-]+$/;

/** A text with its links to pull requests and issues written as people say them. */
export const withLinksAsNumbers = (text: string): string =>
  text.includes('://')
    ? text.replace(LINK, (_, kind, number) => `${kind === 'issues' ? 'issue' : 'PR'} #${number}`)
    : text;

/** A prompt without what it would share with turns on any topic. */
export function topicOf(prompt: string): string {
  const text = withLinksAsNumbers(withoutFixedWording(prompt)).trim();
  if (text.startsWith('/') && BARE_COMMAND.test(text)) return '';
  return text.includes('[') ? text.replace(HIDDEN, ' ') : text;
}
