// Passwords that no name announces, known by the user or the function that they come with.
import { containsAny } from '../literals.js';
import { secretsAfter } from './commands.js';
import type { Span } from './spans.js';

/** Literals in lower case, one of which the text must hold, and the pattern of what comes just before the password. */
type LoginRule = [literals: string, lead: () => RegExp];

// Each pattern is behind a function, so that a hook builds only those that it needs.
const RULES: LoginRule[] = [
  // A pasted part of a command may lack its program.
  [
    '-u |--user |--user=|--auth',
    () => /(?<=^|\s)(?:-u |--user[ =]|--auth[ =])["']?[\w.@+-]{1,100}:(?=\S{6})/g,
  ],
  // `log in with admin / b`
  [
    'login:|login is|login with|log in with|log in as|creds|credentials:|credentials are',
    () => /(?:log ?in|creds|credentials)(?::| is| are| with| as) [\w.@+-]{1,100}(?: \/ |:(?!\/\/))/gi,
  ],
  // `login("admin", "b")`, `getConnection(url, "root", "b")`
  [
    'login(|signin(|authenticate(|getconnection(|mysqli(|mysqli_connect(|mysql_connect(|pdo(',
    () =>
      /(?:login|signin|authenticate|getconnection|mysqli|mysqli?_connect|pdo)\((?:(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|[\w.$]{1,60}), ?){1,2}(?=["'])/gi,
  ],
  // `jwt.sign(claims, "b")`, `bcrypt.hash("b", 10)`
  [
    'jwt.sign(|jwt.verify(|jwt.encode(|jwt.decode(|bcrypt.',
    () =>
      /(?:jwt\.\w{4,6}\((?:[\w.]{1,60}|\{[^{}]{0,200}\}), ?|bcrypt\.(?:hash|compare|checkpw)\w{0,4}\()(?=b?["'])/g,
  ],
  // A line of .pgpass
  [':5432:', () => /^[\w.*-]{1,200}:5432:[\w*-]{1,64}:[\w.*-]{1,64}:/gm],
];

const LITERALS = RULES.map((rule) => rule[0]).join('|');

export function findLogins(text: string, lower: string): Span[] {
  if (!containsAny(lower, LITERALS)) return [];
  return RULES.filter((rule) => containsAny(lower, rule[0])).flatMap(([, lead]) =>
    secretsAfter(lead(), text, 'weak'),
  );
}
