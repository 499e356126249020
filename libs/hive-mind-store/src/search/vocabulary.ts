// Stems, in strings rather than sets: a hook looks up a few dozen and should not build anything first.
import { TELLING } from './weights.js';
import { COMMON_ENGLISH, FAMILIAR_ENGLISH } from './word-lists.static.js';

/** Words that fit any task. */
const GENERIC =
  ' abl actual add almost alreadi alright alway anoth anyon anyway approach around ask away back bad basic ' +
  ' becom begin best better big bit break bring broken bug build call came case caus chang check clean clear ' +
  ' code come comment complet correct coupl creat current day detail differ easi edit end enough error ' +
  ' everyth exact exampl exist expect explain fail failur far featur feel file find fine finish first fix ' +
  ' folder follow found full function general give go goe gone good great guess handl happen hard help idea ' +
  ' implement improv includ insid instead issu item keep kind know last later least leav left less like line ' +
  ' littl long look lot made main make mayb mean method mind move name need never new next nice noth old one ' +
  ' open part peopl pick place point possibl pretti probabl problem project proper put question quick quit ' +
  ' rather read readi real reason rememb remind remov repo result right run said say second see seem set ' +
  ' short show side simpl sinc small someon sometim sort start still stop stuff sure take task tell test ' +
  ' thing think three time today togeth try turn two understand updat use user usual valu version want way ' +
  ' well went whatev whole within without wonder work worth write wrong wrote ' +
  ' arent cant couldnt didnt doesnt dont havent im isnt ive pls plz shouldnt wasnt what wont wouldnt youre ';

/** The everyday vocabulary of programming. */
const EVERYDAY =
  ' accept access account action allow api app appli argument array async attach automat avail base behavior ' +
  ' behaviour block bodi bottom branch bump button class cli client close column command commit common ' +
  ' compar compon config configur connect consol const content convert copi count custom data date debug ' +
  ' decid decis default defin delet depend describ descript design dev directori display doc document drop ' +
  ' empti enabl endpoint entri environ event export extra fast field filter flag format generat group half ' +
  ' header helper high hit hour id import info input instal instanc interfac json key larg latest level ' +
  ' librari limit link list load local log logic loop low match merg messag minut miss mode model modul ' +
  ' month multipl note null number object option order output packag page paramet pass path pattern plan pr prs ' +
  ' previous print process pull push readm refactor releas renam replac report request requir respons return ' +
  ' review row rule save screen script search section select send server servic setup share singl size slow ' +
  ' sourc state status step store string structur style suggest summari support switch system tabl team text ' +
  ' throw tool top type unit url util variabl view wait warn week word year bash cargo ci css docker eslint ' +
  ' git github golang html java javascript js jest lint linter node npm pip prettier python react rust shell ' +
  ' com http https localhost www md txt sql termin ts tsx typescript yaml yarn queri touch across earli global safe ';

/** The words of any task in Chinese and Japanese. Their stop lists have grammar alone. */
const GENERIC_CJK =
  ' 需要 可以 这个 那个 一个 什么 怎么 为什么 如何 一下 现在 已经 没有 不是 就是 应该 使用 问题 我们 帮我 修改 添加 实现 ' +
  '检查 代码 文件 错误 修复 解释 方法 修正 確認 実装 追加 変更 作成 対応 削除 更新 実行 説明 問題 必要 場合 内容 以下 ' +
  'コード ファイル エラー テスト ';

const FOREIGN_FILLER =
  ' weiter dank ja gut genau si vale sigu continua gracia oui merci ' +
  'obrigado grazi да хорош спасиб дальш продолж 继续 好的 好 谢谢 是的 はい 続け けて あり ' +
  'りが がと とう 네 계속 ';

/** Acknowledgements and nudges. */
const FILLER =
  ' ahead agre alright awesom carri cheer continu cool correct excel fine go good great hello hey hi hm hmm k ' +
  ' keep lgtm look make next nice nope note perfect proceed resum right sens sound sure thx try understood ' +
  ' work y yup ';

// One query asks about its terms many times, and each look reads through the lists.
const weighed = new Map<string, number>();
const MAX_WEIGHED = 2000;

/** How much a shared term says about a shared topic, from 0 to 1, before any store is consulted. */
export function specificity(term: string): number {
  let weight = weighed.get(term);
  if (weight !== undefined) return weight;
  if (weighed.size >= MAX_WEIGHED) weighed.clear();
  weighed.set(term, (weight = weigh(term)));
  return weight;
}

function weigh(term: string): number {
  const spaced = ` ${term} `;
  if (/^(\d{1,2}|[a-z]|let|there|that)$/.test(term) || GENERIC.includes(spaced) || isFillerTerm(term))
    return TELLING.generic;
  if (/^\d+$/.test(term)) return TELLING.familiar;
  if (term > '\u3000') return GENERIC_CJK.includes(spaced) ? TELLING.generic : TELLING.rare;
  if (EVERYDAY.includes(spaced)) return TELLING.everyday;
  const initial = term.charCodeAt(0) - 'a'.charCodeAt(0);
  if (COMMON_ENGLISH[initial]?.includes(spaced)) return TELLING.common;
  return FAMILIAR_ENGLISH[initial]?.includes(spaced) ? TELLING.familiar : TELLING.rare;
}

export const isFillerTerm = (term: string): boolean =>
  FILLER.includes(` ${term} `) || FOREIGN_FILLER.includes(` ${term} `);

/** What is done to any piece of work. Sharing these with an old turn brings another task's status. */
const PROCESS =
  ' approv branch changelog ci comment commit conflict diff feedback green lint linter merg origin pass pr prs pull ' +
  ' push rebas resolv respond review squash stash status typecheck verifi ';

export const isProcessTerm = (term: string): boolean => PROCESS.includes(` ${term} `);

/** What is tidied in any file. An old turn that shares only these is about another file. */
const TIDYING = ' cleanup dead docstr indent misspel reformat spell tidi typo unus whitespac ';

export const isTidyingTerm = (term: string): boolean => TIDYING.includes(` ${term} `);
