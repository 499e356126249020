import {
  type EventAdapter,
  filesIn,
  hostFolder,
  inProcessAdapter,
  pickList,
  pickStringFromObject,
  turnsOf,
} from '@waggle/hive-mind-hooks-core/runtime';
import { homeOf, isCompactedSince, manifestBeside, messagesAt, messagesPath } from './session-files.js';
import { commandsIn, speakerOfSession } from './speaker.js';
import { readTranscript } from './transcript.js';

/** More would take a hook too long to parse. */
const MAX_BYTES = 16e6;

const plugin = inProcessAdapter('cline', {
  'session-start': undefined,
  'user-prompt-submit': 'beforeRun',
  stop: 'afterRun',
  'pre-compact': undefined,
});

const recordOf = (payload: unknown, env: NodeJS.ProcessEnv): string =>
  messagesPath(env, plugin.extractSessionId(payload));

function commandOf(payload: unknown): string | undefined {
  const prompt = plugin.extractPrompt(payload);
  return prompt && commandsIn(plugin.extractCwd(payload, process.env), process.env)(prompt);
}

export const adapter: EventAdapter = {
  ...plugin,
  extractPrompt: (payload) => commandOf(payload) ?? plugin.extractPrompt(payload),
  extractSpeaker(payload, _lifecycle, { env }) {
    const speaker = speakerOfSession(manifestBeside(recordOf(payload, env)));
    return (speaker === 'typed' || speaker === 'script') && commandOf(payload) ? 'template' : speaker;
  },
  lastCompaction(payload, { env }) {
    const since = pickStringFromObject(payload, 'previous_prompt_at');
    return since && isCompactedSince(recordOf(payload, env), since) ? since : undefined;
  },
  locateRecord: recordOf,
  // The plugin hears nothing of a turn that is killed.
  readWork(payload, { hostId }, record) {
    const given = pickList(payload, 'records');
    const messages = given.length > 0 ? given : (messagesAt(record, MAX_BYTES) ?? []);
    const turns = turnsOf(readTranscript({ cwd: plugin.extractCwd(payload, {}) }), messages);
    return turns.find((turn) => turn.hostId === hostId);
  },
  ownFiles: (root, env) => ({
    rules: {
      user: [
        ...filesIn(homeOf(env), 'rules/*.md'),
        ...filesIn(hostFolder(env, ''), '.agents/AGENTS.md', 'Documents/Cline/Rules/*.md'),
      ],
      project: filesIn(root, 'AGENTS.md', '.clinerules', '.clinerules/*.md', '.cline/rules/*.md'),
    },
  }),
};
