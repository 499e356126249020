import {
  type HookHandler,
  makePreCompactHandler,
  makeStopHandler,
  makeUserPromptSubmitHandler,
  pickList,
  pickValue,
  runHooks,
} from '@waggle/hive-mind-hooks-core/runtime';
import { homeFolder } from '@waggle/hive-mind-store/internal';
import { adapter } from './adapter.js';
import { readConfig } from './config.js';
import { paths } from './paths.js';

function isOwner(sender: unknown, payload: unknown, env: NodeJS.ProcessEnv): boolean {
  const [channel, id] = [pickValue(sender, 'channel'), pickValue(sender, 'id')];
  if (typeof id !== 'string') return id === null;
  const owners = pickValue(payload, 'owners')
    ? pickList(payload, 'owners')
    : pickList(readConfig(paths({ env, home: homeFolder(env) }).configPath), 'commands.ownerAllowFrom');
  // As in OpenClaw, an entry with no channel holds on all of them. A wildcard names nobody.
  return (
    id !== '*' &&
    owners.some((owner) => [id, `${channel}:${id}`, `${channel}:user:${id}`].includes(String(owner).trim()))
  );
}

/** A stranger's private chat has the owner's session key (2026.9.6), so each turn is judged by its sender. */
const forOwnerOnly = (handler: HookHandler): HookHandler => ({
  ...handler,
  async run(payload, context) {
    const { session, env } = context;
    if (!pickList(payload, 'everyone').every((sender) => isOwner(sender, payload, env)))
      session.shared = true;
    if (!isOwner(pickValue(payload, 'sender'), payload, env)) return undefined;
    const memory = await handler.run(payload, context);
    return session.shared ? undefined : memory;
  },
});

runHooks([
  forOwnerOnly(makeUserPromptSubmitHandler(adapter)),
  forOwnerOnly(makeStopHandler(adapter)),
  makePreCompactHandler(adapter),
]);
