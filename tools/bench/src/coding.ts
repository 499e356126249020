import { identifyProject } from '@waggle/hive-mind-store';
import type { ScratchHome } from '@waggle/hive-mind-testing';
import { fillStore } from './corpus.js';
import { hookedHome } from './hooked-home.js';
import { benchHome, importFrames, percent, readFixture, runCli } from './measure.js';
import { plainBm25 } from './plain-bm25.js';

interface Session {
  project: string;
  session: string;
  tool: string;
  days_ago: number;
  turns: { prompt: string; reply: string }[];
}

interface Question {
  project: string;
  prompt: string;
  fact: string | null;
  split: 'dev' | 'held-out';
}

type SetFrame = Record<'project' | 'session' | 'uid' | 'content', string> & { parent?: string };

const SESSIONS = readFixture<Session>('coding-sessions');
const QUESTIONS = readFixture<Question>('coding-prompts');
const PROJECTS = [...new Set(SESSIONS.map(({ project }) => project))];

const framesOf = ({ project, session, tool, days_ago, turns }: Session): SetFrame[] =>
  turns.flatMap(({ prompt, reply }, i) => {
    const at = (ms: number): string =>
      new Date(Date.now() - days_ago * 86_400_000 + i * 60_000 + ms).toISOString();
    const shared = { project, session, tool };
    return [
      { ...shared, uid: `${session} ${i}`, kind: 'prompt', content: prompt, created_at: at(0) },
      {
        ...shared,
        uid: `${session} ${i} reply`,
        kind: 'reply',
        content: reply,
        created_at: at(9000),
        parent: `${session} ${i}`,
      },
    ];
  });

const FRAMES = SESSIONS.flatMap(framesOf);

/** Asks the installed prompt hook, in a new session each time and without saving the prompt. */
function hookIn(box: ScratchHome): (question: Question, folder?: string) => string {
  const { fire } = hookedHome(box);
  runCli(box, ['config', 'set', 'capture', 'false']);
  return ({ project, prompt }, folder = project) =>
    fire('user-prompt-submit', { cwd: box.folder(folder), session_id: `${folder} ${prompt}`, prompt });
}

function score(answers: string[], foreignLines?: number): Record<string, number | string> {
  const rate = (related: boolean, split?: string): number =>
    percent(
      QUESTIONS.flatMap((question, i) => {
        if ((question.fact !== null) !== related || (split && question.split !== split)) return [];
        return question.fact === null ? answers[i] === '' : (answers[i] ?? '').includes(question.fact);
      }),
    );
  const both = (related: boolean): string => `${rate(related)} (${rate(related, 'held-out')})`;
  const given = answers.filter(Boolean);
  return {
    'fact given': both(true),
    'unrelated, silent': both(false),
    'other projects': foreignLines ?? 'not measured',
    'mean chars': Math.round(given.join('').length / given.length),
  };
}

function wholeSet(prepare: (box: ScratchHome) => void = () => undefined): ReturnType<typeof score> {
  const box = benchHome();
  prepare(box);
  importFrames(
    box,
    FRAMES.map((frame) => ({ ...frame, project: box.folder(frame.project) })),
  );
  const ask = hookIn(box);
  const answers = QUESTIONS.map((question) => ask(question));
  const projectOf = new Map(box.frames().map(({ id, project }) => [id, project]));
  const foreign = QUESTIONS.flatMap(({ project }, i) =>
    [...(answers[i] ?? '').matchAll(/^- \[[^#]*#(\d+)/gm)].filter(
      ([, id]) => projectOf.get(Number(id)) !== box.folder(project),
    ),
  );
  return score(answers, foreign.length);
}

/** A project of three frames for each prompt: the turn with its fact and one frame more, or any three. */
function threeFrames(): ReturnType<typeof score> {
  const box = benchHome();
  const frames = QUESTIONS.flatMap(({ project, fact }, i) => {
    const own = FRAMES.filter((frame) => frame.project === project);
    const found =
      fact === null ? (i * 7) % own.length : own.findIndex(({ content }) => content.includes(fact));
    const first = found - (found % 2);
    const rename = (frame: SetFrame): object => ({
      ...frame,
      uid: `${i} ${frame.uid}`,
      session: `${i} ${frame.session}`,
      parent: frame.parent && `${i} ${frame.parent}`,
      project: box.folder(`p${i}`),
    });
    return [own[first], own[first + 1], own[(first + 21) % own.length]].flatMap((frame) =>
      frame ? rename(frame) : [],
    );
  });
  importFrames(box, frames);
  const ask = hookIn(box);
  return score(QUESTIONS.map((question, i) => ask(question, `p${i}`)));
}

function baseline(): ReturnType<typeof score> {
  const indexes = new Map(
    PROJECTS.map((project) => {
      const texts = FRAMES.filter((frame) => frame.project === project).map(({ content }) => content);
      const search = plainBm25(texts);
      return [
        project,
        (prompt: string) =>
          search(prompt, 6)
            .map((i) => texts[i])
            .join('\n'),
      ];
    }),
  );
  return score(QUESTIONS.map(({ project, prompt }) => indexes.get(project)?.(prompt) ?? ''));
}

/** `chat` is real English on other subjects, which shares more words with a prompt by chance than generated text does. */
export function benchCoding(chat?: readonly string[]): void {
  const padded = (box: ScratchHome): void =>
    PROJECTS.forEach((project, i) =>
      fillStore(box.dataDir, 25_000, identifyProject(box.folder(project)), { seed: i + 1, others: 0 }),
    );
  const chatty = (box: ScratchHome): void =>
    importFrames(
      box,
      PROJECTS.flatMap((project) =>
        (chat ?? []).map((content, i) => ({
          content,
          kind: 'reply',
          project: box.folder(project),
          session: `${project} chat ${Math.floor(i / 20)}`,
          created_at: new Date(Date.now() - i * 6e6).toISOString(),
        })),
      ),
    );
  const related = QUESTIONS.filter(({ fact }) => fact !== null).length;
  console.log(
    `\nCoding set (model-written): ${SESSIONS.length} sessions, ${related} related and ${QUESTIONS.length - related} unrelated prompts.`,
  );
  console.log('Percentages over all prompts, and in brackets over the held-out half.');
  console.table({
    'plain BM25, top 6': baseline(),
    [`hive-mind, ${FRAMES.length} frames`]: wholeSet(),
    'hive-mind, 3 frames': threeFrames(),
    'hive-mind, among 100,000 generated': wholeSet(padded),
    ...(chat && {
      [`hive-mind, among ${(chat.length * PROJECTS.length).toLocaleString('en')} of chat`]: wholeSet(chatty),
    }),
  });
}
