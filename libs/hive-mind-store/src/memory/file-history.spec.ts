import { historyOfFile } from './sessions.js';
import { newUser } from './user.support.js';

it('does not say that a turn changed a file when it changed a namesake', () => {
  const { store, add, callerIn } = newUser();
  add('The cause is in cart/index.ts.', { files: ['shop/index.ts'] });
  expect(historyOfFile(store, callerIn(), 'cart/index.ts', 5)).toMatchObject([{ what: 'discussed' }]);
});
