// Short flags and positions, which mean a password only to particular programs.
import { containsAny } from '../literals.js';
import type { Strength } from './names.js';
import { isAlnum, lineBefore, openQuoteIn, type Span } from './spans.js';
import { secretIn } from './values.js';

/** The programs, a literal that the flag holds, and the pattern of all that comes just before the password. */
type CommandRule = [programs: string, literal: string, lead: string];

const GAP = String.raw`(?:[ \t]|\\\r?\n){1,40}`;
const USER = String.raw`["']?[^\s:"']{0,100}:`;

const RULES: CommandRule[] = [
  ['mysql mariadb 7z unrar', ' -p', String.raw`\s-p(?!\d+:\d+(?:[\s/]|$)|(?:rint0?|erm|ath|rune)\s)`],
  ['sshpass', ' -p', String.raw`(?<=sshpass)\s-p(?:${GAP})?`],
  ['mongo twine', ' -p', String.raw`\s-p${GAP}(?!\d+(?::\d+)?\s)`],
  [
    'docker podman buildah skopeo nerdctl helm oras az oc cf',
    ' login ',
    String.raw`\slogin(?:\s[^]{0,300}?)?\s-p${GAP}`,
  ],
  ['vault', 'vault login ', String.raw`^vault login (?![\w-]+=|[a-z]+\s)`],
  ['net', 'net user ', String.raw`^net user \S{1,64} (?![/*])`],
  ['net', 'net use ', String.raw`\s/user:\S{1,100} (?!\*(?:\s|$)|/[a-z]+(?:[:\s]|$))`],
  ['wpa_passphrase', 'wpa_passphrase ', String.raw`^\S+ (?:"[^"]{1,64}"|\S{1,64}) `],
  ['lftp', 'lftp ', String.raw`\s-u ["']?[^\s,]{1,100},`],
  ['az', ' secret set ', String.raw`\s--value${GAP}`],
  ['rabbitmqctl', 'rabbitmqctl ', String.raw`\s(?:add_user|change_password) \S{1,64} `],
  ['ConvertTo-SecureString', '-AsPlainText', String.raw`^\S+(?: -(?:String|AsPlainText|Force))* (?=["'])`],
  ['sqlcmd bcp isql zip unzip mosquitto_ ipmitool', ' -P', String.raw`\s-P${GAP}`],
  ['redis-cli valkey-cli', ' -a', String.raw`\s-a${GAP}`],
  ['ldap', ' -w', String.raw`\s-w${GAP}`],
  ['openssl', ' -k', String.raw`\s-k${GAP}`],
  ['openssl', 'pass:', String.raw`\spass:`],
  ['ssh-keygen', ' -N', String.raw`\s-N${GAP}`],
  ['smbclient rpcclient', ' -U', String.raw`\s-U ?["']?[^\s%]{1,100}%`],
  ['htpasswd', ' -', String.raw`\s-[a-zA-Z]{0,3}b[a-zA-Z]{0,3} (?:[\w/.~-]{1,100} ){1,2}`],
  ['http xh', ' -a ', String.raw`\s-a${GAP}${USER}`],
  ['curl', '-u', String.raw`\s(?:-[a-zA-Z]{0,4}u(?:${GAP})?|--(?:proxy-)?user(?:=|${GAP}))${USER}`],
  ['curl', ' -U', String.raw`\s-U${GAP}${USER}`],
];

const LITERALS = RULES.map((rule) => rule[1]).join('|');

/** What marks a command that reads a secret from a pipe. */
const READERS =
  'password-stdin|sudo -S|chpasswd|--with-token|secret put|secret set|secret create|secrets create';

const compiled = new Map<string, RegExp>();

/** The passwords on command lines, which may go on over several lines. */
export function findCommandSecrets(text: string): Span[] {
  const found: Span[][] = [];
  for (const [programs, literal, lead] of containsAny(text, LITERALS) ? RULES : []) {
    if (!text.includes(literal)) continue;
    for (const program of programs.split(' ')) {
      for (let at = text.indexOf(program), end; at >= 0; at = text.indexOf(program, end)) {
        end = isAlnum(text.charAt(at - 1)) ? at + 1 : commandEnd(text, at);
        const command = text.slice(at, end);
        if (!command.includes(literal)) continue;
        const pattern = compiled.get(lead) ?? new RegExp(lead, 'g');
        compiled.set(lead, pattern);
        found.push(secretsAfter(pattern, text, 'strong', { start: at, end }));
      }
    }
  }
  if (text.includes('|') && containsAny(text, READERS)) {
    const piped = new RegExp(
      String.raw`\b(?:echo|printf) (?:-n |'%s' )?(?:["']?\w{1,32}:(?=\S{1,200} ?\| ?(?:sudo )?chpasswd)|(?=\S{1,200} ?\| ?[^\n|]{0,200}(?:${READERS})))`,
      'g',
    );
    found.push(secretsAfter(piped, text, 'strong'));
  }
  return found.flat();
}

/** A command ends with its line, unless that is continued, or where a pipe or a list goes on to the next. */
function commandEnd(text: string, start: number): number {
  for (let at = start; at < text.length; at++) {
    const char = text.charAt(at);
    if (
      char === '\n' &&
      !'\\^`'.includes(
        text
          .slice(Math.max(start, at - 4), at)
          .trimEnd()
          .at(-1) ?? ' ',
      )
    )
      return at;
    if (char === ' ' && (text.startsWith('| ', at + 1) || text.startsWith('&& ', at + 1))) return at;
  }
  return text.length;
}

/** The secrets that stand right after each match of a global pattern. */
export function secretsAfter(
  lead: RegExp,
  text: string,
  strength: Strength,
  within: Span = { start: 0, end: text.length },
): Span[] {
  const spans: Span[] = [];
  let covered = 0;
  for (const match of text.slice(within.start, within.end).matchAll(lead)) {
    const at = within.start + match.index + match[0].length;
    if (at < covered || /^--?[a-z]+(?:\s|$)/.test(text.slice(at, at + 24))) continue;
    const enclosing = openQuoteIn(lineBefore(text, at));
    const span = secretIn(text, {
      at,
      place: 'literal',
      strength,
      nameWords: ['password'],
      enclosing,
      trailing: ';\\`',
    });
    if (!span) continue;
    spans.push(span);
    covered = span.end;
  }
  return spans;
}
