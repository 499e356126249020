import { lastName } from '../home/project-key.js';
import { withoutFixedWording } from './fixed-wording.js';

/** What stands for hidden text is the same for every secret. */
const HIDDEN = /\[(?:redacted|private)\]/g;
/** All of a project's links to its pull requests and issues are the same, but for the number. */
const LINK =
  /https?:\/\/[\w./:~-]{1,200}?\/([\w.-]+)\/(?:-\/)?(pull|pull-requests|merge_requests|issues)\/(\d+)(?:[/?#][\w/#=&%.-]*\w)?/g;
/** A command's name finds only its earlier runs, whose answers were of their day. */
const BARE_COMMAND = /^\/[\w:-]+$/;
const REMOTE = /^[\w.-]+\//;

/**
 * A text with its links to pull requests and issues written as people say them. Of a link into another repository than
 * this project's remote, only that one's name is left.
 */
export function withLinksAsNumbers(text: string, projectKey = ''): string {
  if (!text.includes('://')) return text;
  return text.replace(LINK, (_, repository: string, kind, number) =>
    REMOTE.test(projectKey) && repository.toLowerCase() !== lastName(projectKey).toLowerCase()
      ? repository
      : `${kind === 'issues' ? 'issue' : 'PR'} #${number}`,
  );
}

/** A prompt without what it would share with turns on any topic. */
export function withoutBoilerplate(prompt: string, projectKey?: string): string {
  const text = withLinksAsNumbers(withoutFixedWording(prompt), projectKey).trim();
  if (text.startsWith('/') && BARE_COMMAND.test(text)) return '';
  return text.includes('[') ? text.replace(HIDDEN, ' ') : text;
}
