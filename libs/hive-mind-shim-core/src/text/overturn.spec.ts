import { reversalsIn } from './overturn.js';

const REVERSAL = 'We no longer use Redis.';

it.each([
  [`\`\`\`npm test\`\`\` passes.\n${REVERSAL}`, 1],
  [`\`\`\`\`md\ntext\n\`\`\`\`\n${REVERSAL}`, 1],
  [`\`\`\`\nlet x\n  ~~~\n\`\`\`\n${REVERSAL}`, 1],
  [`let total\n    ~~~~~\n${REVERSAL}`, 1],
  [`~~~\n${REVERSAL}\n~~~`, 0],
])('hears a reversal beside code, and none inside it: %j', (text, count) => {
  expect(reversalsIn(text)).toHaveLength(count);
});
