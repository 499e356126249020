export const REDACTED = '[redacted]';

const NOT_SECRETS =
  ' string str text number int bool boolean bytes any unknown object true false null nil none undefined' +
  ' yes no on off required optional empty unset missing invalid incorrect hidden masked redacted' +
  ' await new include omit same-origin read write bearer basic ';

/** Whether a value only stands in for a secret: a variable, a template, a mask, or our own marker. */
export function isPlaceholder(value: string): boolean {
  if (value === '' || value.startsWith('[redacted') || value.startsWith('[private')) return true;
  if ('$%{<#*.…xX'.includes(value.charAt(0))) {
    return /^(?:\$(?:[{(]|env:|\d$|[A-Z_][A-Z\d_]*$|[a-zA-Z_]+(?:$|[-[.]))|%(?:\w+%$|s$|\()|#?\{|<|[*.…xX]+$)/.test(
      value,
    );
  }
  return value.toLowerCase().startsWith('your') && !hasDigit(value);
}

/** Whether a value is a type, a switch or a label, as in `password: string` or `"password": "Password"`. */
export function isLabel(value: string): boolean {
  const lower = value.toLowerCase();
  if (NOT_SECRETS.includes(` ${lower} `)) return true;
  const namesItself = ['password', 'secret', 'token', 'key'].some((word) => lower.includes(word));
  return (
    namesItself &&
    /^(?:password|secret|token|key|[A-Z_]+_[A-Z]+|[a-z]+ [a-z .]+)$/i.test(value) &&
    !isPhrase(value)
  );
}

// `super_secret` is a poor password, but `DB_SECRET` names a variable.
function isPhrase(value: string): boolean {
  return value.includes('_') && value !== value.toUpperCase();
}

/** Whether an unquoted value is a call, an index, a generic type or a property path. */
export function isExpression(value: string): boolean {
  return /^(?:[([]|[!&*@]?[A-Za-z_]\w*(?:(?:\??\.|::|->)[A-Za-z_]\w{0,39})*(?:[([<]|(?:\??\.|::|->)[A-Za-z_]\w{0,39}!?$))/.test(
    value,
  );
}

/** Whether a value is unlike any word, number or ordinary identifier. */
export function looksSecret(value: string): boolean {
  if (value.length < 6 || value.includes(' ') || value.includes('://')) return false;
  if (
    /^(?:[~.]*\/[a-z.]+\/|(?:sha|aes|rsa|hs|rs|es|ed|utf|base|oauth|argon|pbkdf|u?int)-?\d{1,5}(?![\da-z]))|^\d+-[a-z]+$/i.test(
      value,
    )
  ) {
    return false;
  }
  return (
    /[a-z]/i.test(value) &&
    (hasDigit(value) || /[!@#$%^&*+=]./.test(value) || /(?:[a-z][A-Z]{2}.*){2}/.test(value))
  );
}

export function hasDigit(value: string): boolean {
  for (const char of value) if (char >= '0' && char <= '9') return true;
  return false;
}
