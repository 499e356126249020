// The plainest forms of a rule in a few other languages: "from now on", and "we always" or "please never".
import { containsAny } from '@waggle/hive-mind-shim-core/internal';
import { holds, opensWith, type Words } from './phrases.js';

const FROM_NOW_ON =
  'ab jetzt|ab sofort|von nun an|in zukunft|künftig|zukünftig|désormais|dorénavant|à partir de maintenant|à lavenir|' +
  'a partir de ahora|de ahora en adelante|en adelante|a partir de agora|de agora em diante|daqui pra frente|daqui para frente|' +
  'dora in poi|da ora in poi|dora in avanti|voortaan|vanaf nu|od teraz|отныне|впредь|с этого момента';
const ALWAYS =
  'immer|nie|niemals|toujours|jamais|siempre|nunca|sempre|mai|altijd|nooit|zawsze|nigdy|всегда|никогда';
const WE_OR_PLEASE =
  'bitte|wir|bei uns|nous|chez nous|ce projet|ce repo|stp|merci de|por favor|nosotros|aquí|aqui|este proyecto|este repo|usamos|usa|uses|hagas|' +
  'a gente|neste projeto|nesse projeto|per favore|usiamo|questo progetto|wij|proszę|мы|пожалуйста|используй';
const UNSPACED = '今後|これからは|以降は|以后|今后|从现在开始|從現在開始|앞으로';
const ORDERS = 'ください|こと|ないで|して|请|都|不要|一律|必须|주세요|줘|마세요';

export function isRuleInAnotherLanguage(sentence: string, words: Words): boolean {
  if (sentence.endsWith('?') || sentence.endsWith('？')) return false;
  if (containsAny(sentence, UNSPACED)) return containsAny(sentence, ORDERS);
  if (holds(words, FROM_NOW_ON)) return true;
  return (
    holds(words, ALWAYS) &&
    (holds(words, WE_OR_PLEASE) || opensWith(words, 'on')) &&
    !holds(words, 'immer noch|toujours pas')
  );
}
