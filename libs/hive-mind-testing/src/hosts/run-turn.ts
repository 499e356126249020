import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { startMock } from './mock-host.js';
import type { Answer, ModelRequest } from './mock-model.js';
import { runProcess, startServer } from './process.js';
import { type HostName, RIGS } from './rigs.js';
import { FEATURES, type Rig, type Turn, type TurnResult } from './types.js';

const DEFAULT_TIMEOUT_MS = 120_000;

const offers = ({ json }: ModelRequest, tool: string): boolean =>
  JSON.stringify(json.tools ?? []).includes(`"name":"${tool}"`);

function script(rig: Rig, { cwd, edit, reply, call: asked }: Turn): Answer {
  let pending = edit === undefined ? asked : rig.createFile?.(resolve(cwd, edit));
  return (request) => {
    // The first request is not always the turn: it can be for a title, which offers no tools.
    if (!pending || !offers(request, pending.tool)) return reply;
    const call = pending;
    pending = undefined;
    return call;
  };
}

/** Runs one headless turn of a real host against a mock model, leaving the host's config as it is. */
export async function runTurn(name: HostName, turn: Turn): Promise<TurnResult> {
  const rig = RIGS[name];
  const lacking = FEATURES.find((feature) => turn[feature] && !rig.features.includes(feature));
  if (lacking) throw new Error(`The ${name} rig has no \`${lacking}\`.`);
  if (turn.compact && !turn.resume) throw new Error('`compact` needs a session: pass `resume` too.');

  const cwd = resolve(turn.cwd);
  mkdirSync(cwd, { recursive: true });
  const mock = await startMock(name, { home: turn.home, answer: script(rig, turn) });
  const env = { ...mock.env, PWD: cwd, ...turn.env };
  const options = { cwd, env, timeoutMs: rig.timeoutMs ?? DEFAULT_TIMEOUT_MS };
  try {
    const outcome = await rig.drive(turn, {
      args: mock.args,
      config: mock.config,
      run: (args) => runProcess(mock.bin, args, options),
      serve: (args) => startServer(mock.bin, args, options),
    });
    return { ...outcome, requests: mock.requests };
  } finally {
    await mock.stop();
  }
}
