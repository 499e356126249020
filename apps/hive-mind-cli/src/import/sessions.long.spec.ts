import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { hookCallsOf, putSample } from '@waggle/hive-mind-testing';
import { FIXTURES, filesUnder, shopOwner, told } from './sessions.support.js';

const SHOP = 'git.example/acme/shop';
const CASES: [string, string, string[]][] = [
  [
    'finds the final replies of a Codex that wrote no turn ids',
    'codex-old-replies',
    [
      'prompt: Where should the cart totals be cached?',
      'reply: Cart totals belong in Valkey, keyed by cart id.',
      'prompt: How long should an entry live?',
      'reply: Give each entry ninety seconds.',
    ],
  ],
  [
    "reads Codex's first format, which has no envelope",
    'codex-oldest-format',
    ['prompt: How are refunds rounded?', 'reply: Refunds are rounded half to even, in cents.'],
  ],
  [
    'keeps an approved plan beside the closing reply',
    'claude-plan',
    [
      'prompt: Plan single-use coupons.',
      'plan: # Coupons\n\n1. Keep each redemption in a table named coupon_ledger.\n2. Refuse a second use by the same customer.',
      'reply: Both steps are in, and the tests pass.',
    ],
  ],
  [
    'keeps words typed mid-turn, and no queued notification',
    'claude-queued',
    [
      'prompt: Add a CSV export of orders.',
      'prompt: Separate the columns with semicolons, the accountant needs that.',
      'reply: The export is ready under Orders.',
    ],
  ],
  [
    'keeps the answer to a dialog with its question',
    'claude-question-answer',
    [
      'prompt: Set up shipping options.',
      'prompt: (Asked: Which carrier should be the default?)\nCargo bike inside the ring road, post elsewhere',
      'reply: Shipping is set up as you chose.',
    ],
  ],
  [
    'keeps the reason for a refusal, and no tool output',
    'claude-rejection-feedback',
    [
      'prompt: Tidy up the unused tables.',
      'prompt: Leave that table alone, the warehouse scanner still reads it.',
      'reply: Understood, nothing was dropped.',
    ],
  ],
  [
    'stores a slash command as it was typed',
    'claude-slash-command',
    [
      'prompt: /fix the voucher total is off by a cent',
      'reply: The discount was rounded twice; now it is rounded once.',
    ],
  ],
  [
    "leaves out the editor's context, and draws the rule",
    'claude-ide-context',
    [
      'prompt: From now on, write prices as whole cents.',
      'rule: From now on, write prices as whole cents.',
      'reply: Prices will be integers.',
    ],
  ],
  [
    'takes no shell command or its output for a prompt',
    'claude-shell-output',
    ['prompt: Why is the basket page blank?', 'reply: The basket template was missing from the build.'],
  ],
  [
    'takes no heartbeat for a prompt',
    'codex-heartbeat',
    [
      'prompt: Keep an eye on the deploy for me.',
      'reply: I will look every half hour.',
      'reply: Still healthy.',
      'reply: Still healthy.',
    ],
  ],
  [
    "takes no reminder or teammate's message for a prompt",
    'claude-injected-blocks',
    [
      'prompt: Which page lists the refunds?',
      'reply: Refunds are listed under Payments.',
      'reply: The review is in.',
    ],
  ],
  [
    "only proposes a script's rule",
    'claude-headless-rule',
    [
      'script prompt: Name a branch for the staged change. Always answer with one lowercase word.',
      'proposed rule: Always answer with one lowercase word.',
      'reply: coupons',
    ],
  ],
  [
    'retires a turn that was rewound in Claude Code',
    'claude-rewind',
    [
      'prompt: Where are sessions kept?',
      'reply: Sessions are kept in signed cookies.',
      'archived prompt: From now on, deploy straight from laptops.',
      'archived reply: We decided on laptop deploys with rsync.',
      'prompt: Set up deploys from the pipeline.',
      'reply: Deploys now run from the pipeline on each tag.',
    ],
  ],
  [
    'retires a turn that was rolled back in Codex',
    'codex-rollback',
    [
      'prompt: Which currency is the default?',
      'reply: The default currency is the euro.',
      'archived prompt: Store prices as floats.',
      'archived reply: We decided on floats for prices.',
      'prompt: Store prices as integers.',
      'reply: Prices are now whole cents.',
    ],
  ],
  [
    "stores once a turn that an older Codex's fork repeats",
    'codex-old-fork',
    [
      'prompt: Which index serves the order list?',
      'reply: It uses orders_by_customer.',
      'prompt: Would a partial index be smaller?',
      'reply: Yes, by about a third.',
    ],
  ],
  [
    'stores once a session that Codex copied from Claude Code',
    'codex-copied-session',
    [
      'prompt: Add the Swiss rate too.',
      'reply: The Swiss rate is in the table.',
      'prompt: Which VAT rate applies abroad?',
      'reply: The rate of the delivery country applies.',
    ],
  ],
  [
    'keeps both replies under one prompt id',
    'claude-shared-prompt-id',
    [
      'prompt: Why are some orders charged twice?',
      'reply: The payment webhook was retried without an idempotency key.',
      'prompt: /preview',
      'reply: The preview is up on port 4173.',
    ],
  ],
  [
    'files a deleted worktree under its repository',
    'codex-deleted-worktree',
    ['prompt: How long is the return window?', 'reply: Returns are accepted for one fortnight.'],
  ],
  [
    'keeps a session that went into a submodule in its project',
    'claude-submodule',
    [
      'prompt: Why does the build fail?',
      'reply: The theme was pinned to an old commit.',
      'prompt: Good. When does the shop go live?',
      'reply: The shop goes live after the stocktake.',
    ],
  ],
  [
    'keeps the answer that another Stop hook followed up',
    'claude-stop-hook',
    [
      'prompt: Why is checkout slow?',
      'reply: Checkout scans all of order_items, which has no index on order_id.\n\nLint is clean.',
    ],
  ],
];
/** These hosts had no hooks, or fire none for what they copy. */
const IMPORTED_ONLY = /^codex-(old|copied)/;

