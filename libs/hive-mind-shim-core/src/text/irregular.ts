// Past forms that no stemmer can undo, each before its verb. Changing this list needs a new index.
const FORMS =
  ' ate:eat became:become began:begin begun:begin bought:buy broke:break broken:break brought:bring built:build' +
  ' came:come caught:catch children:child chose:choose chosen:choose drawn:draw drew:draw driven:drive drove:drive' +
  ' eaten:eat fell:fall felt:feel flew:fly forgot:forget forgotten:forget found:find froze:freeze frozen:freeze' +
  ' gave:give given:give going:go gone:go grew:grow grown:grow heard:hear held:hold hid:hide hidden:hide hung:hang' +
  ' kept:keep knew:know known:know lost:lose made:make meant:mean met:meet paid:pay ran:run rebuilt:rebuild' +
  ' rewritten:rewrite rewrote:rewrite said:say saw:see seen:see sent:send shown:show slept:sleep sold:sell' +
  ' spent:spend spoke:speak taken:take taught:teach thought:think threw:throw thrown:throw told:tell took:take' +
  ' went:go woke:wake woken:wake won:win written:write wrote:write ';

const BASES = new Map(
  FORMS.trim()
    .split(' ')
    .map((pair) => pair.split(':') as [string, string]),
);

export const baseForm = (word: string): string => BASES.get(word) ?? word;
