import { containsAny } from '../literals.js';
import { isLower, REDACTED } from './spans.js';

/** Literal prefixes, the characters that follow, their least number, and a last check on the whole match. */
type TokenRule = [prefixes: string, alphabet: string, least: number, accept?: (token: string) => boolean];

const ALNUM = '[A-Za-z0-9]';
const WORD = '\\w';
const URL_SAFE = '[\\w-]';
const DOTTED = '[\\w.-]';
const BASE64 = '[A-Za-z0-9+/=]';

// Not inside a word, though an escape such as `\n` or `%3D` may come first.
const START = '(?<!(?<!\\\\|%[0-9A-F])[A-Za-z])';

const RULES: TokenRule[] = [
  ['sk-ant- sk-proj- sk-svcacct- sk-admin- sk-or-v1-', URL_SAFE, 16], // Anthropic, OpenAI, OpenRouter
  ['sk-', URL_SAFE, 20, (token) => /[A-Za-z0-9]{20}|[A-Z]/.test(token)], // OpenAI and its imitators
  ['ghp_ gho_ ghu_ ghs_ ghr_ github_pat_', WORD, 20],
  ['glpat- gldt- glrt- glptt- glcbt- gloas-', DOTTED, 20], // GitLab
  ['xoxa- xoxb- xoxc- xoxe- xoxo- xoxp- xoxr- xoxs- xapp-', URL_SAFE, 8, (token) => /\d/.test(token)], // Slack
  ['https://hooks.slack.com/ https://discord.com/api/webhooks/', '[\\w/-]', 24],
  ['sk_live_ sk_test_ rk_live_ rk_test_ whsec_', ALNUM, 16], // Stripe
  ['AIza GOCSPX-', URL_SAFE, 24], // Google
  ['ya29.', DOTTED, 20], // Google OAuth
  ['AKIA ASIA AGPA AIDA AROA AIPA ANPA ANVA A3T', '[A-Z0-9]', 16], // AWS key ids
  ['npm_', WORD, 36, (token) => /[A-Za-z0-9]{20}/.test(token)], // unlike npm_config_* variables
  ['pypi-Ag', URL_SAFE, 30],
  ['hf_ gsk_ xai- pplx- r8_', ALNUM, 30], // Hugging Face, Groq, xAI, Perplexity, Replicate
  ['SG.', DOTTED, 30, (token) => token.indexOf('.', 3) > 0], // SendGrid
  ['lin_api_ glsa_ ntn_ dop_v1_ sbp_', WORD, 32], // Linear, Grafana, Notion, DigitalOcean, Supabase
  ['shppa_ shpca_ shpat_ shpss_', ALNUM, 32], // Shopify
  ['glc_ ops_ey', BASE64, 32], // Grafana Cloud, 1Password
  ['hvs. hvb. hvr. dckr_pat_ figd_', URL_SAFE, 24], // Vault, Docker, Figma
  ['vcp_ vci_ vca_ vcr_ vck_', ALNUM, 20], // Vercel
  ['dapi', '[A-Fa-f0-9-]', 32], // Databricks
  ['AGE-SECRET-KEY-', ALNUM, 40],
  ['eyJ', DOTTED, 16, (token) => token.split('.', 3).length === 3], // JWT
];

const PREFIXES = RULES.map((rule) => rule[0].replaceAll(' ', '|')).join('|');
const compiled = new Map<string, RegExp>();

/** Redacts the secrets that their own shape gives away. */
export function redactTokens(text: string): string {
  if (!containsAny(text, PREFIXES)) return text;
  let result = redactAwsSecrets(text);
  for (const rule of RULES)
    for (const prefix of rule[0].split(' '))
      if (mayBeginWord(result, prefix)) result = applyRule(result, prefix, rule);
  return result;
}

/** `task-` holds `sk-`, and is too common to compile a pattern for. */
function mayBeginWord(text: string, prefix: string): boolean {
  for (let at = text.indexOf(prefix); at >= 0; at = text.indexOf(prefix, at + 1))
    if (!isLower(text.charAt(at - 1)) || text[at - 2] === '\\') return true;
  return false;
}

function applyRule(text: string, prefix: string, [, alphabet, least, accept]: TokenRule): string {
  // `x{n}x*` rather than `x{n,}`, which overflows V8's backtracking stack on a very long run.
  const pattern =
    compiled.get(prefix) ??
    new RegExp(`${START}${prefix.replaceAll('.', '\\.')}${alphabet}{${least}}${alphabet}*`, 'g');
  compiled.set(prefix, pattern);
  return text.replace(pattern, (token) => {
    if (accept && !accept(token)) return token;
    return token.endsWith('.') ? `${REDACTED}.` : REDACTED;
  });
}

/** An AWS secret has no prefix, so a bare one is known by the key id that comes with it. */
function redactAwsSecrets(text: string): string {
  if ((!text.includes('AKIA') && !text.includes('ASIA')) || !/A[KS]IA[A-Z0-9]{16}/.test(text)) return text;
  return text.replace(/(?<![\w+/])[A-Za-z0-9+/]{40}(?![\w+/])/g, (run) =>
    /[a-z]/.test(run) && /[A-Z]/.test(run) ? REDACTED : run,
  );
}