it.each(CASES)('%s', async (_title, name, expected) => {
  const importer = shopOwner();
  const sessions = importer.putCase(name);
  expect(await importer.json('import')).toMatchObject({ skipped: 0, mended: 0, retired: 0 });
  expect(importer.box.frames().map(told).sort()).toEqual([...expected].sort());
  expect(new Set(importer.box.frames().map(({ project }) => project))).toEqual(new Set([SHOP]));
  if (IMPORTED_ONLY.test(name)) return;

  const user = shopOwner();
  if (name === 'codex-deleted-worktree') user.box.repository('shop-returns', `https://${SHOP}.git`);
  await user.ok('install', sessions[0][0].sessionId ? 'claude-code' : 'codex');
  for (const records of user.putCase(name)) await user.live(records);
  expect(user.stored()).toEqual(importer.stored());
});

it.each([
  [
    'saves the plan of a Codex turn that has no last message',
    'codex-plan-hook',
    [
      'prompt: Plan the stock reservation.',
      'plan: # Stock reservation\n\nHold stock for twelve minutes in a table named stock_holds.',
    ],
  ],
  [
    'only proposes a rule from `codex exec`',
    'codex-headless-rule-hook',
    [
      'script prompt: Grade the staged diff. Never explain your grade.',
      'proposed rule: Never explain your grade.',
      'reply: B',
    ],
  ],
])('%s', async (_title, name, expected) => {
  const { box, ok, codex, putCase, read } = shopOwner();
  await ok('install', 'codex');
  putCase(name);
  await codex.send('user-prompt-submit', JSON.parse(read(`sessions/${name}/UserPromptSubmit.json`)));
  await codex.send('stop', JSON.parse(read(`sessions/${name}/Stop.json`)));
  expect(box.frames().map(told)).toEqual(expected);
});

const EVENTS = {
  SessionStart: 'session-start',
  UserPromptSubmit: 'user-prompt-submit',
  Stop: 'stop',
  PreCompact: 'pre-compact',
  StopFailure: 'cut-short',
  Interrupt: 'cut-short',
  PostToolUseFailure: 'command-failed',
} as const;
const SAMPLES = [
  ...new Set(filesUnder(join(FIXTURES, 'recorded')).map((path) => path.split('/').slice(0, 2).join('/'))),
].filter((sample) => /^(claude-code|codex)\//.test(sample));

function withSample(sample: string) {
  const user = shopOwner();
  putSample(user.box, sample);
  return user;
}

describe.each(SAMPLES)('what the real host wrote in %s', (sample) => {
  const hasHooks = existsSync(join(FIXTURES, 'recorded', sample, 'hooks.jsonl'));

  it(
    hasHooks
      ? 'gives the same turns through its hooks and by import, and both store each once'
      : 'is understood whole',
    async () => {
      const importer = withSample(sample);
      expect(await importer.json('import')).toMatchObject({ skipped: 0, mended: 0, retired: 0 });
      const frames = importer.box.frames();
      expect(
        frames.filter(({ content }) =>
          /^(<|Starting|Running the|API Error|\[Request|Warmup|test\.js is)/.test(content),
        ),
      ).toEqual([]);
      if (!sample.endsWith('/interactive'))
        expect(frames.find(({ content }) => content.startsWith('Fixed: total()'))?.files).toEqual([
          'cart.js',
        ]);
      if (!hasHooks) return;

      const user = withSample(sample);
      const [tool = '', hooks] = [
        sample.split('/')[0],
        sample.startsWith('codex') ? user.codex : user.claude,
      ];
      await user.ok('install', tool);
      for (const { event, payload } of hookCallsOf(user.box, sample)) {
        const lifecycle = EVENTS[event as keyof typeof EVENTS];
        const env = { CLAUDE_CODE_ENTRYPOINT: sample.includes('headless') ? 'sdk-cli' : 'cli' };
        if (lifecycle)
          expect(await hooks.send(lifecycle, payload, env)).toMatchObject({ exit: 0, stderr: '' });
      }
      // No hook follows a session's last turn if that was cut short.
      await user.run(['sessions'], { cwd: user.shop });
      expect(user.stored()).toEqual(importer.stored());
      expect(await user.json('import')).toMatchObject({ added: 0, mended: 0, retired: 0 });
      expect(user.stored()).toEqual(importer.stored());
    },
  );
});
